//! [`antics_rollback::replay`] for Antics, as the first release had it.

use std::sync::Arc;

use antics_content::Level;
pub use antics_rollback::Divergence;
use antics_rollback::replay as general;
pub use antics_rollback::replay::{MAX_FILE_BYTES, Verdict};
use antics_sim::{Input, RULES_VERSION, SEATS, State, Tuning, World};

use crate::Antics;

/// A [`general::ReplayError`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// It is something else.
    #[error("{}", general::ReplayError::NotAReplay("Antics"))]
    NotAReplay,
    /// A later release wrote it, in this format.
    #[error("{}", general::ReplayError::Newer { game: "Antics", format: *.0 })]
    Newer(u16),
    /// It is over a limit.
    #[error("{}", general::ReplayError::TooLarge)]
    TooLarge,
    /// Holds what is wrong.
    #[error("{}", general::ReplayError::Corrupt(.0.clone()))]
    Corrupt(String),
}

/// A [`general::Replay`] of Antics.
pub struct Replay {
    /// What it was played on.
    pub level: Arc<Level>,
    /// With its own tuning.
    pub world: Arc<World>,
    /// See [`general::Replay::rules_version`].
    pub rules_version: u32,
    /// See [`general::Replay::is_cut_short`].
    pub is_cut_short: bool,
    general: general::Replay<Antics>,
}

impl Replay {
    /// See [`general::Replay::parse`].
    pub fn parse(file: &[u8]) -> Result<Self, ReplayError> {
        let general = general::Replay::<Antics>::parse(file).map_err(|error| match error {
            general::ReplayError::NotAReplay(_) => ReplayError::NotAReplay,
            general::ReplayError::Newer { format, .. } => ReplayError::Newer(format),
            general::ReplayError::TooLarge => ReplayError::TooLarge,
            general::ReplayError::Corrupt(reason) => ReplayError::Corrupt(reason),
            other => ReplayError::Corrupt(other.to_string()),
        })?;
        Ok(Self {
            level: general.world().level.clone(),
            world: general.world().world.clone(),
            rules_version: general.rules_version(),
            is_cut_short: general.is_cut_short(),
            general,
        })
    }

    /// See [`general::Replay::has_current_rules`].
    pub fn has_current_rules(&self) -> bool {
        self.general.has_current_rules()
    }

    /// See [`general::Replay::span`].
    pub fn span(&self) -> (u32, u32) {
        self.general.span()
    }

    /// See [`general::Replay::names_at`].
    pub fn names_at(&self, position: u32) -> &[String; SEATS] {
        self.general.names_at(position).as_array().expect("there is one for each seat")
    }

    /// See [`general::Replay::verify`].
    pub fn verify(&self) -> Verdict {
        self.general.verify()
    }

    /// See [`general::Replay::first_difference`].
    pub fn first_difference(&self, other: &Self) -> Option<Divergence> {
        self.general.first_difference(&other.general)
    }
}

/// A [`general::Cursor`] in a [`Replay`].
#[derive(Default)]
pub struct Cursor(general::Cursor<Antics>);

impl Cursor {
    /// See [`general::Cursor::seek`].
    pub fn seek(&mut self, replay: &Replay, position: u32) -> State {
        self.0.seek(&replay.general, position)
    }
}

/// A [`general::Recorder`] of Antics.
pub struct Recorder(general::Recorder<Antics>);

impl Recorder {
    /// See [`general::Recorder::new`].
    pub fn new(level: &[u8], tuning: &Tuning) -> Self {
        Self::marked_with_rules(level, tuning, RULES_VERSION)
    }

    /// See [`general::Recorder::marked_with_rules`].
    pub fn marked_with_rules(level: &[u8], tuning: &Tuning, rules: u32) -> Self {
        Self(general::Recorder::marked_with_rules(level, &crate::tuning(tuning), rules))
    }

    /// See [`general::Recorder::key`].
    pub fn key(&mut self, position: u32, state: &State, names: [String; SEATS]) {
        self.0.key(position, state, &names);
    }

    /// See [`general::Recorder::tick`].
    pub fn tick(&mut self, inputs: [Input; SEATS], state: &State) {
        self.0.tick(&inputs, state);
    }

    /// See [`general::Recorder::flush`].
    pub fn flush(&mut self) {
        self.0.flush();
    }

    /// See [`general::Recorder::finish`].
    pub fn finish(&mut self) {
        self.0.finish();
    }

    /// See [`general::Recorder::take_bytes`].
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.0.take_bytes()
    }
}
