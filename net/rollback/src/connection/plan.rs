//! What a player has asked to do.

use std::path::PathBuf;

use antics_room::{
    IceChoice, LocalPlayer, MAX_GAME_SETTINGS_BYTES, MAX_LOCAL_SEATS, RoomCode, ServerAddress, Setup,
};

use crate::{Attachment, Game, Impairment, InjectedDesync, MAX_LEVEL_BYTES, Tuning};

/// What a [`Connection`](super::Connection) starts with, from a command line, a menu or a link.
#[non_exhaustive]
pub struct Plan<G: Game> {
    /// Which room.
    pub destination: Destination,
    /// As typed. Natively it also tells this computer's players apart, for a rejoin.
    pub name: String,
    /// How many people play at this machine, up to four.
    pub seats: usize,
    /// Who they are, if they have names or indices of their own. Unless it is empty, it overrules `seats`.
    pub local_players: Vec<LocalPlayer>,
    /// After a crash or a reload, those who were playing here are brought back too, each without a device.
    pub restores_local_players: bool,
    /// What each of them shows the room, such as an avatar.
    pub attachments: [Option<Attachment>; MAX_LOCAL_SEATS],
    /// Whether to fetch the others' attachments.
    pub wants_attachments: bool,
    /// STUN and TURN servers, instead of those that the server names.
    pub ice: Vec<IceChoice>,
    /// Natively, show a hosted room to those who search this network for one.
    pub announces: bool,
    /// Ask the router to forward the embedded server's port for as long as the connection lasts.
    pub opens_port: bool,
    /// For [`Game::load`].
    pub tuning: Tuning,
    /// Lag, jitter and loss to add to what this peer sends.
    pub impairment: Impairment,
    /// Leave once this tick is confirmed or the match is over.
    pub leave_at_tick: Option<u32>,
    /// For testing.
    pub injected_desync: Option<InjectedDesync<G>>,
    /// Natively, a file for the replay instead of the replay folder. Rematches get numbered ones beside it.
    pub record: Option<PathBuf>,
    /// In a browser, what an owner opens their emptied room with from a new tab, which remembers nothing of it.
    pub fallback_setup: Setup,
}

impl<G: Game> Plan<G> {
    /// For one person, with nothing else set.
    pub fn new(destination: Destination, name: &str) -> Self {
        Self {
            destination,
            name: name.into(),
            seats: 1,
            local_players: Vec::new(),
            restores_local_players: false,
            attachments: Default::default(),
            wants_attachments: true,
            ice: Vec::new(),
            announces: false,
            opens_port: false,
            tuning: Tuning::default(),
            impairment: Impairment::default(),
            leave_at_tick: None,
            injected_desync: None,
            record: None,
            fallback_setup: Setup::default(),
        }
    }

    /// Adds those of these indices who are missing.
    pub(super) fn restore_local_players(&mut self, indices: &[usize]) {
        if self.local_players.is_empty() {
            self.local_players = (0..self.seats).map(LocalPlayer::new).collect();
        }
        for index in (0..MAX_LOCAL_SEATS).filter(|index| indices.contains(index)) {
            if self.local_players.iter().all(|local| local.index != index) {
                let mut local = LocalPlayer::new(index);
                local.lacks_device = true;
                self.local_players.push(local);
            }
        }
    }

    /// A room would take a host's own mistake for another player's.
    pub(super) fn check_setup(&self) -> Result<(), String> {
        let (Destination::Offline(setup) | Destination::Host { setup, .. }) = &self.destination else {
            return Ok(());
        };
        if setup.level.len() > MAX_LEVEL_BYTES {
            return Err("the level is larger than the limit of 1 MiB".into());
        }
        if setup.game_settings.len() > MAX_GAME_SETTINGS_BYTES {
            return Err(format!(
                "the game's settings take more than the limit of {MAX_GAME_SETTINGS_BYTES} bytes"
            ));
        }
        G::load(&setup.level, &self.tuning)
            .map(drop)
            .map_err(|reason| format!("the level does not load: {reason}"))
    }
}

impl<G: Game> Clone for Plan<G> {
    fn clone(&self) -> Self {
        Self {
            destination: self.destination.clone(),
            name: self.name.clone(),
            local_players: self.local_players.clone(),
            attachments: self.attachments.clone(),
            ice: self.ice.clone(),
            tuning: self.tuning.clone(),
            record: self.record.clone(),
            fallback_setup: self.fallback_setup.clone(),
            ..*self
        }
    }
}

/// Which room to be in.
#[derive(Clone)]
#[non_exhaustive]
pub enum Destination {
    /// One with no network, whose match starts at once.
    Offline(Setup),
    /// A new one, or this player's own again after a crash.
    Host {
        /// What is played there.
        setup: Setup,
        /// Where guests find it.
        server: HostServer,
        /// Usually [`RoomCode::random`].
        code: RoomCode,
    },
    /// Someone else's. An [`Invite`](antics_room::Invite) has the first two.
    Join {
        /// The signalling server.
        server: ServerAddress,
        /// The room on it.
        code: RoomCode,
        /// To watch, and take no seat.
        is_spectator: bool,
    },
}

/// Which signalling server a host uses.
#[derive(Clone)]
#[non_exhaustive]
pub enum HostServer {
    /// One that runs in this process for as long as the connection does.
    #[cfg(not(target_arch = "wasm32"))]
    Embedded(antics_server::Config),
    /// Any `antics-server`, which serves every game alike.
    Remote(ServerAddress),
}

impl Destination {
    pub(super) fn is_hosting(&self) -> bool {
        matches!(self, Self::Host { .. })
    }

    pub(super) fn public_url(&self) -> Option<&ServerAddress> {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Host { server: HostServer::Embedded(config), .. } => config.public_url.as_ref(),
            _ => None,
        }
    }
}
