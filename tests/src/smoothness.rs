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

const FRAME_S: f32 = 1.0 / 60.0;
/// A rollback that moves the body less than this is no correction.
const CORRECTION_M: f32 = 0.001;

#[derive(Debug)]
pub struct Smoothness {
    /// Of each correction's largest visible jump in one frame, up to the next correction.
    pub jump_p99_m: f32,
    pub mean_distance_m: f32,
    pub checksum: u64,
}

/// Watches a fidgeting remote player over a link with 5% loss, at 60 frames a second.
pub fn measure(form: Form, round_trip_ms: u32, mode: SmoothingMode, corrections: usize) -> Smoothness {
    let mut table = empty(7, Conditions { loss_percent: 5, ..Conditions::round_trip(round_trip_ms) });
    (table.step, table.witness) = (Duration::from_secs_f32(FRAME_S / 4.0), None);
    let level = sculpted(2000.0, 129, Vec::new(), |x, z| (x / 40.0).sin() * (z / 50.0).cos() * 3.0);
    table.open(setup(MatchSettings { start_at: Some(2), ..roam() }, &level));
    table.add(|_, pilot| *pilot = Box::new(Fidget::new(3, form, false)));
    table.expect(10.0, "play", |table| table.is_united() && table.state(0).tick > 120);

    let (mut interpolator, smoothing) = (Interpolator::default(), Smoothing { mode, ..Smoothing::default() });
    let (mut jumps, mut distances, mut unconfirmed) = (Vec::<f32>::new(), Vec::new(), VecDeque::new());
    let mut before: Option<(Vec3, Vec3)> = None;
    while jumps.len() <= corrections {
        (0..4).for_each(|_| table.advance());
        let (world, timeline) =
            (table.peer(0).world().unwrap().world.as_ref(), table.peer(0).timeline().unwrap());
        let states: Vec<State> = (timeline.latest().tick - 40..=timeline.latest().tick)
            .map(|tick| *timeline.state(tick).unwrap())
            .collect();
        let drawn = interpolator.frame(world, History(&states), &smoothing, Some(0), FRAME_S)[1].unwrap();
        if let Some((position, ghost)) = before.replace((drawn.pose.position, drawn.ghost.position)) {
            if (drawn.ghost.position - ghost - drawn.simulated_motion).length() > CORRECTION_M {
                jumps.push(0.0);
            }
            let jump = (drawn.pose.position - position - drawn.simulated_motion).length();
            jumps.last_mut().into_iter().for_each(|largest| *largest = largest.max(jump));
        }
        unconfirmed.push_back((interpolator.ticks(), drawn.pose.position));
        while let Some((ticks, position)) =
            unconfirmed.pop_front_if(|(ticks, _)| *ticks <= f64::from(timeline.confirmed().tick))
        {
            distances.push(History(&states).pose(ticks, 1).position.distance(position));
        }
    }
    jumps.sort_by(f32::total_cmp);
    let mean_distance_m = distances.iter().sum::<f32>() / distances.len() as f32;
    Smoothness {
        jump_p99_m: jumps[jumps.len() * 99 / 100],
        mean_distance_m,
        checksum: table.state(0).checksum(),
    }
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
