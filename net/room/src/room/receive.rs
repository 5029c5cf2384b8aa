//! What other peers say. None of it is trusted: a message out of place or over a limit is dropped.

use super::Room;
use crate::message::Message;
use crate::peers::Arrival;
use crate::role::Role;
use crate::text::clean_chat;
use crate::{Closed, Millis, News, Notice, PeerId, PlayerId, RoomEvent};

impl Room {
    /// A connection has opened between `local`, which is this peer, and `remote`.
    pub fn handle_connected(&mut self, now: Millis, local: PeerId, remote: PeerId) {
        self.set_time(now);
        self.peers.connect(local, remote, self.charter.is_some());
    }

    pub fn handle_disconnected(&mut self, now: Millis, remote: PeerId) {
        self.set_time(now);
        self.peers.disconnect(remote);
    }

    /// A datagram of the game counts as a heartbeat. Returns who sent it.
    ///
    /// During a match, members judge each other by the gaps between these. So each should send
    /// every other member one at least every 50 ms, even with nothing to say.
    pub fn handle_datagram(&mut self, now: Millis, from: PeerId) -> Option<PlayerId> {
        self.set_time(now);
        let id = self.peers.hear(now, from)?;
        self.peers.get_mut(id)?.steadiness.note(now);
        Some(id)
    }

    /// A packet from the reliable channel.
    pub fn handle_packet(&mut self, now: Millis, from: PeerId, packet: &[u8]) {
        self.set_time(now);
        if matches!(self.role, Role::Closed(_)) {
            return;
        }
        match self.peers.receive(now, from, packet, self.charter.as_ref()) {
            Some(Arrival::Message(sender, message)) => self.receive(sender, message),
            Some(Arrival::Incompatible { difference, .. }) if self.charter.is_some() => {
                self.events.push_back(RoomEvent::News(News::Notice(Notice::Incompatible(difference))));
            }
            Some(Arrival::Incompatible { difference, is_settled: true }) => {
                self.close(Closed::Incompatible(difference))
            }
            Some(Arrival::Replaced) => self.close(Closed::Replaced),
            Some(Arrival::Incompatible { .. }) | None => {}
        }
    }

    fn receive(&mut self, from: PlayerId, message: Message) {
        let (is_followed, is_in_room) = (self.status.follows == Some(from), self.view().is_in_room(from));
        let Some(peer) = self.peers.get_mut(from) else { return };
        match message {
            Message::Halt(halt) => peer.halt = Some(halt),
            Message::Report(report) => self.coordinator.receive_report(from, *report),
            Message::Begin(begin) => self.receive_begin(from, *begin),
            Message::Amend(charter) => self.receive_amendment(from, *charter),
            Message::Order(order) => self.obey(from, order),
            Message::WantLevel(level) => self.send_level_inline(from, level),
            Message::Level(bytes) if is_followed || is_in_room => drop(self.keep_level(bytes)),
            Message::Refused(
                reason @ (Closed::Full | Closed::NoSpaceToWatch | Closed::Locked | Closed::Kicked),
            ) if is_followed => {
                self.close(reason);
            }
            Message::Chat(typed) if is_in_room && peer.chat.allows(self.now) => {
                self.events.extend(clean_chat(&typed).map(|text| RoomEvent::Chat { from, text }));
            }
            Message::Game(bytes) if is_in_room => self.events.push_back(RoomEvent::Game { from, bytes }),
            _ => {}
        }
    }
}
