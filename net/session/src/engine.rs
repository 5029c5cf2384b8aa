//! The simulation under bevy_ggrs.
//!
//! The plugin lives in a Bevy world of its own, apart from the window's. So it can be pumped
//! from a thread or a timer, and a slow frame on one machine never stalls the other players.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use antics_sim::{Brain, Input, SEATS, State};
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_ggrs::{
    ConfirmedFrameCount, GgrsPlugin, GgrsSchedule, LoadWorld, LocalInputs, LocalPlayers, PlayerInputs,
    ReadInputs, RollbackApp, RollbackFrameCount, Session, SyncTestMismatch,
};

use crate::Timeline;

/// Where a seat's input comes from: devices, a bot's brain or a script.
pub trait Pilot: Send + Sync {
    /// Called once for each tick, and never for one whose input would be discarded.
    fn read(&mut self, world: &antics_sim::World, state: &State, seat: usize) -> Input;
}

/// A bot's brain outside the simulation. Its input crosses the network like a person's.
pub struct BotPilot(pub Brain);

impl Pilot for BotPilot {
    fn read(&mut self, world: &antics_sim::World, state: &State, seat: usize) -> Input {
        self.0.think(world, state, seat)
    }
}

pub(crate) struct GameConfig;

impl ggrs::Config for GameConfig {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// Unused: bevy_ggrs keeps the snapshots.
    type State = u8;
    /// A remote player's handle.
    type Address = usize;
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Pump;

/// All that is rolled back.
#[derive(Resource, Clone, Copy)]
struct Current(State);

#[derive(Resource)]
struct Controls(Box<dyn Pilot>);

/// What the systems need beside the state. None of it is rolled back.
#[derive(Resource)]
pub(crate) struct Stage {
    pub world: Arc<antics_sim::World>,
    pub timeline: Timeline,
    /// By GGRS handle.
    seats: Vec<usize>,
    /// The frame that `inputs` was read for.
    read_frame: Option<i32>,
    inputs: [Input; SEATS],
    /// Local inputs that the wire has yet to take.
    pub fresh_inputs: Vec<Input>,
    pub sabotage: Option<Sabotage>,
    pub tally: Tally,
    /// In a sync test: two results of one tick.
    pub mismatch: Option<Box<[State; 2]>>,
    /// In a sync test: the tick on which GGRS saw two checksums.
    pub mismatched_tick: Option<i32>,
    is_sync_test: bool,
}

/// Alters a seat's score whenever one of these ticks is simulated, by more each time.
pub(crate) struct Sabotage {
    pub ticks: RangeInclusive<u32>,
    pub seat: usize,
    pub times: u32,
    /// By the same each time instead, which only another machine can notice.
    pub is_steady: bool,
}

/// What happened since it was last taken.
#[derive(Default)]
pub(crate) struct Tally {
    pub attempts: u32,
    pub stalls: u32,
    pub rollbacks: u32,
    pub rolled_back_ticks: u32,
}

fn plugin(app: &mut App) {
    app.add_plugins(GgrsPlugin::<GameConfig>::new(Pump))
        .init_resource::<Time>()
        .init_resource::<Time<Virtual>>()
        .rollback_resource_with_copy::<Current>()
        .checksum_resource::<Current>(|current| current.0.checksum())
        .add_systems(ReadInputs, read_inputs)
        .add_systems(GgrsSchedule, simulate)
        .add_systems(LoadWorld, count_rollback)
        .add_observer(note_mismatch);
    // Waking a thread pool costs far more than these schedules do, and a rollback runs dozens.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// GGRS asks again on every stalled tick but keeps only the first answer, so only that one is read.
fn read_inputs(
    mut commands: Commands,
    mut stage: ResMut<Stage>,
    mut controls: ResMut<Controls>,
    current: Res<Current>,
    frame: Res<RollbackFrameCount>,
    local: Res<LocalPlayers>,
) {
    let stage = &mut *stage;
    stage.tally.attempts += 1;
    if stage.read_frame.replace(frame.0) == Some(frame.0) {
        stage.tally.stalls += 1;
    } else {
        for &handle in &local.0 {
            stage.inputs[handle] = controls.0.read(&stage.world, &current.0, stage.seats[handle]);
        }
        if !stage.is_sync_test {
            stage.fresh_inputs.extend(local.0.iter().map(|&handle| stage.inputs[handle]));
        }
    }
    commands.insert_resource(LocalInputs::<GameConfig>(
        local.0.iter().map(|&handle| (handle, stage.inputs[handle])).collect(),
    ));
}

fn simulate(
    mut current: ResMut<Current>,
    mut stage: ResMut<Stage>,
    by_handle: Res<PlayerInputs<GameConfig>>,
    frame: Res<RollbackFrameCount>,
) {
    // GGRS never rolls a sync test's first frame back, so no tick may hide in it.
    if stage.is_sync_test && frame.0 == 1 {
        return;
    }
    let (stage, state) = (&mut *stage, &mut current.0);
    let mut inputs = [Input::default(); SEATS];
    for (&seat, (input, _)) in stage.seats.iter().zip(by_handle.iter()) {
        inputs[seat] = *input;
    }
    antics_sim::step(&stage.world, state, &inputs);

    if let Some(sabotage) = stage.sabotage.as_mut().filter(|sabotage| sabotage.ticks.contains(&state.tick)) {
        sabotage.times += 1;
        let score = &mut state.seats[sabotage.seat].score;
        *score = score.wrapping_add(if sabotage.is_steady { 1 } else { sabotage.times });
    }
    if stage.is_sync_test && stage.mismatch.is_none() {
        let earlier = stage.timeline.state(state.tick).filter(|earlier| *earlier != state);
        stage.mismatch = earlier.map(|earlier| Box::new([*earlier, *state]));
    }
    stage.timeline.record(state, inputs);
}

fn count_rollback(mut stage: ResMut<Stage>, frame: Res<RollbackFrameCount>) {
    let depth = (stage.read_frame.unwrap_or(0) - frame.0).max(0) as u32;
    stage.tally.rollbacks += 1;
    stage.tally.rolled_back_ticks += depth;
}

fn note_mismatch(mismatch: On<SyncTestMismatch>, mut stage: ResMut<Stage>) {
    stage.mismatched_tick = mismatch.mismatched_frames.iter().min().map(|frame| frame - 1);
}

pub(crate) struct Engine {
    ecs: World,
}

impl Engine {
    pub fn new(pilot: Box<dyn Pilot>) -> Self {
        let mut app = App::empty();
        app.init_resource::<Schedules>().insert_resource(Controls(pilot)).add_plugins(plugin);
        Self { ecs: std::mem::take(app.world_mut()) }
    }

    pub fn stage(&self) -> Option<&Stage> {
        self.ecs.get_resource()
    }

    pub fn stage_mut(&mut self) -> Option<&mut Stage> {
        self.ecs.get_resource_mut().map(Mut::into_inner)
    }

    /// Ends any session and stands at `state`.
    pub fn load(&mut self, world: Arc<antics_sim::World>, state: State) -> &mut Stage {
        let mut timeline = self.unload().unwrap_or_else(|| Timeline::starting_at(state));
        timeline.restart_at(state);
        self.ecs.insert_resource(Current(state));
        self.ecs.insert_resource(Stage {
            world,
            timeline,
            seats: Vec::new(),
            read_frame: None,
            inputs: Default::default(),
            fresh_inputs: Vec::new(),
            sabotage: None,
            tally: Tally::default(),
            mismatch: None,
            mismatched_tick: None,
            is_sync_test: false,
        });
        self.ecs.resource_mut::<Stage>().into_inner()
    }

    pub fn unload(&mut self) -> Option<Timeline> {
        self.ecs.remove_resource::<Session<GameConfig>>();
        self.ecs.remove_resource::<Stage>().map(|stage| stage.timeline)
    }

    /// Runs a session from the loaded state. `seats` is by GGRS handle.
    pub fn start(&mut self, session: Session<GameConfig>, seats: Vec<usize>) {
        let mut stage = self.ecs.resource_mut::<Stage>();
        stage.seats = seats;
        stage.is_sync_test = matches!(session, Session::SyncTest(_));
        // bevy_ggrs panics if its frame count and the session's disagree.
        self.ecs.insert_resource(RollbackFrameCount(0));
        self.ecs.insert_resource(ConfirmedFrameCount(-1));
        self.ecs.insert_resource(session);
    }

    /// Runs as many ticks as bevy_ggrs finds due.
    pub fn advance(&mut self, elapsed: Duration) -> Tally {
        self.ecs.resource_mut::<Time>().advance_by(elapsed);
        self.ecs.run_schedule(Pump);
        // `App::update` would do this. Without it, the record of removed resources only grows.
        self.ecs.clear_trackers();
        self.stage_mut().map(|stage| std::mem::take(&mut stage.tally)).unwrap_or_default()
    }

    /// How many of the session's frames had every input. Right after a tick, none awaits a rollback.
    pub fn confirmed_frames(&self) -> u32 {
        match self.ecs.get_resource::<Session<GameConfig>>() {
            Some(Session::P2P(session)) => {
                (session.confirmed_frame() + 1).min(session.current_frame()) as u32
            }
            _ => 0,
        }
    }
}
