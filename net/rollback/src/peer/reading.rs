//! What can be read of a peer.

use std::sync::Arc;

use antics_link::Impairment;
use antics_room::{Closed, Membership, PlayerId, Room};

use super::{Attachment, MatchStats, Meters, Peer, lineup};
use crate::{Game, Timeline};

impl<G: Game> Peer<G> {
    /// Who is here, and where this peer stands.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// The room's level, once it has arrived and been loaded.
    pub fn world(&self) -> Option<&Arc<G::World>> {
        self.levels.loaded.as_ref().map(|level| &level.world)
    }

    /// `None` outside a match.
    pub fn timeline(&self) -> Option<&Timeline<G>> {
        self.game.simulation.timeline()
    }

    /// Whether this peer's own input is driving the match now.
    pub fn is_playing(&self) -> bool {
        self.game.simulation.is_playing()
    }

    /// While the signalling server is down, play goes on and nobody new can join.
    pub fn is_server_up(&self) -> bool {
        self.is_server_up
    }

    /// Whether packets to this player go through the signalling server.
    pub fn is_relayed(&self, player: PlayerId) -> bool {
        self.room.connection_of(player).is_some_and(|peer| self.transport.is_relayed(peer))
    }

    /// What to call each seat now.
    pub fn seat_names(&self) -> Vec<String> {
        self.room.state().map_or_else(|| vec![String::new(); G::SEATS], lineup::seat_names::<G>)
    }

    /// By seat, the attachments that this peer holds.
    pub fn attachments(&self) -> Vec<Option<Attachment>> {
        (0..G::SEATS).map(|seat| self.attachments.of_seat(&self.room, seat).cloned()).collect()
    }

    /// What another player last [showed](Peer::set_presence) in this lobby. It comes from a peer, so check it.
    pub fn presence_of(&self, player: PlayerId) -> Option<&Arc<[u8]>> {
        self.presences.of(player)
    }

    /// Running totals, for a network panel.
    pub fn meters(&self) -> Meters {
        self.game.keeper.meters
    }

    /// What is being added to what this peer sends.
    pub fn impairment(&self) -> Impairment {
        self.transport.impairment()
    }

    /// For a report.
    pub fn stats(&self) -> &MatchStats<G> {
        &self.game.keeper.stats
    }

    /// Why the room closed, once the last packets have had time to leave.
    pub fn finished(&self) -> Option<Closed> {
        match self.room.membership() {
            Membership::Closed(reason) if self.now >= self.busy_until => Some(reason),
            _ => None,
        }
    }
}
