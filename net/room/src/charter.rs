//! What a group agrees on. The coordinator writes it and every member holds it, so any can take over.

use serde::{Deserialize, Serialize};

use crate::identity::Key;
use crate::text::clean_name;
use crate::{MAX_INPUT_DELAY, MAX_SPECTATORS, PlayerId, SEATS};

/// How many past players, and how many kicks, a room remembers.
pub(crate) const REMEMBERED_KEYS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EpochId {
    pub number: u32,
    pub coordinator: PlayerId,
}

/// A stretch of time with a fixed roster. In a match, it is one GGRS session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Epoch {
    pub id: EpochId,
    /// How many matches this room has started.
    pub matches: u32,
    pub in_match: bool,
    pub seed: u64,
    pub input_delay: u8,
    /// The seats without an owner that the host's bots fill.
    pub bots: [bool; SEATS],
}

/// What the host chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSettings {
    pub free_roam: bool,
    pub sliding: bool,
    pub bots: u8,
    /// Start the first match once this many are ready, instead of when everyone is.
    pub start_at: Option<u8>,
    /// `None` chooses it from the ping.
    pub input_delay: Option<u8>,
    pub locked: bool,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self { free_roam: false, sliding: true, bots: 0, start_at: None, input_delay: None, locked: false }
    }
}

/// Unless a player is present, a bot holds their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Present,
    /// Still a member, but not simulating: a hidden tab.
    Away,
    /// Vanished or set aside. The seat is kept for them.
    Dropped,
    /// Said goodbye. The seat is kept until a newcomer needs it.
    Left,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub presence: Presence,
    pub(crate) key: Key,
    /// The epoch of their latest admission. The lowest has been here longest.
    pub(crate) since: u32,
}

impl Player {
    pub fn is_member(&self) -> bool {
        matches!(self.presence, Presence::Present | Presence::Away)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charter {
    pub epoch: Epoch,
    pub settings: MatchSettings,
    pub seats: [Option<Player>; SEATS],
    pub spectators: Vec<PlayerId>,
    /// The fingerprint of the level's bytes.
    pub level: u64,
    /// Everyone ever admitted. Only they can speak for another part of this room.
    pub(crate) known: Vec<Key>,
    pub(crate) kicked: Vec<Key>,
}

impl Charter {
    pub fn members(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().flatten().filter(|player| player.is_member())
    }

    /// The seats and ids of those whose input drives this epoch, in the order of GGRS's handles.
    pub fn players(&self) -> impl Iterator<Item = (usize, PlayerId)> {
        let seated =
            self.seats.iter().enumerate().filter_map(|(seat, player)| Some((seat, player.as_ref()?)));
        seated
            .filter(|(_, player)| player.presence == Presence::Present)
            .map(|(seat, player)| (seat, player.id))
    }

    pub fn seat_of(&self, id: PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(|player| player.id == id))
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.seats.iter().flatten().find(|player| player.id == id)
    }

    pub(crate) fn has_member(&self, id: PlayerId) -> bool {
        self.player(id).is_some_and(Player::is_member)
    }

    /// Their own seat, else an empty one, else a bot's, else that of someone who left.
    pub(crate) fn seat_for(&self, id: PlayerId) -> Option<usize> {
        let cost = |seat: usize| match &self.seats[seat] {
            None => Some(u8::from(self.epoch.in_match && self.epoch.bots[seat])),
            Some(player) => (player.presence == Presence::Left).then_some(2),
        };
        let free = || (0..SEATS).filter_map(|seat| Some((cost(seat)?, seat))).min().map(|(_, seat)| seat);
        self.seat_of(id).or_else(free)
    }

    /// A received charter, if it is within every limit.
    pub(crate) fn checked(mut self) -> Option<Self> {
        self.seats.iter_mut().flatten().for_each(|player| player.name = clean_name(&player.name));
        let is_first = |(seat, player): (usize, &Option<Player>)| {
            player.as_ref().is_none_or(|player| player.id.0 != 0 && self.seat_of(player.id) == Some(seat))
        };
        let is_sound = self.seats.iter().enumerate().all(is_first)
            && (1..=MAX_INPUT_DELAY).contains(&self.epoch.input_delay)
            && self.epoch.id.number.max(self.epoch.matches) < 1 << 30
            && self.spectators.len() <= MAX_SPECTATORS
            && self.known.len().max(self.kicked.len()) <= REMEMBERED_KEYS;
        is_sound.then_some(self)
    }
}

pub(crate) fn remember(keys: &mut Vec<Key>, key: Key) {
    keys.retain(|known| *known != key);
    if keys.len() == REMEMBERED_KEYS {
        keys.remove(0);
    }
    keys.push(key);
}
