//! A GGRS sync test through the game's own schedule: every tick is rolled back and simulated
//! again, and must come out the same.

mod script;

use std::collections::BTreeMap;
use std::sync::Arc;

use antics_content::Level;
use antics_sim::{Cue, Form, Occupant, Rules, SEATS, State, Tuning, World};
use bevy_ggrs::Session;
use ggrs::SessionBuilder;
pub use script::Script;
use serde::Serialize;

use crate::engine::{Engine, GameConfig, Sabotage};
use crate::replay::{Divergence, Recorder};
use crate::{PREDICTION_WINDOW, TICK, differences};

/// A match is kept going this long after its end, so that its last ticks are checked too.
const OVERRUN_TICKS: u32 = PREDICTION_WINDOW as u32;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Options {
    /// GGRS players, 1 to 8. Bots take the other seats.
    pub players: usize,
    pub seed: u64,
    /// How many ticks each rollback goes back, 2 to 11.
    pub check_distance: usize,
    /// Makes this tick come out differently each time that it is simulated.
    pub inject_desync: Option<u32>,
    /// Makes this tick come out the same each time, but unlike on any other machine.
    #[serde(skip)]
    pub skew: Option<u32>,
}

impl Options {
    pub const DEFAULT: Self =
        Self { players: 4, seed: 1, check_distance: 7, inject_desync: None, skew: None };
}

/// What the test has exercised, in ticks or in times, summed over the seats.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Coverage {
    pub forms: BTreeMap<&'static str, u64>,
    pub schemes: BTreeMap<&'static str, u64>,
    /// By what it changed from and to.
    pub changes: BTreeMap<String, u64>,
    pub actions: BTreeMap<&'static str, u64>,
    pub shoves: u64,
    pub bot_ticks: u64,
    pub most_points: u32,
    pub matches: u32,
}

pub struct SyncTest {
    options: Options,
    world: Arc<World>,
    engine: Engine,
    /// The ticks of earlier matches.
    base: u32,
    checked: u32,
    checksum: u64,
    pub coverage: Coverage,
    pub recorder: Option<Recorder>,
}

impl SyncTest {
    pub fn new(options: Options, level: &Level, tuning: Tuning, record: bool) -> Self {
        let mut test = Self {
            options,
            recorder: record.then(|| Recorder::new(&level.to_bytes(), &tuning)),
            world: Arc::new(World::new(level.map.clone(), tuning)),
            engine: Engine::new(Box::new(Script::new(options.seed))),
            base: 0,
            checked: 0,
            checksum: 0,
            coverage: Coverage::default(),
        };
        test.start_match();
        test
    }

    /// How many ticks have passed the test.
    pub fn ticks(&self) -> u32 {
        self.checked
    }

    /// Of the state after [`SyncTest::ticks`] steps.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Runs until one more tick has been rolled back over for the last time.
    pub fn check_next_tick(&mut self) -> Result<(), Divergence> {
        if self.engine.stage().is_some_and(|stage| stage.timeline.confirmed().winner.is_some()) {
            self.start_match();
        }
        loop {
            let stage = self.engine.stage_mut().expect("a match is always loaded");
            if let Some(results) = &stage.mismatch {
                return Err(Divergence {
                    tick: self.base + results[0].tick,
                    fields: differences(&results[0], &results[1]),
                });
            }
            if let Some(tick) = stage.mismatched_tick {
                return Err(Divergence { tick: self.base + tick as u32, fields: Vec::new() });
            }
            let settled = stage.timeline.latest().tick.saturating_sub(OVERRUN_TICKS);
            if let Some(frame) = stage.timeline.confirm_next(settled) {
                (self.checked, self.checksum) = (self.checked + 1, frame.checksum);
                self.coverage.note(&frame.state);
                if let Some(recorder) = &mut self.recorder {
                    recorder.tick(frame.inputs, &frame.state);
                }
                return Ok(());
            }
            self.engine.advance(TICK);
        }
    }

    fn start_match(&mut self) {
        let Options { players, seed, check_distance, inject_desync, skew } = self.options;
        self.coverage.matches += 1;
        self.base = self.checked;
        let mut state =
            State::new(&self.world, Rules::default(), seed.wrapping_add(self.coverage.matches.into()));
        // With every seat a player's, a bot stands in for the last one in every other match.
        let humans = players.min(SEATS - usize::from(self.coverage.matches.is_multiple_of(2)));
        for seat in 0..SEATS {
            state.seat(
                &self.world,
                seat,
                if seat < humans { Occupant::Human } else { Occupant::Bot },
                seat as u64 + 1,
            );
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.key(self.base, &state, std::array::from_fn(|seat| format!("Player {}", seat + 1)));
        }
        self.checksum = state.checksum();
        let session = SessionBuilder::<GameConfig>::new()
            .with_max_prediction_window(PREDICTION_WINDOW)
            .with_check_distance(check_distance)
            .with_num_players(players)
            .and_then(SessionBuilder::start_synctest_session)
            .expect("the options are within their documented ranges");
        let sabotaged = inject_desync.or(skew).and_then(|tick| tick.checked_sub(self.base));
        self.engine.load(self.world.clone(), state).sabotage = sabotaged.map(|tick| Sabotage {
            ticks: tick..=tick,
            seat: 0,
            times: 0,
            is_steady: skew.is_some(),
        });
        self.engine.start(Session::SyncTest(session), (0..players).collect());
    }
}

impl Coverage {
    fn note(&mut self, state: &State) {
        for (_, seat) in state.taken_seats() {
            let body = &seat.body;
            *self.forms.entry(body.form.name()).or_default() += 1;
            if body.form == Form::Ant {
                *self.schemes.entry(body.scheme.name()).or_default() += 1;
            }
            if body.cues.has(Cue::Change) {
                *self
                    .changes
                    .entry(format!("{}>{}", body.previous_form.name(), body.form.name()))
                    .or_default() += 1;
            }
            if body.cues.has(Cue::Action) {
                *self.actions.entry(body.form.name()).or_default() += 1;
            }
            self.shoves += u64::from(body.cues.has(Cue::Shoved));
            self.bot_ticks += u64::from(seat.occupant == Occupant::Bot);
            self.most_points = self.most_points.max(seat.points());
        }
    }
}
