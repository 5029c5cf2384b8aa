//! The golden replays, which pin the rules.

use std::path::PathBuf;

use antics_content::{FullTuning, shipped_tuning};
use antics_session::MatchRules;
use antics_session::synctest::{ModeSyncTest, Options, SyncTest};
use antics_sim::{RULES_VERSION, party};

use crate::party::{BRISK, tuned};
use crate::worlds::{level, repository};

pub fn path(map: &str) -> PathBuf {
    repository().join(format!("tests/fixtures/golden-rules{RULES_VERSION}-{map}.replay"))
}

/// Long enough for every form and scheme, and for the zone to move.
pub fn record(map: &str) -> Vec<u8> {
    let mut test =
        SyncTest::new(Options { check_distance: 2, ..Options::DEFAULT }, &level(map), shipped_tuning(), true);
    (0..4200).for_each(|_| test.check_next_tick().unwrap());
    let mut recorder = test.recorder.unwrap();
    recorder.finish();
    recorder.take_bytes()
}

/// Under rules 2: each mode, and the map that it is played on.
pub const MODES: [(&str, &str); 5] =
    [("hill", "meadow"), ("race", "sandpit"), ("ball", "molehill"), ("roam", "sandpit"), ("cup", "meadow")];
pub const MODE_TICKS: u32 = 3600;

pub fn path_of_mode(mode: &str) -> PathBuf {
    repository().join(format!("tests/fixtures/golden-rules{}-{mode}.replay", party::RULES_VERSION))
}

/// The cup is brisk, so that it reaches its podium. The rest have the shipped tuning.
pub fn record_mode(mode: &str, map: &str) -> Vec<u8> {
    let tuning = if mode == "cup" { tuned(BRISK) } else { FullTuning::shipped() };
    let (options, rules) =
        (Options { check_distance: 2, ..Options::DEFAULT }, MatchRules::named(mode).unwrap());
    let mut test = ModeSyncTest::new(options, rules, &level(map), &tuning, true).unwrap();
    (0..MODE_TICKS).for_each(|_| test.check().unwrap());
    test.take_replay().unwrap()
}
