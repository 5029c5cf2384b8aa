//! What the room tells the game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Closed, Desync, News, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomEvent {
    /// Stop this epoch for good, and answer with [`Room::halted`](crate::Room::halted). It may come again.
    Halt(Reason),
    /// The charter has a new epoch. A match that is under way resumes from `snapshot`.
    Began {
        snapshot: Option<Vec<u8>>,
        repair: Option<Repair>,
    },
    News(News),
    Chat {
        from: PlayerId,
        text: String,
    },
    Game {
        from: PlayerId,
        bytes: Vec<u8>,
    },
}

/// A desync that a new epoch puts right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repair {
    pub desync: Desync,
    /// Whose state everyone goes on from.
    pub source: PlayerId,
    /// The odd ones were outvoted or contradict themselves. If not, they only lost a tie.
    pub is_certain: bool,
}

/// Why one epoch gives way to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    Desync,
    Start,
    Lobby,
    Goodbye,
    Kick,
    LostLink,
    StandIn,
    Join,
    NewCoordinator,
    OutOfStep,
    NoProgress,
    InputDelay,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Desync => "a desync",
            Self::Start => "the start of a match",
            Self::Lobby => "the lobby",
            Self::Goodbye => "a goodbye",
            Self::Kick => "a kick or a freed seat",
            Self::LostLink => "a lost link",
            Self::StandIn => "a bot taking or giving back a seat",
            Self::Join => "a join",
            Self::NewCoordinator => "a new coordinator",
            Self::OutOfStep => "a member out of step",
            Self::NoProgress => "no progress",
            Self::InputDelay => "another input delay",
        })
    }
}

/// Where this peer stands with the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Not let in yet.
    Joining,
    /// The others go on without this peer until it can reach them all.
    SetAside {
        cannot_reach: Vec<String>,
    },
    /// `host` has the host's controls. Who coordinates is in the charter's epoch.
    In {
        host: PlayerId,
    },
    Leaving,
    Closed(Closed),
}
