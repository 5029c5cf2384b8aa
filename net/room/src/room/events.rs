use std::fmt;

use crate::{Closed, Desync, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The charter has a new epoch. A match that is under way resumes from `snapshot`.
    Began {
        snapshot: Option<Vec<u8>>,
        desync: Option<Desync>,
    },
    Notice(Notice),
    Chat {
        from: PlayerId,
        text: String,
    },
    Game {
        from: PlayerId,
        bytes: Vec<u8>,
    },
}

/// News for the players, with the name of whom it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Joined(String),
    Returned(String),
    Away(String),
    Dropped(String),
    Left(String),
    NewHost(String),
    Watching(String),
    /// Holds the difference.
    Incompatible(String),
    Repaired(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Joined(name) => write!(formatter, "{name} joined."),
            Self::Returned(name) => write!(formatter, "{name} is back."),
            Self::Away(name) => write!(formatter, "{name} is away. A bot holds the seat."),
            Self::Dropped(name) => write!(formatter, "{name} lost the connection. A bot holds the seat."),
            Self::Left(name) => write!(formatter, "{name} left."),
            Self::NewHost(name) => write!(formatter, "{name} is now the host."),
            Self::Watching(name) => write!(formatter, "{name} is watching."),
            Self::Incompatible(difference) => {
                write!(formatter, "Someone could not join: they have {difference}.")
            }
            Self::Repaired(names) => {
                write!(formatter, "The game of {names} went out of sync and was repaired.")
            }
        }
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
    In {
        host: PlayerId,
    },
    Leaving,
    Closed(Closed),
}
