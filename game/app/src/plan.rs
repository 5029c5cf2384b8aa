//! What the game is played with when the player has chosen nothing else.

use antics_content::{DEFAULT_MAP, ImageScale, Level, shipped_tuning};
use antics_rollback::{Destination, Plan};
use antics_room::Setup;
use antics_session::Antics;
use antics_sim::Rules;

pub fn default_level() -> Level {
    Level::load(DEFAULT_MAP, ImageScale::default()).expect("the default map is shipped").level
}

/// The hill, on the default map.
pub fn setup_with_bots(bots: u8) -> Setup {
    let mut setup = antics_session::setup(&default_level(), Rules::default());
    setup.settings.bots = bots;
    setup
}

/// With the shipped tuning.
pub fn plan(destination: Destination, name: &str) -> Plan<Antics> {
    let mut plan = Plan::new(destination, name);
    plan.tuning = antics_session::tuning(&shipped_tuning());
    if cfg!(target_arch = "wasm32") {
        plan.fallback_setup = setup_with_bots(0);
    }
    plan
}
