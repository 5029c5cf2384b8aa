//! What the game is played with when the player has chosen nothing else.

use antics_content::{FullTuning, ImageScale, Level};
use antics_rollback::{Destination, HostServer, Plan};
use antics_room::{RoomCode, ServerAddress, Setup};
use antics_session::{MatchRules, Party};
use antics_sim::party::{BotLevel, Length, Mode, Options, Program};

/// Commands keep to the first release's default.
const MENU_MAP: &str = "picnic";
const FIRST_GAME_BOTS: u8 = 3;

pub fn default_level() -> Level {
    Level::load(MENU_MAP, ImageScale::default()).expect("the default map is shipped").level
}

/// A cup, from the default map.
pub fn setup_with_bots(bots: u8) -> Setup {
    let mut setup = Party::setup(&default_level(), MatchRules::cup());
    setup.settings.bots = bots;
    setup
}

/// For someone who has never scored: one short round of Hill, against a few easy bots.
pub fn first_game() -> Setup {
    let mut options = Options::new(Program::Single(Mode::Hill));
    options.bot_level = BotLevel::Easy;
    options.length = Length::Short;
    let mut setup = Party::setup(&default_level(), MatchRules::Party(options));
    setup.settings.bots = FIRST_GAME_BOTS;
    setup
}

/// With the shipped tuning, and nobody named yet.
pub fn plan(destination: Destination) -> Plan<Party> {
    let mut plan = Plan::new(destination, "");
    plan.tuning = Party::tuning(&FullTuning::shipped());
    if cfg!(target_arch = "wasm32") {
        plan.fallback_setup = setup_with_bots(0);
    }
    plan
}

/// The signalling server, unless it is this process's own.
pub fn remote_server(destination: &Destination) -> Option<&ServerAddress> {
    match destination {
        Destination::Join { server, .. } | Destination::Host { server: HostServer::Remote(server), .. } => {
            Some(server)
        }
        _ => None,
    }
}

/// The room that is joined, as a host's does not exist yet.
pub fn joined_room(destination: &Destination) -> Option<RoomCode> {
    if let Destination::Join { code, .. } = destination { Some(*code) } else { None }
}
