//! Measures how well each smoothing mode hides a real session's rollbacks.

use std::collections::VecDeque;
use std::time::Duration;

use antics_feel::{History, Interpolator, Pose, Smoother, Smoothing, SmoothingMode};
use antics_room::MatchSettings;
use antics_sim::{Form, State};
use glam::Vec3;

use crate::pilots::Fidget;
use crate::table::{empty, roam, setup};
use crate::worlds::sculpted;
use antics_rollback::testing::Conditions;

pub const FRAME_S: f32 = 1.0 / 60.0;
/// As far back as a frame can need.
pub const HISTORY_TICKS: u32 = 40;
/// A rollback that moves the body less than this is no correction.
const CORRECTION_M: f32 = 0.001;

/// Follows one thing as it is drawn, frame by frame.
#[derive(Default)]
pub struct Gauge {
    /// Each correction's largest visible jump in one frame, up to the next correction.
    jumps: Vec<f32>,
    distances: Vec<f32>,
    unconfirmed: VecDeque<(f64, Vec3)>,
    /// The last frame's position, and that before smoothing.
    before: Option<(Vec3, Vec3)>,
}

impl Gauge {
    pub fn note(&mut self, ticks: f64, position: Vec3, ghost: Vec3, simulated_motion: Vec3) {
        if let Some((last_position, last_ghost)) = self.before.replace((position, ghost)) {
            if (ghost - last_ghost - simulated_motion).length() > CORRECTION_M {
                self.jumps.push(0.0);
            }
            if let Some(largest) = self.jumps.last_mut() {
                *largest = largest.max((position - last_position - simulated_motion).length());
            }
        }
        self.unconfirmed.push_back((ticks, position));
    }

    /// Compares what was drawn up to a confirmed tick with where it really was.
    pub fn confirm(&mut self, tick: u32, place_at: impl Fn(f64) -> Vec3) {
        while let Some((ticks, position)) =
            self.unconfirmed.pop_front_if(|(ticks, _)| *ticks <= f64::from(tick))
        {
            self.distances.push(place_at(ticks).distance(position));
        }
    }

    /// The rules have put it somewhere else, which is no jump.
    pub fn cut(&mut self) {
        self.before = None;
    }

    pub fn merge(&mut self, other: Self) {
        self.jumps.extend(other.jumps);
        self.distances.extend(other.distances);
    }

    pub fn corrections(&self) -> usize {
        self.jumps.len()
    }

    pub fn smoothness(&self) -> Smoothness {
        let mut jumps = self.jumps.clone();
        jumps.sort_by(f32::total_cmp);
        Smoothness {
            jump_p99_m: jumps[jumps.len() * 99 / 100],
            mean_distance_m: self.distances.iter().sum::<f32>() / self.distances.len() as f32,
        }
    }
}

#[derive(Debug)]
pub struct Smoothness {
    /// Of each correction's largest visible jump in one frame.
    pub jump_p99_m: f32,
    /// From the confirmed path.
    pub mean_distance_m: f32,
}

/// Watches a fidgeting remote player over a link with 5% loss, at 60 frames a second.
/// Also returns the last checksum.
pub fn measure(form: Form, round_trip_ms: u32, mode: SmoothingMode, corrections: usize) -> (Smoothness, u64) {
    let mut table = empty(7, Conditions { loss_percent: 5, ..Conditions::round_trip(round_trip_ms) });
    (table.step, table.witness) = (Duration::from_secs_f32(FRAME_S / 4.0), None);
    let level = sculpted(2000.0, 129, Vec::new(), |x, z| (x / 40.0).sin() * (z / 50.0).cos() * 3.0);
    table.open(setup(MatchSettings { start_at: Some(2), ..roam() }, &level));
    table.add(|_, pilot| *pilot = Box::new(Fidget::new(3, form, false)));
    table.expect(10.0, "play", |table| table.is_united() && table.state(0).tick > 120);

    let (mut interpolator, smoothing) = (Interpolator::default(), Smoothing { mode, ..Smoothing::default() });
    let mut gauge = Gauge::default();
    while gauge.corrections() <= corrections {
        (0..4).for_each(|_| table.advance());
        let (world, timeline) =
            (table.peer(0).world().unwrap().world.as_ref(), table.peer(0).timeline().unwrap());
        let states: Vec<State> = (timeline.latest().tick - HISTORY_TICKS..=timeline.latest().tick)
            .map(|tick| *timeline.state(tick).unwrap())
            .collect();
        let drawn = interpolator.frame(world, History(&states), &smoothing, Some(0), FRAME_S)[1].unwrap();
        gauge.note(interpolator.ticks(), drawn.pose.position, drawn.ghost.position, drawn.simulated_motion);
        gauge.confirm(timeline.confirmed_tick(), |ticks| History(&states).pose(ticks, 1).position);
    }
    (gauge.smoothness(), table.state(0).checksum())
}

/// How long a 1 m error takes to fall to 1 cm.
pub fn seconds_to_settle(mode: SmoothingMode, scale: f32, fps: f32) -> f32 {
    let (mut smoother, smoothing) = (
        Smoother::at(Pose { position: Vec3::X, ..Pose::default() }),
        Smoothing { mode, ..Smoothing::default() },
    );
    let mut error =
        || smoother.draw(Pose::default(), Pose::default(), &smoothing, scale, 1.0 / fps).position.x;
    (1..10_000).find(|_| error() < 0.01).unwrap_or(10_000) as f32 / fps
}
