//! What a group agrees on. The coordinator writes it and every member holds it, so any can take over.

use serde::{Deserialize, Serialize};

use crate::identity::Key;
use crate::text::{clean_name, tell_apart};
use crate::{MAX_INPUT_DELAY, MAX_SPECTATORS, PlayerId, Reason, SEATS};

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
    /// Still a member, but only watching. [`Player::stand_in`] says why.
    Away,
    /// Vanished or set aside. The seat is kept for them.
    Dropped,
    /// Said goodbye. The seat is kept until a newcomer needs it.
    Left,
}

/// Why a bot plays for someone who is still in the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StandIn {
    /// A hidden tab, or nobody at the keys.
    Away,
    SlowComputer,
    UnsteadyConnection,
    /// Their game has gone out of sync again and again in this match.
    OutOfSync,
}

/// Repairs that one player needed in quick succession.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DesyncRun {
    count: u8,
    latest_tick: u32,
}

impl DesyncRun {
    const LIMIT: u8 = 3;
    /// A minute in sync ends the run.
    const FORGIVEN_AFTER_TICKS: u32 = 3600;

    pub fn add(&mut self, tick: u32) {
        let is_forgiven = tick.saturating_sub(self.latest_tick) > Self::FORGIVEN_AFTER_TICKS;
        self.count = if is_forgiven { 1 } else { self.count.saturating_add(1) };
        self.latest_tick = tick;
    }

    pub fn is_hopeless(self) -> bool {
        self.count >= Self::LIMIT
    }
}

/// Someone whom the host has kicked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Kicked {
    pub key: Key,
    pub id: PlayerId,
    pub name: String,
}

/// Whom a room keeps out, for its owner to store until they [open it again](crate::Room::reopen_if_empty).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kicks(pub(crate) Vec<Kicked>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub presence: Presence,
    pub(crate) key: Key,
    /// The epoch of their latest admission. The lowest has been here longest.
    pub(crate) since: u32,
    pub(crate) stand_in: Option<StandIn>,
    pub(crate) desyncs: DesyncRun,
    /// The host has given up this absent player's seat, and the next epoch clears it.
    pub(crate) is_freed: bool,
}

impl Player {
    pub(crate) fn new(id: PlayerId, name: String, key: Key, since: u32) -> Self {
        let desyncs = DesyncRun::default();
        Self { id, name, presence: Presence::Present, key, since, stand_in: None, desyncs, is_freed: false }
    }

    /// Why a bot plays for them, while they are [`Presence::Away`].
    pub fn stand_in(&self) -> Option<StandIn> {
        self.stand_in
    }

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
    pub(crate) kicked: Vec<Kicked>,
    /// Whoever opened the room, or was handed it.
    pub(crate) owner: Key,
    /// The owner said goodbye, so nobody waits for them.
    pub(crate) has_owner_left: bool,
    /// Who was handed the controls while the owner was gone.
    pub(crate) deputy: Option<Key>,
    /// Who is ready for the next match. Here, a vote outlasts its voter's reload.
    pub(crate) votes: Vec<Key>,
    pub(crate) reason: Reason,
}

impl Charter {
    pub(crate) fn found(owner: Player, settings: MatchSettings, level: u64) -> Self {
        let (id, key) = (EpochId { number: 0, coordinator: owner.id }, owner.key);
        let mut seats: [Option<Player>; SEATS] = Default::default();
        seats[0] = Some(owner);
        Self {
            epoch: Epoch { id, matches: 0, in_match: false, seed: 0, input_delay: 1, bots: [false; SEATS] },
            settings,
            seats,
            spectators: Vec::new(),
            level,
            known: vec![key],
            kicked: Vec::new(),
            owner: key,
            has_owner_left: false,
            deputy: None,
            votes: Vec::new(),
            reason: Reason::Lobby,
        }
    }

    /// Who has the host's controls: the owner whenever they are here, whoever coordinates.
    pub fn host(&self) -> PlayerId {
        let host = self.member_with(self.owner).or_else(|| self.member_with(self.deputy?));
        host.map_or(self.epoch.id.coordinator, |member| member.id)
    }

    /// Whom the host has kicked and may let back, with their names.
    pub fn kicked(&self) -> impl Iterator<Item = (PlayerId, &str)> {
        self.kicked.iter().map(|kicked| (kicked.id, kicked.name.as_str()))
    }

    pub fn kicks(&self) -> Kicks {
        Kicks(self.kicked.clone())
    }

    /// A seated player's name, with a number if an earlier seat has the same.
    pub(crate) fn distinct_name(&self, id: PlayerId) -> Option<String> {
        let mut names = Vec::new();
        for player in self.seats[..=self.seat_of(id)?].iter().flatten() {
            names.push(tell_apart(&player.name, &names));
        }
        names.pop()
    }

    /// Why this epoch began.
    pub fn reason(&self) -> Reason {
        self.reason
    }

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

    pub(crate) fn member_with(&self, key: Key) -> Option<&Player> {
        self.members().find(|member| member.key == key)
    }

    pub(crate) fn is_playing(&self, id: PlayerId) -> bool {
        self.player(id).is_some_and(|player| player.presence == Presence::Present)
    }

    pub(crate) fn knows(&self, key: &Key) -> bool {
        self.known.contains(key) || self.seats.iter().flatten().any(|player| player.key == *key)
    }

    pub(crate) fn has_kicked(&self, key: &Key) -> bool {
        self.kicked.iter().any(|kicked| kicked.key == *key)
    }

    /// Their own seat, else an empty one, a bot's, that of someone who left, or an abandoned one.
    pub(crate) fn seat_for(&self, id: PlayerId, is_abandoned: impl Fn(PlayerId) -> bool) -> Option<usize> {
        let cost = |seat: usize| match &self.seats[seat] {
            None => Some(u8::from(self.epoch.in_match && self.epoch.bots[seat])),
            Some(player) if player.presence == Presence::Left => Some(2),
            Some(player) => (player.presence == Presence::Dropped && is_abandoned(player.id)).then_some(3),
        };
        let free = || (0..SEATS).filter_map(|seat| Some((cost(seat)?, seat))).min().map(|(_, seat)| seat);
        self.seat_of(id).or_else(free)
    }

    /// A received charter, if it is within every limit.
    pub(crate) fn checked(mut self) -> Option<Self> {
        let is_first = |(seat, player): (usize, &Option<Player>)| {
            player.as_ref().is_none_or(|player| player.id.0 != 0 && self.seat_of(player.id) == Some(seat))
        };
        let is_sound = self.seats.iter().enumerate().all(is_first)
            && (1..=MAX_INPUT_DELAY).contains(&self.epoch.input_delay)
            && self.epoch.id.number.max(self.epoch.matches) < 1 << 30
            && self.spectators.len() <= MAX_SPECTATORS
            && self.known.len().max(self.kicked.len()).max(self.votes.len()) <= REMEMBERED_KEYS;
        if !is_sound {
            return None;
        }
        self.seats.iter_mut().flatten().for_each(|player| player.name = clean_name(&player.name));
        self.kicked.iter_mut().for_each(|kicked| kicked.name = clean_name(&kicked.name));
        Some(self)
    }
}

/// Adds it as the latest, and forgets the oldest past the limit.
pub(crate) fn remember<T: PartialEq>(list: &mut Vec<T>, item: T) {
    list.retain(|known| *known != item);
    if list.len() == REMEMBERED_KEYS {
        list.remove(0);
    }
    list.push(item);
}
