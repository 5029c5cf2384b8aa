//! A player's identity in one room, kept so that a restart, a reload or a new tab gets the same seat.

use antics_room::{Closed, Identity, Kicks, Membership, Room, RoomCode};
use serde::{Deserialize, Serialize};

use super::platform::seats::Slot;

const FORMER_NAMES_KEPT: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ticket {
    format: u32,
    name: String,
    pub identity: Identity,
    /// What the player was called in earlier runs, and at the start of this one.
    #[serde(default)]
    former_names: Vec<String>,
    /// They own the room, and did not say goodbye.
    #[serde(default)]
    pub is_owner: bool,
    /// Of the room that they own.
    #[serde(default)]
    kicks: Kicks,
    #[serde(default)]
    pub was_kicked: bool,
    /// The indices of the people at this machine, unless they said goodbye.
    #[serde(default)]
    local_players: Vec<usize>,
}

impl Ticket {
    pub fn new(name: &str, identity: Identity) -> Self {
        Self {
            format: 1,
            name: name.into(),
            identity,
            former_names: Vec::new(),
            is_owner: false,
            kicks: Kicks::default(),
            was_kicked: false,
            local_players: Vec::new(),
        }
    }

    /// Natively, one computer's players are told apart by name. A kick holds under any new name,
    /// but does not fall on someone who has a ticket of their own.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn fit(&self, name: &str) -> Option<u8> {
        if self.name == name {
            Some(2)
        } else if self.former_names.iter().any(|former| former == name) {
            Some(1)
        } else {
            self.was_kicked.then_some(0)
        }
    }
}

/// A ticket in use. Nothing else on this computer gets it meanwhile, so a second window is a second player.
pub(crate) struct SeatTicket {
    ticket: Ticket,
    is_new: bool,
    slot: Slot,
}

impl SeatTicket {
    pub fn claim(game: &str, code: RoomCode, name: &str) -> Self {
        let (mut slot, stored) = Slot::claim(game, code, name);
        let is_new = stored.is_none();
        let mut ticket = stored.unwrap_or_else(|| Ticket::new(name, Identity::random()));
        ticket.former_names.retain(|former| former != name);
        ticket.former_names.truncate(FORMER_NAMES_KEPT - 1);
        ticket.former_names.insert(0, name.into());
        slot.save(&ticket);
        Self { ticket, is_new, slot }
    }

    pub fn identity(&self) -> &Identity {
        &self.ticket.identity
    }

    /// This player has not been in this room before.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn is_owner(&self) -> bool {
        self.ticket.is_owner
    }

    pub fn kicks(&self) -> Kicks {
        self.ticket.kicks.clone()
    }

    pub fn local_players(&self) -> &[usize] {
        &self.ticket.local_players
    }

    pub fn was_kicked(&self) -> bool {
        self.ticket.was_kicked
    }

    /// Keeps up with the room, which may also have made the player draw another id.
    pub fn keep(&mut self, room: &Room) {
        let mut ticket = Ticket {
            name: room.name_of(room.me()),
            identity: room.identity().clone(),
            ..self.ticket.clone()
        };
        match room.membership() {
            Membership::In { .. } => {
                ticket.is_owner = room.is_owner();
                ticket.was_kicked = false;
            }
            Membership::Closed(Closed::Kicked) => {
                ticket.is_owner = false;
                ticket.was_kicked = true;
            }
            Membership::Leaving | Membership::Closed(Closed::Left) => ticket.is_owner = false,
            _ => {}
        }
        match room.membership() {
            Membership::In { .. } => {
                ticket.local_players = room.local_players().iter().map(|local| local.index).collect();
            }
            Membership::Leaving | Membership::Closed(Closed::Left | Closed::Full) => {
                ticket.local_players.clear()
            }
            _ => {}
        }
        if let Some(state) = room.state().filter(|_| ticket.is_owner) {
            ticket.kicks = state.kicks();
        }
        let essence = |ticket: &Ticket| (ticket.identity.id(), ticket.is_owner, ticket.was_kicked);
        if essence(&ticket) != essence(&self.ticket)
            || ticket.name != self.ticket.name
            || ticket.kicks != self.ticket.kicks
            || ticket.local_players != self.ticket.local_players
        {
            self.ticket = ticket;
            self.slot.save(&self.ticket);
        }
        self.slot.hold();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_opens_whole() {
        let ticket: Ticket =
            serde_json::from_str(include_str!("../../../../tests/fixtures/seat-v1.json")).unwrap();
        assert_eq!(
            (ticket.identity.id().0, ticket.fit("Žofie"), ticket.fit("Bo")),
            (0x4adc_3c85_2e5d_b7e8, Some(2), None)
        );
    }
}
