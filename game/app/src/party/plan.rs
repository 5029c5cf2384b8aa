use antics_content::Level;
use antics_room::{IceChoice, MatchSettings, RoomCode, ServerAddress};
use antics_session::Impairment;
use antics_sim::Tuning;

use crate::storage::ReplayTarget;

/// What the player has asked to do, from the command line, the menu or a link.
#[derive(Clone)]
pub struct Plan {
    pub role: Role,
    pub name: String,
    pub ice: Vec<IceChoice>,
    pub tuning: Tuning,
    pub impairment: Impairment,
    pub leave_at_tick: Option<u32>,
    pub inject_desync: Option<u32>,
    pub record: ReplayTarget,
}

#[derive(Clone)]
pub enum Role {
    Practice(Setup),
    Host { setup: Setup, venue: Venue, code: RoomCode },
    Join { server: ServerAddress, code: RoomCode, is_spectator: bool },
}

#[derive(Clone)]
pub struct Setup {
    pub level: Level,
    pub settings: MatchSettings,
}

/// Which signalling server a host uses.
#[derive(Clone)]
pub enum Venue {
    #[cfg(not(target_arch = "wasm32"))]
    Embedded(antics_server::Config),
    Remote(ServerAddress),
}

impl Plan {
    pub fn new(role: Role, name: &str) -> Self {
        Self {
            role,
            name: name.into(),
            ice: Vec::new(),
            tuning: antics_content::shipped_tuning(),
            impairment: Impairment::default(),
            leave_at_tick: None,
            inject_desync: None,
            record: ReplayTarget::default(),
        }
    }
}
