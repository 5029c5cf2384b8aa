//! What other peers say. None of it is trusted: a message out of place or over a limit is dropped.

use super::Room;
use crate::message::{Begin, Message};
use crate::peers::Arrival;
use crate::text::clean_chat;
use crate::view::View;
use crate::{Closed, Millis, News, Notice, Order, PeerId, PlayerId, RoomEvent, RoomState, SEATS};

impl Room {
    /// A connection has opened between `local`, which is this peer, and `remote`.
    pub fn handle_connected(&mut self, now: Millis, local: PeerId, remote: PeerId) {
        self.set_time(now);
        self.peers.connect(local, remote, self.state().is_some());
    }

    /// A connection has closed. Silence has the same effect, two seconds later.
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
        if self.participant.is_closed() {
            return;
        }
        match self.peers.receive(now, from, packet, self.participant.state()) {
            Some(Arrival::Message(sender, message)) => self.receive(sender, message),
            Some(Arrival::Incompatible { difference, .. }) if self.state().is_some() => {
                self.participant.tell(News::Notice(Notice::Incompatible(difference)));
            }
            Some(Arrival::Incompatible { difference, is_settled: true }) => {
                self.close(Closed::Incompatible(difference))
            }
            Some(Arrival::Replaced) => self.close(Closed::Replaced),
            Some(Arrival::Incompatible { .. }) | None => {}
        }
    }

    fn receive(&mut self, from: PlayerId, message: Message) {
        let is_followed = self.status.follows == Some(from);
        let is_in_room = self.view().is_in_room(from);
        let Some(peer) = self.peers.get_mut(from) else { return };
        match message {
            Message::Halt(halt) => peer.halt = Some(halt),
            Message::Report(mut report) => {
                report.room = report.room.and_then(|state| self.checked(state));
                self.coordinator.receive_report(from, *report);
            }
            Message::Begin(begin) => self.receive_begin(from, *begin),
            Message::Amend(state) => self.receive_amendment(from, *state),
            Message::Order(order) => self.receive_order(from, order),
            Message::ChooseLevel(level) => self.receive_level_choice(from, level),
            Message::WantLevel(level) => self.send_level_inline(from, level),
            Message::Level(bytes) if is_followed || is_in_room => drop(self.keep_level(bytes)),
            Message::Refused(
                reason @ (Closed::Full | Closed::NoSpaceToWatch | Closed::Locked | Closed::Kicked),
            ) if is_followed => {
                self.close(reason);
            }
            Message::TooFewSeats(free) if is_followed => {
                self.seats_at_refusal = Some(free.into());
                self.close(Closed::Full);
            }
            Message::Chat(index, typed) if is_in_room && peer.chat.allows(self.now) => {
                let line = clean_chat(&typed).map(|text| RoomEvent::Chat { from, index: index.into(), text });
                self.participant.events.extend(line);
            }
            Message::Game(bytes) if is_in_room => {
                self.participant.events.push_back(RoomEvent::Game { from, bytes });
            }
            _ => {}
        }
    }

    fn receive_begin(&mut self, from: PlayerId, begin: Begin) {
        let Some(room) = self.checked(begin.room) else { return };
        let begin = Begin { room, ..begin };
        let has_level = !begin.room.epoch.in_match || self.levels.get(begin.room.level).is_some();
        let is_repair_sound = begin.repair.as_ref().is_none_or(|repair| repair.desync.odd.len() <= SEATS);
        let is_usable = begin.room.has_member(self.me()) && has_level && is_repair_sound;
        if !is_usable || !self.participant.expects(&self.peers, from, &begin) {
            return;
        }
        if let Some(coordinator) = self.peers.get_mut(from) {
            coordinator.halt = None;
            // Its status follows. Until then it would seem not to count a newcomer, who would yield to it again.
            coordinator.status.members = begin.room.members().map(|member| member.id).collect();
        }
        self.begin(begin);
    }

    fn receive_amendment(&mut self, from: PlayerId, state: RoomState) {
        let Some(state) = self.checked(state) else { return };
        if !self.is_spectator() && self.participant.accepts_amendment(self.me(), from, &state) {
            self.participant.adopt(&self.peers, state);
        } else if self.is_spectator() && self.status.follows == Some(from) {
            self.participant.watch(&self.peers, state);
        }
        self.refresh();
    }

    fn checked(&self, state: RoomState) -> Option<RoomState> {
        state.checked(self.peers.game().seats)
    }

    pub(super) fn receive_order(&mut self, from: PlayerId, order: Order) {
        let Some(state) = self.state_at_the_disposal_of(from) else { return };
        let view = View::new(self.now, &self.status, &self.peers, Some(&state));
        let amended = self.coordinator.obey(&view, &state, order);
        self.amend(amended);
    }

    pub(super) fn receive_level_choice(&mut self, from: PlayerId, level: u64) {
        if let Some(state) = self.state_at_the_disposal_of(from).filter(|state| !state.epoch.in_match) {
            self.amend(RoomState { level, ..state });
        }
    }

    /// The state to amend, if this peer coordinates and `sender` is the host.
    fn state_at_the_disposal_of(&self, sender: PlayerId) -> Option<RoomState> {
        self.state().filter(|state| self.is_coordinating() && state.host() == sender).cloned()
    }
}
