//! The cost of a tick that rolls back eight frames.

use std::time::Instant;

use antics_content::{FullTuning, shipped_tuning};
use antics_rollback::{PREDICTION_WINDOW, TICK};
use antics_session::MatchRules;
use antics_session::synctest::{ModeSyncTest, Options, SyncTest};
use antics_tests::worlds::level;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers};

use crate::Targets;

const DEPTH: usize = 8;
/// The contenders take turns, so that a busy moment on the machine slows them all.
const ROUNDS: usize = 30;
const TICKS_PER_ROUND: u32 = 400;

type Config = GgrsConfig<u64, usize>;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Pump;

#[derive(Component, Clone, Copy)]
struct Velocity(Vec3);

fn read_inputs(mut commands: Commands, local: Res<LocalPlayers>) {
    commands.insert_resource(LocalInputs::<Config>(local.0.iter().map(|&handle| (handle, 0)).collect()));
}

fn glide(mut bodies: Query<(&mut Transform, &Velocity)>) {
    bodies.iter_mut().for_each(|(mut place, velocity)| place.translation += velocity.0);
}

/// Eight entities that only move, pumped as the game pumps its own world.
fn trivial(is_single_threaded: bool) -> impl FnMut() {
    let session = SessionBuilder::<Config>::new()
        .with_max_prediction_window(PREDICTION_WINDOW)
        .with_check_distance(DEPTH)
        .with_num_players(8)
        .and_then(SessionBuilder::start_synctest_session);
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), GgrsPlugin::<Config>::new(Pump)))
        .init_resource::<Time>()
        .init_resource::<Time<Virtual>>()
        .insert_resource(Session::SyncTest(session.unwrap()))
        .rollback_component_with_copy::<Transform>()
        .rollback_component_with_copy::<Velocity>()
        .add_systems(ReadInputs, read_inputs)
        .add_systems(GgrsSchedule, glide);
    let mut world = std::mem::take(app.world_mut());
    (0..8).for_each(|_| _ = world.spawn((Transform::default(), Velocity(Vec3::X), Rollback)));
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut().filter(|_| is_single_threaded) {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    move || {
        world.resource_mut::<Time>().advance_by(TICK);
        world.run_schedule(Pump);
        world.clear_trackers();
    }
}

/// The sync test's script takes its players through every form, and fires shells.
fn game(players: usize) -> impl FnMut() {
    let options = Options { players, check_distance: DEPTH, ..Options::DEFAULT };
    let mut test = SyncTest::new(options, &level("meadow"), shipped_tuning(), false);
    move || test.check_next_tick().unwrap()
}

/// Likewise, under rules 2.
fn party(mode: &str, players: usize) -> impl FnMut() + use<> {
    let options = Options { players, check_distance: DEPTH, ..Options::DEFAULT };
    let rules = MatchRules::named(mode).unwrap();
    let mut test =
        ModeSyncTest::new(options, rules, &level("meadow"), &FullTuning::shipped(), false).unwrap();
    move || test.check().unwrap()
}

pub fn run(targets: &mut Targets) {
    let mut contenders: [(&str, Box<dyn FnMut()>, Vec<f64>); 7] = [
        ("floor: 8 trivial entities, single-threaded", Box::new(trivial(true)), Vec::new()),
        ("the same on bevy_ggrs as it comes", Box::new(trivial(false)), Vec::new()),
        ("rules 1, 8 players", Box::new(game(8)), Vec::new()),
        ("rules 1, 4 players and 4 bots", Box::new(game(4)), Vec::new()),
        ("Hill, 8 players", Box::new(party("hill", 8)), Vec::new()),
        ("Race, 4 players and 4 bots", Box::new(party("race", 4)), Vec::new()),
        ("Ball, 4 players and 4 bots", Box::new(party("ball", 4)), Vec::new()),
    ];
    for _ in 0..ROUNDS {
        for (_, tick, micros) in &mut contenders {
            let started = Instant::now();
            (0..TICKS_PER_ROUND).for_each(|_| tick());
            micros.push(started.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS_PER_ROUND));
        }
    }
    let medians = contenders.map(|(name, _, mut micros)| {
        micros.sort_by(f64::total_cmp);
        (name, micros[ROUNDS / 2])
    });
    let floor = medians[0].1;
    for (name, micros) in medians {
        println!("  {name:<44}{micros:8.1} µs {:6.1} × floor", micros / floor);
    }
    targets.check("at most 6 times the floor", medians[2..].iter().all(|&(_, micros)| micros <= floor * 6.0));
}
