//! Who is in an epoch, as far as reports and replays care.

use antics_room::{Charter, EpochId, PlayerId, Presence, clean_name, tell_apart};
use antics_sim::{Occupant, SEATS, State, World};
use serde::{Deserialize, Serialize};

const BOT_NAMES: [&str; SEATS] = ["Acorn", "Bramble", "Clover", "Dewdrop", "Ember", "Fern", "Grit", "Husk"];

/// It travels in the watchers' stream, which runs behind the charter.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Lineup {
    pub epoch: EpochId,
    pub level: u64,
    pub input_delay: u8,
    pub names: [String; SEATS],
    /// By seat: its holder, if they are out of the room.
    pub absent: [Option<PlayerId>; SEATS],
}

impl Lineup {
    pub fn of(charter: &Charter) -> Self {
        Self {
            epoch: charter.epoch.id,
            level: charter.level,
            input_delay: charter.epoch.input_delay,
            names: seat_names(charter),
            absent: charter
                .seats
                .each_ref()
                .map(|seat| seat.as_ref().filter(|player| !player.is_member()).map(|player| player.id)),
        }
    }

    /// As received from a peer.
    pub fn cleaned(self) -> Self {
        // A namesake's number may take a name past the limit of one that is typed.
        let clean = |name: String| match name.rsplit_once(" (") {
            Some((typed, mark)) => format!("{} ({}", clean_name(typed), clean_name(mark)),
            None => clean_name(&name),
        };
        Self { names: self.names.map(clean), ..self }
    }
}

/// What each seat is called: its owner, told apart from namesakes, or a bot.
pub(super) fn seat_names(charter: &Charter) -> [String; SEATS] {
    let mut names = Vec::new();
    for (seat, player) in charter.seats.iter().enumerate() {
        let name = player
            .as_ref()
            .map_or_else(|| format!("{} (bot)", BOT_NAMES[seat]), |player| player.name.clone());
        names.push(tell_apart(&name, &names));
    }
    names.try_into().unwrap_or_default()
}

pub(super) fn fill_seats(world: &World, charter: &Charter, state: &mut State) {
    for (seat, player) in charter.seats.iter().enumerate() {
        let (occupant, owner) = match player {
            Some(player) if player.presence == Presence::Present => (Occupant::Human, player.id.0),
            Some(player) => (Occupant::Bot, player.id.0),
            None if charter.epoch.bots[seat] => (Occupant::Bot, 0),
            None => (Occupant::Empty, 0),
        };
        state.seat(world, seat, occupant, owner);
    }
}
