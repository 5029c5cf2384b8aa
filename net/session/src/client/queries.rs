//! What the application can ask of a [`Client`].

use std::sync::Arc;

use antics_content::Level;
use antics_room::{Closed, PlayerId, Room, Standing};
use antics_sim::{SEATS, World};

use super::{Client, ClientEvent, FullReport, InjectedDesync, Meters, Report, lineup};
use crate::{Impairment, Timeline};

impl Client {
    pub fn poll_event(&mut self) -> Option<ClientEvent> {
        // The replay first, so that a desync's report finds its file complete.
        self.game.recording.poll().or_else(|| self.events.pop_front())
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn room_mut(&mut self) -> &mut Room {
        &mut self.room
    }

    /// The room's level, once it has arrived.
    pub fn level(&self) -> Option<(&Arc<Level>, &Arc<World>)> {
        self.levels.venue.as_ref().map(|venue| (&venue.level, &venue.world))
    }

    /// `None` outside a match.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.game.simulation.timeline()
    }

    /// Whether this peer's own input is driving the match now.
    pub fn is_playing(&self) -> bool {
        self.game.simulation.is_playing()
    }

    pub fn is_server_up(&self) -> bool {
        self.is_server_up
    }

    pub fn is_relayed(&self, player: PlayerId) -> bool {
        self.room.connection_of(player).is_some_and(|peer| self.transport.is_relayed(peer))
    }

    pub fn impairment_mut(&mut self) -> &mut Impairment {
        self.transport.impairment_mut()
    }

    pub fn meters(&self) -> Meters {
        self.game.stats.meters
    }

    /// What to call each seat now.
    pub fn seat_names(&self) -> [String; SEATS] {
        self.room.charter().map(lineup::seat_names).unwrap_or_default()
    }

    pub fn report(&self) -> Report {
        self.full_report().report
    }

    /// The report, with the traffic of every channel.
    pub fn full_report(&self) -> FullReport {
        self.game.stats.report(self.room.me())
    }

    /// Writes out what is buffered, so that the replay so far is complete.
    pub fn flush_replay(&mut self) {
        self.game.recording.flush();
    }

    /// For testing. It takes effect with the next epoch.
    #[doc(hidden)]
    pub fn inject_desync(&mut self, fault: InjectedDesync) {
        self.game.simulation.injected = Some(fault);
    }

    /// Why the room closed, once the last packets have had time to leave.
    pub fn finished(&self) -> Option<Closed> {
        match self.room.standing() {
            Standing::Closed(reason) if self.now >= self.busy_until => Some(reason),
            _ => None,
        }
    }
}
