//! The sync test on scripted input that reaches every form and scheme, with a count of what it reached.

mod modes;
mod script;

use std::collections::BTreeMap;

use antics_content::Level;
use antics_rollback::{Alteration, Divergence, Game, InjectedDesync, Pilot, SyncFailure, SyncTestOptions};
use antics_sim::{Cue, Form, Occupant, SEATS, State, Tuning};
pub use modes::ModeSyncTest;
pub use script::Script;
use serde::Serialize;

use crate::replay::Recorder;
use crate::{Antics, add_to_score};

/// What a [`SyncTest`] plays.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Options {
    /// GGRS players, 1 to 8. Bots take the other seats.
    pub players: usize,
    /// Of the input and the matches.
    pub seed: u64,
    /// How many ticks each rollback goes back, 2 to 12.
    pub check_distance: usize,
    /// Makes this tick come out differently each time that it is simulated.
    pub inject_desync: Option<u32>,
    /// Makes this tick come out the same each time, but unlike on any other machine.
    #[serde(skip)]
    pub skew: Option<u32>,
}

impl Options {
    /// Those of `antics synctest` with no flags.
    pub const DEFAULT: Self =
        Self { players: 4, seed: 1, check_distance: 7, inject_desync: None, skew: None };

    fn general<G: Game>(self, alteration: Alteration<G>) -> SyncTestOptions<G>
    where
        Script: Pilot<G>,
    {
        let mut general = SyncTestOptions::default();
        general.players = self.players;
        general.seed = self.seed;
        general.check_distance = self.check_distance;
        general.pilot = Some(Box::new(Script::new(self.seed)));
        if let Some(tick) = self.inject_desync.or(self.skew) {
            let injected = general.injected_desync.insert(InjectedDesync::new(tick, alteration));
            injected.is_repeatable = self.skew.is_some();
        }
        general
    }
}

/// What the test has exercised, in ticks or in times, summed over the seats.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Coverage {
    /// Ticks in each.
    pub forms: BTreeMap<&'static str, u64>,
    /// An ant's ticks in each.
    pub schemes: BTreeMap<&'static str, u64>,
    /// By what it changed from and to.
    pub changes: BTreeMap<String, u64>,
    /// By form.
    pub actions: BTreeMap<&'static str, u64>,
    /// Those that landed.
    pub shoves: u64,
    /// Ticks that bots played.
    pub bot_ticks: u64,
    /// That any seat has had.
    pub most_points: u32,
    /// How many have been started.
    pub matches: u32,
}

/// An [`antics_rollback::SyncTest`] of rules 1. [`ModeSyncTest`] plays any.
pub struct SyncTest {
    test: antics_rollback::SyncTest<Antics>,
    /// So far.
    pub coverage: Coverage,
    /// Holds the checked ticks, if the test was asked to record.
    pub recorder: Option<Recorder>,
}

impl SyncTest {
    /// Panics if the options are outside their ranges.
    pub fn new(options: Options, level: &Level, tuning: Tuning, record: bool) -> Self {
        let mut general = options.general::<Antics>(add_to_score);
        general.level = level.to_bytes();
        general.tuning = crate::tuning(&tuning);
        let mut recorder = record.then(|| Recorder::new(&general.level, &tuning));
        let test = antics_rollback::SyncTest::new(general).unwrap_or_else(|failure| panic!("{failure}"));
        if let Some(recorder) = &mut recorder {
            recorder.key(0, test.state(), names());
        }
        Self { test, coverage: Coverage { matches: 1, ..Coverage::default() }, recorder }
    }

    /// How many ticks have passed the test.
    pub fn ticks(&self) -> u32 {
        self.test.ticks()
    }

    /// Of the state after [`SyncTest::ticks`] steps.
    pub fn checksum(&self) -> u64 {
        self.test.checksum()
    }

    /// Runs until one more tick has been rolled back over for the last time.
    pub fn check(&mut self) -> Result<(), SyncFailure> {
        let position = self.ticks();
        let checked = self.test.check_next_tick()?;
        self.coverage.note(checked.state);
        if let Some(recorder) = &mut self.recorder {
            if let (1.., Some(first_state)) = (position, checked.first_state) {
                recorder.key(position, first_state, names());
            }
            recorder.tick(*checked.inputs.as_array().expect("there is one for each seat"), checked.state);
        }
        self.coverage.matches = self.test.matches();
        Ok(())
    }

    /// [`SyncTest::check`], with only the place of a failure.
    pub fn check_next_tick(&mut self) -> Result<(), Divergence> {
        self.check().map_err(|failure| {
            failure.into_divergence().unwrap_or(Divergence { tick: self.ticks(), fields: Vec::new() })
        })
    }
}

fn names() -> [String; SEATS] {
    std::array::from_fn(|seat| format!("Player {}", seat + 1))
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
