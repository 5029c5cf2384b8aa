//! The messages of a match, which travel inside the room's.

use antics_room::{EpochId, PlayerId, Room};
use serde::{Deserialize, Serialize};

use super::lineup::Lineup;

#[derive(Serialize, Deserialize)]
pub(super) enum MatchMessage {
    Subscribe(Subscription),
    Batch(Batch),
    /// The sender's state at the first bad tick of a desync.
    Evidence {
        tick: u32,
        state: Vec<u8>,
    },
    /// In the lobby.
    Presence(Vec<u8>),
}

impl MatchMessage {
    pub fn send(&self, room: &mut Room, to: PlayerId) {
        room.send_game(to, crate::encoding::encode(self));
    }
}

/// A watcher's request for the match. It replaces any earlier one.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Subscription {
    pub number: u32,
    /// The feeder waits until it has reached this epoch itself.
    pub epoch: u32,
    /// Where to go on from, if the watcher has a state.
    pub after: Option<Position>,
}

/// A place in the match. The checksum alone is none, because a tick or an epoch may leave the state as it was.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Position {
    pub epoch: EpochId,
    pub tick: u32,
    pub checksum: u64,
}

/// Consecutive entries of the match. Checksums chain each batch to the one before.
#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    pub subscription: u32,
    /// `None` if it starts afresh, with an opening.
    pub after: Option<Position>,
    pub entries: Vec<FeedEntry>,
    /// Of the state that the entries lead to.
    pub checksum: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum FeedEntry {
    Opening(Box<Opening>),
    /// Every seat's input.
    Tick(Vec<u8>),
}

/// A state that the ticks before need not lead to: the start of an epoch.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Opening {
    pub lineup: Lineup,
    pub tick: u32,
    pub state: Vec<u8>,
}
