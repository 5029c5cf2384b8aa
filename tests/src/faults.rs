//! The fault simulator on Antics.

use std::time::Duration;

use antics_rollback::testing::faults::{self, Options};
use antics_session::{Antics, MatchRules, Party};

use crate::party::{self, lawn, tuned};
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

/// Likewise, in a cup. Most seeds strike as its first round gives way to the second. Returns the round that it got to.
pub fn simulate_a_cup(seed: u64, is_verbose: bool) -> u8 {
    let mut options = Options::from_seed::<Party>(seed);
    options.is_verbose = is_verbose;
    // The second round begins 9 or 10 s in. The other runs aim at the start of the match or at a repair.
    if !options.starts_early && !options.injects_desync {
        options.quiet = Duration::from_millis(7500 + seed % 8 * 250);
    }
    let mut scenario = party::scenario(&lawn(), MatchRules::cup(), &tuned(party::BRISK));
    scenario.large_level = options.has_large_level.then(|| rough(97).to_bytes());
    let outcome = faults::simulate(&scenario, options);
    let state = outcome.state.party().expect("it is under rules 2");
    for (seat, id) in outcome.founders {
        assert_eq!(state.base.seats[seat].owner, id.0, "seat {seat} was lost");
        assert!(state.standings().any(|placed| placed == seat), "seat {seat} is not in the standings");
    }
    state.round.number
}
