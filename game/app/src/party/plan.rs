use antics_content::{DEFAULT_MAP, ImageScale, Level};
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

impl Role {
    pub(super) fn public_url(&self) -> Option<&ServerAddress> {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Host { venue: Venue::Embedded(config), .. } => config.public_url.as_ref(),
            _ => None,
        }
    }
}

impl Setup {
    /// On the default map.
    pub fn with_bots(bots: u8) -> Self {
        let level =
            Level::load(DEFAULT_MAP, ImageScale::default()).expect("the default map is shipped").level;
        Self { level, settings: MatchSettings { bots, ..MatchSettings::default() } }
    }

    pub(super) fn into_parts(self) -> (MatchSettings, Vec<u8>) {
        (self.settings, self.level.to_bytes())
    }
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
