//! Measures how well each smoothing mode hides a real session's rollbacks.

use std::collections::VecDeque;
use std::time::Duration;

use antics_feel::{History, Interpolator, Pose, Smoother, Smoothing, SmoothingMode};
use antics_room::{Intent, MatchSettings};
use antics_sim::{Form, SEATS, State};
use glam::Vec3;

use crate::pilots::Fidget;
use crate::table::{Table, bursty, empty, play_as_the_baseline, roam, setup};
use crate::targets::{mean, percentile};
use crate::worlds::sculpted;
use antics_rollback::testing::Conditions;

pub const FRAME_S: f32 = 1.0 / 60.0;
/// As far back as a frame can need.
pub const HISTORY_TICKS: u32 = 40;
const STEPS_PER_FRAME: u32 = 4;
/// A rollback that moves the body less than this is no correction.
const CORRECTION_M: f32 = 0.001;

/// Follows one thing as it is drawn, frame by frame.
#[derive(Default)]
pub struct Gauge {
    /// Each correction's largest visible jump in one frame, up to the next correction.
    jumps: Vec<f64>,
    /// Every frame's.
    frame_jumps: Vec<f64>,
    distances: Vec<f64>,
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
            let jump = f64::from((position - last_position - simulated_motion).length());
            self.frame_jumps.push(jump);
            if let Some(largest) = self.jumps.last_mut() {
                *largest = largest.max(jump);
            }
        }
        self.unconfirmed.push_back((ticks, position));
    }

    /// Compares what was drawn up to a confirmed tick with where it really was.
    pub fn confirm(&mut self, tick: u32, place_at: impl Fn(f64) -> Vec3) {
        while let Some((ticks, position)) =
            self.unconfirmed.pop_front_if(|(ticks, _)| *ticks <= f64::from(tick))
        {
            self.distances.push(place_at(ticks).distance(position).into());
        }
    }

    /// The rules have put it somewhere else, which is no jump.
    pub fn cut(&mut self) {
        self.before = None;
    }

    pub fn merge(&mut self, other: Self) {
        self.jumps.extend(other.jumps);
        self.frame_jumps.extend(other.frame_jumps);
        self.distances.extend(other.distances);
    }

    pub fn corrections(&self) -> usize {
        self.jumps.len()
    }

    /// What this share of all frames stay within. Unlike a share of the corrections, it compares runs that have more or fewer.
    pub fn frame_jump_m(&self, share: f64) -> f32 {
        percentile(&self.frame_jumps, share) as f32
    }

    pub fn smoothness(&self) -> Smoothness {
        Smoothness {
            jump_p99_m: percentile(&self.jumps, 0.99) as f32,
            mean_distance_m: mean(&self.distances) as f32,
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
pub fn measure(form: Form, round_trip_ms: u32, mode: SmoothingMode, corrections: usize) -> Smoothness {
    let mut table = on_the_downs(
        7,
        Conditions { loss_percent: 5, ..Conditions::round_trip(round_trip_ms) },
        MatchSettings { start_at: Some(2), ..roam() },
        Fidget::new(1, Form::Ant, true),
    );
    table.add(|_, pilot| *pilot = Box::new(Fidget::new(3, form, false)));
    until_play(&mut table);
    let mut screen = Screen::of(0);
    while screen.gauges[1].corrections() <= corrections {
        (0..STEPS_PER_FRAME).for_each(|_| table.advance());
        screen.draw(&table, mode);
    }
    screen.gauges[1].smoothness()
}

/// Eight of them in all forms, over a worse link, on every screen: one whose clock lags sees fewer jumps, and causes more.
pub fn in_a_full_room(uses_mouse: bool, is_paced: bool) -> Gauge {
    const SEEDS: u64 = 4;
    const TICKS: u32 = 3600;
    let mut all = Gauge::default();
    for seed in 0..SEEDS {
        let fidget = |machine: usize| {
            Fidget::new(seed * 8 + machine as u64, Form::ALL[machine % Form::ALL.len()], uses_mouse)
        };
        let settings = MatchSettings { start_at: Some(SEATS as u8), input_delay: Some(3), ..roam() };
        let mut table = on_the_downs(seed, bursty(150), settings, fidget(0));
        for guest in 1..SEATS {
            table.add(|_, pilot| *pilot = Box::new(fidget(guest)));
        }
        if !is_paced {
            play_as_the_baseline(&mut table);
        }
        until_play(&mut table);
        let mut screens: [_; SEATS] = std::array::from_fn(Screen::of);
        while table.tick(0) < TICKS {
            (0..STEPS_PER_FRAME).for_each(|_| table.advance());
            screens.iter_mut().for_each(|screen| screen.draw(&table, SmoothingMode::Correction));
        }
        screens.into_iter().flat_map(|screen| screen.gauges).for_each(|gauge| all.merge(gauge));
    }
    all
}

/// With only its host so far.
fn on_the_downs(seed: u64, conditions: Conditions, settings: MatchSettings, host: Fidget) -> Table {
    let mut table = empty(seed, conditions);
    (table.step, table.witness) = (Duration::from_secs_f32(FRAME_S / STEPS_PER_FRAME as f32), None);
    let level = sculpted(2000.0, 129, Vec::new(), |x, z| (x / 40.0).sin() * (z / 50.0).cos() * 3.0);
    table.add(|options, pilot| {
        options.intent = Intent::Host(setup(settings, &level));
        *pilot = Box::new(host);
    });
    table
}

/// One machine's view of the others.
struct Screen {
    machine: usize,
    interpolator: Interpolator,
    /// By seat.
    gauges: [Gauge; SEATS],
}

impl Screen {
    fn of(machine: usize) -> Self {
        Self { machine, interpolator: Interpolator::default(), gauges: Default::default() }
    }

    fn draw(&mut self, table: &Table, mode: SmoothingMode) {
        let peer = table.peer(self.machine);
        let (world, timeline) = (peer.world().unwrap().world.as_ref(), peer.timeline().unwrap());
        let states: Vec<State> = (timeline.latest().tick - HISTORY_TICKS..=timeline.latest().tick)
            .map(|tick| *timeline.state(tick).unwrap())
            .collect();
        let own_seat = table.room(self.machine).seat_of(table.id(self.machine));
        let smoothing = Smoothing { mode, ..Smoothing::default() };
        let bodies = self.interpolator.frame(world, History(&states), &smoothing, own_seat, FRAME_S);
        for (seat, gauge) in self.gauges.iter_mut().enumerate() {
            if let Some(drawn) = bodies[seat].filter(|_| Some(seat) != own_seat) {
                gauge.note(
                    self.interpolator.ticks(),
                    drawn.pose.position,
                    drawn.ghost.position,
                    drawn.simulated_motion,
                );
                gauge.confirm(timeline.confirmed_tick(), |ticks| History(&states).pose(ticks, seat).position);
            }
        }
    }
}

fn until_play(table: &mut Table) {
    table.expect(20.0, "play", |table| table.is_united() && table.state(0).tick > 120);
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
