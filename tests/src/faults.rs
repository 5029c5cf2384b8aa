//! The fault simulator on Antics.

use antics_rollback::testing::faults::{self, Options};
use antics_session::Antics;

use crate::table::scenario;
use crate::worlds::rough;

/// Panics if a promise is broken. Returns a hash of everything that was confirmed.
pub fn simulate(seed: u64, is_verbose: bool) -> u64 {
    let mut options = Options::from_seed::<Antics>(seed);
    options.is_verbose = is_verbose;
    let mut scenario = scenario();
    scenario.large_level = options.has_large_level.then(|| rough(97).to_bytes());
    let outcome = faults::simulate(&scenario, options);
    for (seat, id) in outcome.founders {
        assert_eq!(outcome.state.seats[seat].owner, id.0, "seat {seat} was lost");
    }
    outcome.trace
}
