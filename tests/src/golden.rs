//! The golden replays, which pin the rules.

use std::path::PathBuf;

use antics_content::shipped_tuning;
use antics_session::synctest::{Options, SyncTest};
use antics_sim::RULES_VERSION;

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
