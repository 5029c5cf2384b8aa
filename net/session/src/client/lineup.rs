//! Who is in an epoch, as far as reports and replays care.

use antics_room::{Charter, EpochId, Presence, clean_name, tell_apart};
use antics_sim::{Occupant, SEATS, State, World};
use serde::{Deserialize, Serialize};

use super::lineage::Lineage;

const BOT_NAMES: [&str; SEATS] = ["Acorn", "Bramble", "Clover", "Dewdrop", "Ember", "Fern", "Grit", "Husk"];

/// It travels in the watchers' stream, which runs behind the charter.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Lineup {
    pub epoch: EpochId,
    pub level: u64,
    pub input_delay: u8,
    pub names: [String; SEATS],
    /// Ends with this epoch.
    pub lineage: Lineage,
}

impl Lineup {
    pub fn of(charter: &Charter, lineage: Lineage) -> Self {
        Self {
            epoch: charter.epoch.id,
            level: charter.level,
            input_delay: charter.epoch.input_delay,
            names: seat_names(charter),
            lineage,
        }
    }

    /// As received from a peer.
    pub fn cleaned(self) -> Self {
        // A namesake's number may take a name past the limit of one that is typed.
        let clean = |name: String| match name.rsplit_once(" (") {
            Some((typed, mark)) => format!("{} ({}", clean_name(typed), clean_name(mark)),
            None => clean_name(&name),
        };
        Self { names: self.names.map(clean), lineage: self.lineage.bounded(), ..self }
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
