//! What the game is played with when the player has chosen nothing else.

use antics_content::{DEFAULT_MAP, FullTuning, ImageScale, Level};
use antics_rollback::{Destination, Plan};
use antics_room::Setup;
use antics_session::{MatchRules, Party};

pub fn default_level() -> Level {
    Level::load(DEFAULT_MAP, ImageScale::default()).expect("the default map is shipped").level
}

/// A cup, from the default map.
pub fn setup_with_bots(bots: u8) -> Setup {
    let mut setup = Party::setup(&default_level(), MatchRules::cup());
    setup.settings.bots = bots;
    setup
}

/// With the shipped tuning.
pub fn plan(destination: Destination, name: &str) -> Plan<Party> {
    let mut plan = Plan::new(destination, name);
    plan.tuning = Party::tuning(&FullTuning::shipped());
    if cfg!(target_arch = "wasm32") {
        plan.fallback_setup = setup_with_bots(0);
    }
    plan
}
