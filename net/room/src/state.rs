//! What a group agrees on. The coordinator writes it and every member holds it, so any can take over.

use serde::{Deserialize, Serialize};

use crate::identity::Key;
use crate::local_player::are_sound;
use crate::text::{clean_name, tell_apart};
use crate::{
    LocalPlayer, MAX_GAME_SETTINGS_BYTES, MAX_INPUT_DELAY, MAX_SPECTATORS, Player, PlayerId, Presence,
    Reason, RoomSettings, SEATS,
};

/// How many past players, and how many kicks, a room remembers.
pub(crate) const REMEMBERED_KEYS: usize = 64;
/// Far from overflowing, and more than any room will reach.
const MAX_COUNT: u32 = 1 << 30;

/// Names an epoch. Two halves of a room may use the same number, but not the same coordinator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct EpochId {
    /// Counts from 0 as the room opens.
    pub number: u32,
    /// Who began it.
    pub coordinator: PlayerId,
}

/// A stretch of time with a fixed roster. In a match, it is one GGRS session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Epoch {
    /// Which one it is.
    pub id: EpochId,
    /// How many matches this room has started.
    pub matches: u32,
    /// False in the lobby.
    pub in_match: bool,
    /// Of the match. It also tells one match from another.
    pub seed: u64,
    /// In ticks.
    pub input_delay: u8,
    /// The seats without an owner that the host's bots fill.
    pub bots: [bool; SEATS],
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

/// Who is in a room, in which seats, and what they play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
    /// The present one.
    pub epoch: Epoch,
    /// The host's choices for the room.
    pub settings: RoomSettings,
    /// The host's choices for the game, encoded.
    pub game_settings: Vec<u8>,
    /// Everyone who holds a seat, present or not, in the order of their first seats.
    pub players: Vec<Player>,
    /// Those who only watch.
    pub spectators: Vec<PlayerId>,
    /// The fingerprint of the level's bytes.
    pub level: u64,
    pub(crate) seat_count: usize,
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

impl RoomState {
    pub(crate) fn found(owner: Player, seat_count: usize, level: u64) -> Self {
        let id = EpochId { number: 0, coordinator: owner.id };
        Self {
            epoch: Epoch { id, matches: 0, in_match: false, seed: 0, input_delay: 1, bots: [false; SEATS] },
            settings: RoomSettings::default(),
            game_settings: Vec::new(),
            spectators: Vec::new(),
            level,
            seat_count,
            known: vec![owner.key],
            kicked: Vec::new(),
            owner: owner.key,
            has_owner_left: false,
            deputy: None,
            votes: Vec::new(),
            reason: Reason::Lobby,
            players: vec![owner],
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

    /// The same, to be stored.
    pub fn kicks(&self) -> Kicks {
        Kicks(self.kicked.clone())
    }

    /// Why this epoch began.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// How many seats the game has.
    pub fn seat_count(&self) -> usize {
        self.seat_count
    }

    /// The players who are in the room now.
    pub fn members(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.is_member())
    }

    /// The members whose input drives this epoch.
    pub fn playing(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.presence == Presence::Present)
    }

    /// Someone who holds a seat, present or not.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    /// Whose seat it is. `None` for an empty one, and for one of the host's bots.
    pub fn holder_of(&self, seat: usize) -> Option<&Player> {
        self.players.iter().find(|player| player.seats.contains(&seat))
    }

    /// A player's first seat.
    pub fn seat_of(&self, id: PlayerId) -> Option<usize> {
        self.player(id)?.seats.first().copied()
    }

    /// The name on a player's first seat.
    pub(crate) fn distinct_name(&self, id: PlayerId) -> Option<String> {
        self.distinct_name_in(self.seat_of(id)?)
    }

    /// With a number, if an earlier seat has the same.
    pub(crate) fn distinct_name_in(&self, seat: usize) -> Option<String> {
        let mut names = Vec::new();
        for name in (0..=seat).filter_map(|seat| Some(self.holder_of(seat)?.name_in(seat))) {
            names.push(tell_apart(name, &names));
        }
        names.pop()
    }

    pub(crate) fn has_member(&self, id: PlayerId) -> bool {
        self.player(id).is_some_and(Player::is_member)
    }

    pub(crate) fn member_with(&self, key: Key) -> Option<&Player> {
        self.members().find(|member| member.key == key)
    }

    pub(crate) fn is_playing(&self, id: PlayerId) -> bool {
        self.playing().any(|player| player.id == id)
    }

    pub(crate) fn knows(&self, key: &Key) -> bool {
        self.known.contains(key) || self.players.iter().any(|player| player.key == *key)
    }

    pub(crate) fn has_kicked(&self, key: &Key) -> bool {
        self.kicked.iter().any(|kicked| kicked.key == *key)
    }

    /// Gives a player their seats, in place of any that they had. Whoever is left with none is forgotten.
    pub(crate) fn seat(&mut self, new: Player) {
        for player in &mut self.players {
            let mut seating = player.seating();
            seating.retain(|(seat, _)| !new.seats.contains(seat));
            player.set_seating(seating);
        }
        self.players.retain(|player| player.id != new.id && !player.seats.is_empty());
        for &seat in &new.seats {
            self.epoch.bots[seat] = false;
        }
        self.players.push(new);
        self.players.sort_by_key(|player| player.seats[0]);
    }

    /// A received state, if it is within every limit and for a game of this many seats.
    pub(crate) fn checked(mut self, seat_count: usize) -> Option<Self> {
        let is_epoch_sound = (1..=MAX_INPUT_DELAY).contains(&self.epoch.input_delay)
            && self.epoch.id.number.max(self.epoch.matches) < MAX_COUNT;
        let are_lists_short = self.spectators.len() <= MAX_SPECTATORS
            && self.game_settings.len() <= MAX_GAME_SETTINGS_BYTES
            && self.known.len().max(self.kicked.len()).max(self.votes.len()) <= REMEMBERED_KEYS;
        if !is_epoch_sound || !are_lists_short || self.seat_count != seat_count || !self.is_seating_sound() {
            return None;
        }
        for player in &mut self.players {
            player.name = clean_name(&player.name);
            player.locals.iter_mut().for_each(LocalPlayer::clean);
        }
        self.kicked.iter_mut().for_each(|kicked| kicked.name = clean_name(&kicked.name));
        Some(self)
    }

    /// No player is listed twice, and no seat is held twice or lies outside the game.
    fn is_seating_sound(&self) -> bool {
        let mut is_held = [false; SEATS];
        self.players.iter().enumerate().all(|(index, player)| {
            let is_new = player.id.0 != 0 && self.players[..index].iter().all(|other| other.id != player.id);
            let claim =
                |&seat: &usize| seat < self.seat_count && !std::mem::replace(&mut is_held[seat], true);
            let has_everyone = are_sound(&player.locals) && player.locals.len() == player.seats.len();
            is_new && has_everyone && player.seats.iter().all(claim)
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    fn is_accepted(seating: &[(u64, &[usize])]) -> bool {
        let player = |&(id, seats): &(u64, &[usize])| {
            Player::new(
                PlayerId(id),
                "Ada".into(),
                [0; 32],
                seats.iter().copied().zip((0..).map(LocalPlayer::new)).collect(),
                0,
            )
        };
        let mut state = RoomState::found(player(&(1, &[0])), 6, 0);
        state.players = seating.iter().map(player).collect();
        state.checked(6).is_some()
    }

    #[test]
    fn a_state_for_another_number_of_seats_is_refused() {
        let state = RoomState::found(
            Player::new(PlayerId(1), "Ada".into(), [0; 32], vec![(0, LocalPlayer::new(0))], 0),
            8,
            0,
        );
        assert!(state.clone().checked(8).is_some() && state.checked(2).is_none());
    }

    #[test]
    fn impossible_seating_is_refused() {
        assert!(is_accepted(&[(1, &[0, 2, 3, 5]), (2, &[1])]));
        let impossible: [&[(u64, &[usize])]; 6] = [
            &[(1, &[0]), (1, &[1])],
            &[(1, &[0]), (2, &[0])],
            &[(1, &[6])],
            &[(1, &[])],
            &[(1, &[0, 1, 2, 3, 4])],
            &[(0, &[0])],
        ];
        assert_eq!(impossible.map(is_accepted), [false; 6]);
    }
}
