//! What a [`Room`](crate::Room) is entered with.

use crate::{Compatibility, Identity, LocalPlayer, Setup};

/// All that the room knows of the game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameInfo {
    /// Peers of another game are refused.
    pub name: &'static str,
    /// From 1 to [`SEATS`](crate::SEATS).
    pub seats: usize,
    /// Peers that differ in this are refused too.
    pub compatibility: Compatibility,
}

impl GameInfo {
    /// See the fields.
    pub fn new(name: &'static str, seats: usize, compatibility: Compatibility) -> Self {
        Self { name, seats, compatibility }
    }
}

/// Who is at this machine.
#[derive(Clone)]
#[non_exhaustive]
pub struct Visitor {
    /// Come back with the same one to regain the same seats.
    pub identity: Identity,
    /// As typed.
    pub name: String,
    /// How many people play here, from 1 to [`MAX_LOCAL_SEATS`](crate::MAX_LOCAL_SEATS). They get in all or not at all.
    pub seats: usize,
    /// Who they are, if they have names or indices of their own. Unless it is empty, it overrules `seats`.
    pub local_players: Vec<LocalPlayer>,
}

impl Visitor {
    /// One person.
    pub fn new(identity: Identity, name: &str) -> Self {
        Self { identity, name: name.into(), seats: 1, local_players: Vec::new() }
    }
}

/// What a visitor has come for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Intent {
    /// To open the room.
    Host(Setup),
    /// To play in someone's room.
    Join {
        /// Who the server says is there, for the message if none can be reached.
        names: Vec<String>,
    },
    /// To watch.
    Watch {
        /// As for [`Intent::Join`].
        names: Vec<String>,
    },
}
