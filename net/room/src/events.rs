//! What the room tells the game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Closed, Desync, News, PlayerId};

/// What [`Room::poll`](crate::Room::poll) gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomEvent {
    /// Stop this epoch for good, and answer with [`Room::halted`](crate::Room::halted). It may come again.
    Halt(Reason),
    /// The room state has a new epoch. A match that is under way resumes from `snapshot`.
    Began {
        /// `None` in the lobby and at the start of a match.
        snapshot: Option<Vec<u8>>,
        /// The desync that the epoch puts right.
        repair: Option<Repair>,
    },
    /// Something to tell the player.
    News(News),
    /// A line of chat, this peer's own included.
    Chat {
        /// Who said it.
        from: PlayerId,
        /// Which of the people at that machine. There may be no such person.
        index: usize,
        /// Cleaned.
        text: String,
    },
    /// What another peer gave to [`Room::send_game`](crate::Room::send_game).
    Game {
        /// Who sent it.
        from: PlayerId,
        /// Not to be trusted.
        bytes: Vec<u8>,
    },
}

/// A desync that a new epoch puts right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repair {
    /// What went wrong.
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
    /// Two members' checksums differ.
    Desync,
    /// A match or a rematch starts.
    Start,
    /// The room has just opened, or the host has ended the match.
    Lobby,
    /// A member is leaving.
    Goodbye,
    /// The host has removed someone, or freed their seats.
    Kick,
    /// A member is silent, or two cannot reach each other.
    LostLink,
    /// A bot takes a member's seats, or gives them back.
    StandIn,
    /// Someone comes in.
    Join,
    /// Another member coordinates.
    NewCoordinator,
    /// A member has not taken the last epoch.
    OutOfStep,
    /// No tick has been confirmed for seconds.
    NoProgress,
    /// The ping or the host calls for another input delay.
    InputDelay,
    /// Someone at a member's machine has come or gone, or has lost or found their device.
    Seating,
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
            Self::Seating => "a change of players at one machine",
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
pub enum Membership {
    /// Not let in yet.
    Joining,
    /// The others go on without this peer until it can reach them all.
    SetAside {
        /// Their names.
        cannot_reach: Vec<String>,
    },
    /// A member or a spectator.
    In {
        /// Who has the host's controls. Who coordinates is in the epoch's id.
        host: PlayerId,
    },
    /// Saying goodbye.
    Leaving,
    /// Out, for good.
    Closed(Closed),
}
