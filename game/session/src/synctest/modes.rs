//! The sync test of any mode.

use antics_content::{FullTuning, Level};
use antics_rollback::replay::Recorder;
use antics_rollback::{Game, SyncFailure};

use super::{Coverage, Options, names};
use crate::{Match, MatchRules, Party};

/// An [`antics_rollback::SyncTest`] of one mode, or of cups.
pub struct ModeSyncTest {
    test: antics_rollback::SyncTest<Party>,
    coverage: Coverage,
    recorder: Option<Recorder<Party>>,
}

impl ModeSyncTest {
    /// Fails if the options are outside their ranges.
    pub fn new(
        options: Options,
        rules: MatchRules,
        level: &Level,
        tuning: &FullTuning,
        record: bool,
    ) -> Result<Self, SyncFailure> {
        let mut general = options.general::<Party>(Match::add_to_score);
        general.level = level.to_bytes();
        general.tuning =
            if rules.options().is_ok() { Party::tuning(tuning) } else { crate::tuning(&tuning.base) };
        general.settings = rules;
        let (level, tuning) = (general.level.clone(), general.tuning.clone());
        let test = antics_rollback::SyncTest::new(general)?;
        let mut recorder =
            record.then(|| Recorder::marked_with_rules(&level, &tuning, Party::rules_of(test.state())));
        if let Some(recorder) = &mut recorder {
            recorder.key(0, test.state(), &names());
        }
        Ok(Self { test, coverage: Coverage { matches: 1, ..Coverage::default() }, recorder })
    }

    /// How many ticks have passed the test.
    pub fn ticks(&self) -> u32 {
        self.test.ticks()
    }

    /// Of the state after [`ModeSyncTest::ticks`] steps.
    pub fn checksum(&self) -> u64 {
        self.test.checksum()
    }

    /// So far.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// Runs until one more tick has been rolled back over for the last time.
    pub fn check(&mut self) -> Result<(), SyncFailure> {
        let position = self.ticks();
        let checked = self.test.check_next_tick()?;
        self.coverage.note(checked.state.base());
        if let Some(recorder) = &mut self.recorder {
            if let (1.., Some(first_state)) = (position, checked.first_state) {
                recorder.key(position, first_state, &names());
            }
            recorder.tick(checked.inputs, checked.state);
        }
        self.coverage.matches = self.test.matches();
        Ok(())
    }

    /// Of the checked ticks, if the test was asked to record.
    pub fn take_replay(&mut self) -> Option<Vec<u8>> {
        let mut recorder = self.recorder.take()?;
        recorder.finish();
        Some(recorder.take_bytes())
    }
}
