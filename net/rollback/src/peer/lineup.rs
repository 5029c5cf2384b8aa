//! Who is in an epoch, as far as the game, reports and replays care.

use antics_room::{EpochId, Player, PlayerId, Presence, RoomState, clean_name, tell_apart};
use serde::{Deserialize, Serialize};

use super::lineage::Lineage;
use crate::{Game, Occupant, Seat};

/// It travels in the watchers' stream, which runs behind the room's state.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Lineup {
    pub epoch: EpochId,
    pub seed: u64,
    pub level: u64,
    pub input_delay: u8,
    pub roster: Vec<Seat>,
    pub names: Vec<String>,
    /// Ends with this epoch.
    pub lineage: Lineage,
}

impl Lineup {
    pub fn of<G: Game>(room: &RoomState, lineage: Lineage) -> Self {
        Self {
            epoch: room.epoch.id,
            seed: room.epoch.seed,
            level: room.level,
            input_delay: room.epoch.input_delay,
            roster: roster(room),
            names: seat_names::<G>(room),
            lineage,
        }
    }

    /// As received from a peer, if it has the game's number of seats.
    pub fn checked<G: Game>(self) -> Option<Self> {
        if self.roster.len() != G::SEATS || self.names.len() != G::SEATS {
            return None;
        }
        // A namesake's number may take a name past the limit of one that is typed.
        let clean = |name: &String| match name.rsplit_once(" (") {
            Some((typed, mark)) => format!("{} ({}", clean_name(typed), clean_name(mark)),
            None => clean_name(name),
        };
        Some(Self { names: self.names.iter().map(clean).collect(), lineage: self.lineage.bounded(), ..self })
    }

    /// By seat, who drives it with their own input.
    pub fn humans(&self) -> Vec<Option<PlayerId>> {
        self.roster
            .iter()
            .map(|seat| if seat.occupant == Occupant::Human { seat.owner } else { None })
            .collect()
    }
}

pub(crate) fn roster(room: &RoomState) -> Vec<Seat> {
    let describe = |seat| match room.holder_of(seat) {
        Some(player) if is_at_the_controls(player, seat) => Seat::new(Occupant::Human, Some(player.id)),
        Some(player) => Seat::new(Occupant::Bot, Some(player.id)),
        None if room.epoch.bots[seat] => Seat::new(Occupant::Bot, None),
        None => Seat::default(),
    };
    (0..room.seat_count()).map(describe).collect()
}

fn is_at_the_controls(player: &Player, seat: usize) -> bool {
    player.presence == Presence::Present && player.local_in(seat).is_some_and(|local| !local.lacks_device)
}

/// What each seat is called: its owner, told apart from namesakes, or a bot.
pub(super) fn seat_names<G: Game>(room: &RoomState) -> Vec<String> {
    let mut names = Vec::new();
    for seat in 0..G::SEATS {
        let name =
            room.holder_of(seat).map_or_else(|| G::bot_name(seat), |player| player.name_in(seat).into());
        names.push(tell_apart(&name, &names));
    }
    names
}
