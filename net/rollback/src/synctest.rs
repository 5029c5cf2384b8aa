//! A GGRS sync test through the same schedule as a match: every tick is rolled back and simulated
//! again, and must come out the same.

use std::sync::Arc;

use antics_room::PlayerId;
use bevy_ggrs::Session;
use ggrs::SessionBuilder;

use crate::encoding::{decode_state, encode};
use crate::engine::{Engine, GgrsTypes};
use crate::timeline::Start;
use crate::{
    Divergence, Game, InjectedDesync, Occupant, PREDICTION_WINDOW, Pilot, RandomPilot, Seat, TICK, Timeline,
    Tuning,
};

/// A match is kept going this long after its end, so that its last ticks are checked too.
const OVERRUN_TICKS: u32 = PREDICTION_WINDOW as u32;
/// How long the default pilot holds an input, on average.
const HOLD_TICKS: u32 = 15;

/// What a [`SyncTest`] plays. The default is every seat on random input, with an empty level.
#[non_exhaustive]
pub struct SyncTestOptions<G: Game> {
    /// For [`Game::load`].
    pub level: Vec<u8>,
    /// For [`Game::load`].
    pub tuning: Tuning,
    /// For [`Game::start`].
    pub settings: G::Settings,
    /// How many seats the pilot plays. Bots take the others.
    pub players: usize,
    /// Of the matches, and of the default pilot.
    pub seed: u64,
    /// How many ticks each rollback goes back, 2 to 12.
    pub check_distance: usize,
    /// Instead of random input, which may never reach parts of a game.
    pub pilot: Option<Box<dyn Pilot<G>>>,
    /// To see the test fail. A repeatable one passes, and changes the checksums.
    pub injected_desync: Option<InjectedDesync<G>>,
}

impl<G: Game> Default for SyncTestOptions<G> {
    fn default() -> Self {
        Self {
            level: Vec::new(),
            tuning: Tuning::default(),
            settings: G::Settings::default(),
            players: G::SEATS,
            seed: 1,
            check_distance: 7,
            pilot: None,
            injected_desync: None,
        }
    }
}

/// Why a game would go out of sync.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyncFailure {
    /// The options or the level are wrong. Holds how.
    #[error("the test cannot start: {0}")]
    Unusable(String),
    /// Starting a match twice gave two states.
    #[error("`start` or `reseat` is not deterministic: the same seed gave two states at {0}")]
    StartDiffers(Divergence),
    /// Simulating a tick again gave another state.
    #[error("`step` is not deterministic: the same state and inputs gave two results at {0}")]
    StepDiffers(Divergence),
    /// A late joiner, a spectator or a replay would get another state than the players have.
    #[error("the state does not survive its own encoding: {why}, at {divergence}")]
    Encoding {
        /// What happened to it.
        why: String,
        /// The fields are those that serde can see.
        divergence: Divergence,
    },
}

impl SyncFailure {
    /// Where it showed, unless the test never started.
    pub fn into_divergence(self) -> Option<Divergence> {
        match self {
            Self::Unusable(_) => None,
            Self::StartDiffers(divergence)
            | Self::StepDiffers(divergence)
            | Self::Encoding { divergence, .. } => Some(divergence),
        }
    }
}

/// A tick that has been rolled back over for the last time.
#[non_exhaustive]
pub struct CheckedTick<'a, G: Game> {
    /// The state that its match started with, if this is that match's first tick.
    pub first_state: Option<&'a G::State>,
    /// By seat.
    pub inputs: &'a [G::Input],
    /// What they led to.
    pub state: &'a G::State,
}

/// Plays match after match on one machine, as fast as it can, and checks what every peer relies on.
pub struct SyncTest<G: Game> {
    options: SyncTestOptions<G>,
    world: Arc<G::World>,
    engine: Engine<G>,
    matches: u32,
    /// The ticks of earlier matches.
    earlier_ticks: u32,
}

impl<G: Game> SyncTest<G> {
    /// Loads the level and starts the first match.
    pub fn new(mut options: SyncTestOptions<G>) -> Result<Self, SyncFailure> {
        if !(1..=G::SEATS).contains(&options.players) {
            return Err(SyncFailure::Unusable(format!("it needs 1 to {} players", G::SEATS)));
        }
        let world = Arc::new(G::load(&options.level, &options.tuning).map_err(SyncFailure::Unusable)?);
        let random = || -> Box<dyn Pilot<G>> { Box::new(RandomPilot::new(options.seed, HOLD_TICKS)) };
        let engine = Engine::new(options.pilot.take().unwrap_or_else(random));
        let mut test = Self { options, world, engine, matches: 0, earlier_ticks: 0 };
        test.start_match()?;
        Ok(test)
    }

    /// Checks this many more ticks. Returns the checksum after them, to compare with another platform's.
    pub fn run(&mut self, ticks: u32) -> Result<u64, SyncFailure> {
        for _ in 0..ticks {
            self.check_next_tick()?;
        }
        Ok(self.checksum())
    }

    /// How many ticks have been checked, in all matches.
    pub fn ticks(&self) -> u32 {
        self.earlier_ticks + self.timeline().confirmed_tick()
    }

    /// How many matches have been started.
    pub fn matches(&self) -> u32 {
        self.matches
    }

    /// After the last tick checked.
    pub fn state(&self) -> &G::State {
        self.timeline().confirmed()
    }

    /// Of [`SyncTest::state`].
    pub fn checksum(&self) -> u64 {
        self.timeline().confirmed_frame().checksum
    }

    /// Runs until one more tick has been rolled back over for the last time.
    pub fn check_next_tick(&mut self) -> Result<CheckedTick<'_, G>, SyncFailure> {
        if G::is_over(self.state()) && self.timeline().confirmed_tick() > 0 {
            self.earlier_ticks = self.ticks();
            self.start_match()?;
        }
        loop {
            let run = self.engine.run_mut().expect("a match is always loaded");
            if let Some(Divergence { tick, fields }) = &run.mismatch {
                let divergence = Divergence { tick: self.earlier_ticks + tick, fields: fields.clone() };
                return Err(SyncFailure::StepDiffers(divergence));
            }
            let settled = run.timeline.latest_tick().saturating_sub(OVERRUN_TICKS);
            if run.timeline.confirm_next(settled).is_some() {
                break;
            }
            self.engine.advance(TICK);
        }
        let frame = self.timeline().confirmed_frame();
        check_encoding::<G>(&self.world, &frame.state, self.ticks())?;
        let first_state = if frame.tick == 1 { self.timeline().state(0) } else { None };
        Ok(CheckedTick { first_state, inputs: &frame.inputs[..G::SEATS], state: &frame.state })
    }

    fn timeline(&self) -> &Timeline<G> {
        &self.engine.run().expect("a match is always loaded").timeline
    }

    fn start_match(&mut self) -> Result<(), SyncFailure> {
        self.matches += 1;
        let seed = self.options.seed.wrapping_add(self.matches.into());
        let [state, again] = [(); 2].map(|()| self.first_state(seed));
        if state != again {
            let fields = G::differences(&state, &again);
            return Err(SyncFailure::StartDiffers(Divergence { tick: self.earlier_ticks, fields }));
        }
        check_encoding::<G>(&self.world, &state, self.earlier_ticks)?;

        let SyncTestOptions { players, check_distance, injected_desync, .. } = self.options;
        if !(2..=PREDICTION_WINDOW).contains(&check_distance) {
            return Err(SyncFailure::Unusable("the check distance must be from 2 to 12".into()));
        }
        let session = SessionBuilder::<GgrsTypes>::new()
            // GGRS wants it wider than the distance.
            .with_max_prediction_window(PREDICTION_WINDOW + 1)
            .with_check_distance(check_distance)
            .with_num_players(players)
            .and_then(SessionBuilder::start_synctest_session)
            .map_err(|error| SyncFailure::Unusable(error.to_string()))?;
        let humans = self.humans();
        let run = self.engine.load(self.world.clone(), Start { seed, tick: 0, state });
        run.muted_seat = (humans < players).then_some(humans);
        if let Some(injected) = injected_desync
            && let Some(tick) = injected.tick.checked_sub(self.earlier_ticks)
        {
            run.injected = Some((InjectedDesync { tick, ..injected }, 0));
        }
        self.engine.start(Session::SyncTest(session), (0..players).collect());
        Ok(())
    }

    /// With every seat a player's, a bot stands in for the last one in every other match.
    fn humans(&self) -> usize {
        self.options.players.min(G::SEATS - usize::from(self.matches.is_multiple_of(2)))
    }

    fn first_state(&self, seed: u64) -> G::State {
        let seat = |index: usize| {
            let occupant = if index < self.humans() { Occupant::Human } else { Occupant::Bot };
            Seat::new(occupant, Some(PlayerId(index as u64 + 1)))
        };
        let mut state = G::start(&self.world, &self.options.settings, seed);
        G::reseat(&self.world, &mut state, &(0..G::SEATS).map(seat).collect::<Vec<_>>());
        state
    }
}

fn check_encoding<G: Game>(world: &G::World, state: &G::State, tick: u32) -> Result<(), SyncFailure> {
    let failure =
        |why: String, fields| SyncFailure::Encoding { why, divergence: Divergence { tick, fields } };
    let bytes = postcard::to_allocvec(state)
        .map_err(|error| failure(format!("postcard cannot encode it ({error})"), Vec::new()))?;
    let decoded = decode_state::<G>(world, &bytes).map_err(|why| {
        failure(format!("a peer's decoder or `Game::check` would refuse it ({why})"), Vec::new())
    })?;
    if decoded != *state {
        let why = "it decodes to another state, as when serde skips a field";
        return Err(failure(why.into(), G::differences(state, &decoded)));
    }
    if encode(&decoded) != bytes {
        let why = "an equal state encodes differently, as a HashMap or a HashSet does";
        return Err(failure(why.into(), Vec::new()));
    }
    Ok(())
}
