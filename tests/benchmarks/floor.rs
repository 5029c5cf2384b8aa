//! The baseline for rollback: what bevy_ggrs costs with eight entities that only move.

use antics_rollback::{PREDICTION_WINDOW, TICK};
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers};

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

/// One tick, pumped as the game pumps its own world.
pub fn trivial(depth: usize, is_single_threaded: bool) -> impl FnMut() {
    let session = SessionBuilder::<Config>::new()
        .with_max_prediction_window(PREDICTION_WINDOW)
        .with_check_distance(depth)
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
