//! The game under bevy_ggrs.
//!
//! bevy_ggrs lives in a Bevy world of its own, apart from any window's. So it can be pumped
//! from a thread or a timer, and a slow frame on one machine never stalls the other players.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, ConfirmedFrameCount, GgrsPlugin, LoadWorld, LocalInputs, LocalPlayers, PlayerInputs,
    ReadInputs, RollbackFrameCount, SaveWorld, Session,
};
use bytemuck::Zeroable;

use crate::encoding::Inputs;
use crate::timeline::Start;
use crate::{Divergence, Game, InjectedDesync, LocalSeat, MAX_INPUT_BYTES, Pilot, Timeline};

/// One seat's input, padded with zeros. So GGRS and the wire are compiled once for every game.
pub(crate) type RawInput = [u8; MAX_INPUT_BYTES];

pub(crate) struct GgrsTypes;

impl ggrs::Config for GgrsTypes {
    type Input = RawInput;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// Unused: the timeline keeps the snapshots.
    type State = u8;
    /// A remote peer's place among those who play the epoch.
    type Address = usize;
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Pump;

/// All that is rolled back.
#[derive(Resource)]
struct Current<State: Send + Sync + 'static> {
    tick: u32,
    state: State,
}

#[derive(Resource)]
struct InputSource<G: Game>(Box<dyn Pilot<G>>);

/// What the systems need beside the state. None of it is rolled back.
#[derive(Resource)]
pub(crate) struct EpochRun<G: Game> {
    pub world: Arc<G::World>,
    pub timeline: Timeline<G>,
    /// Where the session begins.
    pub first_tick: u32,
    /// By GGRS handle.
    seats: Vec<usize>,
    /// For each local handle, whose input it takes. None where a bot plays. If empty, they count from 0.
    pub pilot_indices: Vec<Option<usize>>,
    /// In a sync test, a seat that has a GGRS handle although a bot plays it.
    pub muted_seat: Option<usize>,
    /// The frame that `read_inputs` was read for.
    read_frame: Option<i32>,
    /// By local seat.
    read_inputs: Vec<RawInput>,
    /// Local inputs that the wire has yet to take, tick after tick.
    pub unsent_inputs: Vec<RawInput>,
    /// With the seat that it alters.
    pub injected: Option<(InjectedDesync<G>, usize)>,
    times_injected: u32,
    counts: TickCounts,
    is_sync_test: bool,
    /// In a sync test: the first tick that came out in two ways.
    pub mismatch: Option<Divergence>,
}

/// What happened in one advance.
#[derive(Default)]
pub(crate) struct TickCounts {
    pub attempts: u32,
    pub stalls: u32,
    pub rollbacks: u32,
    pub rolled_back_ticks: u32,
    /// As [`Game::is_urgent`] has it.
    pub has_urgent_input: bool,
}

fn plugin<G: Game>(app: &mut App) {
    app.add_plugins(GgrsPlugin::<GgrsTypes>::new(Pump))
        .init_resource::<Time>()
        // bevy_ggrs fills these with snapshots of entities and of its clock. There are no entities here,
        // and the timeline has every state already.
        .add_schedule(Schedule::new(SaveWorld))
        .add_schedule(Schedule::new(LoadWorld))
        .add_schedule(Schedule::new(AdvanceWorld))
        .add_systems(ReadInputs, read_inputs::<G>)
        .add_systems(AdvanceWorld, simulate::<G>)
        .add_systems(LoadWorld, roll_back::<G>);
    // Waking a thread pool costs far more than these schedules do, and a rollback runs dozens.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// GGRS asks again on every stalled tick but keeps only the first answer, so only that one is read.
fn read_inputs<G: Game>(
    mut commands: Commands,
    mut run: ResMut<EpochRun<G>>,
    mut source: ResMut<InputSource<G>>,
    current: Res<Current<G::State>>,
    frame: Res<RollbackFrameCount>,
    local: Res<LocalPlayers>,
) {
    let run = &mut *run;
    // GGRS lists them in a hash map's order.
    let mut handles = local.0.clone();
    handles.sort_unstable();
    run.counts.attempts += 1;
    if run.read_frame.replace(frame.0) == Some(frame.0) {
        run.counts.stalls += 1;
    } else {
        run.read_inputs.resize(handles.len(), RawInput::default());
        for (place, &handle) in handles.iter().enumerate() {
            let seat = run.seats[handle];
            let input = match run.pilot_indices.get(place).copied().unwrap_or(Some(place)) {
                Some(index) => source.0.input(&run.world, &current.state, LocalSeat { seat, index }),
                None => bytemuck::Zeroable::zeroed(),
            };
            let raw = &mut run.read_inputs[place][..size_of::<G::Input>()];
            run.counts.has_urgent_input |= G::is_urgent(&bytemuck::pod_read_unaligned(raw), &input);
            raw.copy_from_slice(bytemuck::bytes_of(&input));
        }
        if !run.is_sync_test {
            run.unsent_inputs.extend(&run.read_inputs);
        }
    }
    let by_handle = handles.into_iter().zip(run.read_inputs.iter().copied());
    commands.insert_resource(LocalInputs::<GgrsTypes>(by_handle.collect()));
}

fn simulate<G: Game>(
    mut current: ResMut<Current<G::State>>,
    mut run: ResMut<EpochRun<G>>,
    by_handle: Res<PlayerInputs<GgrsTypes>>,
    frame: Res<RollbackFrameCount>,
) {
    // GGRS never rolls a sync test's first frame back, so no tick may hide in it.
    if run.is_sync_test && frame.0 == 1 {
        return;
    }
    let Current { tick, state } = &mut *current;
    let mut inputs = Inputs::<G>::zeroed();
    for (&seat, (raw, _)) in run.seats.iter().zip(by_handle.iter()) {
        if run.muted_seat != Some(seat) {
            inputs[seat] = bytemuck::pod_read_unaligned(&raw[..size_of::<G::Input>()]);
        }
    }
    *tick += 1;
    G::step(&run.world, state, &inputs[..G::SEATS]);
    run.inject_desync(*tick, state);
    if run.is_sync_test {
        run.compare_with_last_time(*tick, state);
    }
    run.timeline.record(*tick, state, inputs);
}

fn roll_back<G: Game>(
    mut current: ResMut<Current<G::State>>,
    mut run: ResMut<EpochRun<G>>,
    frame: Res<RollbackFrameCount>,
) {
    current.tick = run.first_tick + (frame.0 as u32).saturating_sub(run.is_sync_test.into());
    let state = run.timeline.state(current.tick).expect("the timeline reaches back past GGRS's window");
    current.state.clone_from(state);
    let depth = (run.read_frame.unwrap_or(0) - frame.0).max(0) as u32;
    run.counts.rollbacks += 1;
    run.counts.rolled_back_ticks += depth;
}

impl<G: Game> EpochRun<G> {
    fn inject_desync(&mut self, tick: u32, state: &mut G::State) {
        if let Some((injected, seat)) = self.injected.filter(|(injected, _)| injected.strikes(tick)) {
            self.times_injected += 1;
            // A sync test compares rollbacks with each other, and a match compares machines.
            let varies = self.is_sync_test && !injected.is_repeatable;
            (injected.alter)(state, seat, if varies { self.times_injected } else { 1 });
        }
    }

    fn compare_with_last_time(&mut self, tick: u32, state: &G::State) {
        if self.mismatch.is_none()
            && let Some(earlier) = self.timeline.state(tick)
            && earlier != state
        {
            self.mismatch = Some(Divergence { tick, fields: G::differences(earlier, state) });
        }
    }
}

pub(crate) struct Engine<G> {
    ecs: World,
    game: PhantomData<G>,
}

impl<G: Game> Engine<G> {
    pub fn new(pilot: Box<dyn Pilot<G>>) -> Self {
        const { crate::game::assert_within_limits::<G>() };
        let mut app = App::empty();
        app.init_resource::<Schedules>().insert_resource(InputSource(pilot)).add_plugins(plugin::<G>);
        Self { ecs: std::mem::take(app.world_mut()), game: PhantomData }
    }

    pub fn run(&self) -> Option<&EpochRun<G>> {
        self.ecs.get_resource()
    }

    pub fn run_mut(&mut self) -> Option<&mut EpochRun<G>> {
        self.ecs.get_resource_mut().map(Mut::into_inner)
    }

    /// Ends any session and stands at `start`.
    pub fn load(&mut self, world: Arc<G::World>, start: Start<G>) -> &mut EpochRun<G> {
        self.ecs.insert_resource(Current { tick: start.tick, state: start.state.clone() });
        let first_tick = start.tick;
        let timeline = match self.unload() {
            Some(mut timeline) => {
                timeline.restart_at(start);
                timeline
            }
            None => Timeline::starting_at(start),
        };
        self.ecs.insert_resource(EpochRun {
            world,
            timeline,
            first_tick,
            seats: Vec::new(),
            pilot_indices: Vec::new(),
            muted_seat: None,
            read_frame: None,
            read_inputs: Vec::new(),
            unsent_inputs: Vec::new(),
            injected: None,
            times_injected: 0,
            counts: TickCounts::default(),
            is_sync_test: false,
            mismatch: None,
        });
        self.ecs.resource_mut::<EpochRun<G>>().into_inner()
    }

    pub fn unload(&mut self) -> Option<Timeline<G>> {
        self.ecs.remove_resource::<Session<GgrsTypes>>();
        self.ecs.remove_resource::<EpochRun<G>>().map(|run| run.timeline)
    }

    /// Runs a session from the loaded state. `seats` is by GGRS handle.
    pub fn start(&mut self, session: Session<GgrsTypes>, seats: Vec<usize>) {
        let mut run = self.ecs.resource_mut::<EpochRun<G>>();
        run.seats = seats;
        run.is_sync_test = matches!(session, Session::SyncTest(_));
        // bevy_ggrs panics if its frame count and the session's disagree.
        self.ecs.insert_resource(RollbackFrameCount(0));
        self.ecs.insert_resource(ConfirmedFrameCount(-1));
        self.ecs.insert_resource(session);
    }

    /// Runs as many ticks as bevy_ggrs finds due.
    pub fn advance(&mut self, elapsed: Duration) -> TickCounts {
        self.ecs.resource_mut::<Time>().advance_by(elapsed);
        self.ecs.run_schedule(Pump);
        // `App::update` would do this. Without it, the record of removed resources only grows.
        self.ecs.clear_trackers();
        self.run_mut().map(|run| std::mem::take(&mut run.counts)).unwrap_or_default()
    }

    /// How many of the session's frames had every input. Right after a tick, none awaits a rollback.
    pub fn confirmed_frames(&self) -> u32 {
        match self.ecs.get_resource::<Session<GgrsTypes>>() {
            Some(Session::P2P(session)) => {
                (session.confirmed_frame() + 1).min(session.current_frame()) as u32
            }
            _ => 0,
        }
    }
}
