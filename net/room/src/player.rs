//! One peer's place in a room: its seats, and whether it is there to play them.

use serde::{Deserialize, Serialize};

use crate::identity::Key;
use crate::{LocalPlayer, PlayerId};

/// A peer with seats in the room. Several people at one machine are one player with several seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The same after a restart or a reload.
    pub id: PlayerId,
    /// As typed, and cleaned. Two players may have the same.
    pub name: String,
    /// Whether their own input drives their seats.
    pub presence: Presence,
    pub(crate) seats: Vec<usize>,
    /// Who sits in each of those.
    pub(crate) locals: Vec<LocalPlayer>,
    pub(crate) key: Key,
    /// The epoch of their latest admission. The lowest has been here longest.
    pub(crate) since: u32,
    pub(crate) stand_in: Option<StandIn>,
    pub(crate) desyncs: DesyncRun,
    /// The host has given up this absent player's seats, and the next epoch clears them.
    pub(crate) is_freed: bool,
}

/// Seats, each with who sits in it.
pub(crate) type Seating = Vec<(usize, LocalPlayer)>;

impl Player {
    pub(crate) fn new(id: PlayerId, name: String, key: Key, seating: Seating, since: u32) -> Self {
        let (seats, locals) = seating.into_iter().unzip();
        Self {
            id,
            name,
            presence: Presence::Present,
            seats,
            locals,
            key,
            since,
            stand_in: None,
            desyncs: DesyncRun::default(),
            is_freed: false,
        }
    }

    /// At least one, in the order of the people at that machine.
    pub fn seats(&self) -> &[usize] {
        &self.seats
    }

    /// Each of those seats, and who sits in it.
    pub fn seated(&self) -> impl Iterator<Item = (usize, &LocalPlayer)> {
        self.seats.iter().copied().zip(&self.locals)
    }

    /// Who at that machine sits in a seat.
    pub fn local_in(&self, seat: usize) -> Option<&LocalPlayer> {
        self.seated().find(|&(held, _)| held == seat).map(|(_, local)| local)
    }

    /// The seat of whoever there has this [index](LocalPlayer::index).
    pub fn seat_of(&self, index: usize) -> Option<usize> {
        self.seated().find(|(_, local)| local.index == index).map(|(seat, _)| seat)
    }

    /// What whoever sits in one of the seats is called.
    pub fn name_in(&self, seat: usize) -> &str {
        let own = self.local_in(seat).map(|local| &local.name).filter(|name| !name.is_empty());
        own.unwrap_or(&self.name)
    }

    pub(crate) fn seating(&self) -> Seating {
        self.seated().map(|(seat, local)| (seat, local.clone())).collect()
    }

    pub(crate) fn set_seating(&mut self, seating: Seating) {
        (self.seats, self.locals) = seating.into_iter().unzip();
    }

    /// Why a bot plays for them, while they are [`Presence::Away`].
    pub fn stand_in(&self) -> Option<StandIn> {
        self.stand_in
    }

    /// Whether they are in the room now, playing or not.
    pub fn is_member(&self) -> bool {
        matches!(self.presence, Presence::Present | Presence::Away)
    }
}

/// Unless a player is present, a bot holds their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// Playing.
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
    /// Their machine keeps freezing.
    SlowComputer,
    /// Their datagrams keep failing to reach the others.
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
