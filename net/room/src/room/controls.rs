//! What the player and the game ask of the room, and what they can read of it.

use std::sync::Arc;

use super::{Reopening, Room};
use crate::coordinator::apply_order;
use crate::message::Message;
use crate::role::Role;
use crate::text::clean_chat;
use crate::{
    Closed, ConfirmedSnapshot, Identity, Kicks, MAX_LOCAL_SEATS, Membership, Millis, Order, PeerId, PlayerId,
    RoomEvent, RoomState, Setup, clean_name,
};

/// How long a returning owner listens for the old room, if the server says that someone is in it.
const LISTENING_MS: Millis = 8000;

/// What the player does.
impl Room {
    /// Takes effect for everyone, in a match too.
    pub fn set_name(&mut self, typed: &str) {
        self.profile.name = clean_name(typed);
        self.refresh();
    }

    /// Ready for the next match, which may be a rematch.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.profile.ready_for = match self.state() {
            Some(state) if is_ready => state.epoch.matches + 1,
            _ => 0,
        };
    }

    /// An away player stays in the room and is not waited for. In a match, a bot holds their seats.
    pub fn set_away(&mut self, is_away: bool) {
        self.profile.is_away = is_away;
    }

    /// Returns false if the line was refused for coming too fast.
    pub fn chat(&mut self, typed: &str) -> bool {
        self.chat_as(0, typed)
    }

    /// Likewise, for the [`LocalPlayer`](crate::LocalPlayer) with this index.
    pub fn chat_as(&mut self, index: usize, typed: &str) -> bool {
        let Some(text) = clean_chat(typed) else { return true };
        if !self.profile.chat.allows(self.now) {
            return false;
        }
        for id in self.peers.ids() {
            if self.view().is_in_room(id) {
                self.peers.send(id, &Message::Chat(index as u8, text.clone()));
            }
        }
        self.participant.events.push_back(RoomEvent::Chat { from: self.me(), index, text });
        true
    }

    /// Says goodbye. Keep updating until the room closes, which takes two seconds at most.
    pub fn leave(&mut self) {
        self.participant.role.leave(self.now);
    }

    /// Ends this peer's part at once. The first reason given stands.
    pub fn close(&mut self, reason: Closed) {
        self.participant.close(reason);
    }

    /// Has effect only for the host. The coordinator carries it out.
    pub fn order(&mut self, order: Order) {
        let Some(coordinator) = self.remote_coordinator() else {
            return self.receive_order(self.me(), order);
        };
        self.peers.send(coordinator, &Message::Order(order.clone()));
        // At once, or a second change within the round trip to the coordinator would undo the first.
        if let Some(state) = self.state()
            && self.is_host()
            && matches!(order, Order::RoomSettings(_) | Order::GameSettings(_))
        {
            let amended = apply_order(&self.view(), state.clone(), order);
            self.participant.adopt(&self.peers, amended);
        }
    }

    /// Has effect only for the host, and in the lobby.
    pub fn set_level(&mut self, bytes: Vec<u8>) {
        if self.state().is_none_or(|state| state.epoch.in_match) {
            return;
        }
        let level = self.keep_level(bytes);
        // The coordinator takes no level that nobody says they hold.
        self.peers.publish(self.now, &self.status);
        match self.remote_coordinator() {
            Some(coordinator) => self.peers.send(coordinator, &Message::ChooseLevel(level)),
            None => self.receive_level_choice(self.me(), level),
        }
    }

    /// For an owner who comes back as a joiner: opens the room again, like this, if it has emptied.
    pub fn reopen_if_empty(&mut self, setup: Setup, kicks: Kicks) {
        let at = self.now + if self.expected_names.is_empty() { 0 } else { LISTENING_MS };
        // The old room probably has the same level, which then need not be fetched.
        self.keep_level(setup.level.clone());
        self.reopening = Some(Reopening { at, setup, kicks });
        self.reopen_if_due();
        self.refresh();
    }

    fn remote_coordinator(&self) -> Option<PlayerId> {
        self.status.follows.filter(|&coordinator| coordinator != self.me())
    }
}

/// What the game tells the room.
impl Room {
    /// The answer to [`RoomEvent::Halt`]: what the game holds of the match, if it is in one.
    ///
    /// `contradicts_itself` is whether simulating the held ticks again gives other results. It is
    /// worth finding out when the reason is a desync.
    pub fn halted(&mut self, snapshot: Option<ConfirmedSnapshot>, contradicts_itself: bool) {
        let Some((coordinator, report)) = self.participant.report(snapshot, contradicts_itself) else {
            return;
        };
        if coordinator == self.me() {
            self.coordinator.receive_report(coordinator, report);
        } else {
            // The coordinator picks the roster from statuses, so it needs the latest one first.
            self.peers.publish(self.now, &self.status);
            self.peers.send(coordinator, &Message::Report(Box::new(report)));
        }
    }

    /// Each tick that the game confirms, in order.
    pub fn confirm(&mut self, tick: u32, checksum: u64) {
        self.coordinator.note_progress(self.now);
        if self.state().is_some_and(|state| state.is_playing(self.me())) {
            self.profile.confirm(tick, checksum);
        }
    }

    /// Once a confirmed tick ends the match, being ready asks for a rematch.
    pub fn note_decided(&mut self, is_decided: bool) {
        self.profile.decided = match self.state() {
            Some(state) if is_decided => state.epoch.matches,
            _ => 0,
        };
    }

    /// How much has come of the [missing level](Room::missing_level). No deadline runs while it grows.
    pub fn note_download(&mut self, received_and_total: Option<(usize, usize)>) {
        let received = |download: Option<(usize, usize)>| download.map_or(0, |(received, _)| received);
        let has_grown = received(received_and_total) > received(self.profile.download);
        self.profile.download = received_and_total;
        if has_grown && let Role::Joining { since } | Role::Excluded { since } = &mut self.participant.role {
            *since = self.now;
        }
    }

    /// Content is passing over this connection. Pings wait behind it and input does not, so slow ones do not count.
    pub fn note_transfer(&mut self, connection: PeerId) {
        if let Some(peer) = self.peers.all_mut().find(|peer| peer.connection == connection) {
            peer.note_transfer(self.now);
        }
    }

    /// Holds a level, such as the [missing one](Room::missing_level). Returns its fingerprint.
    pub fn keep_level(&mut self, bytes: Vec<u8>) -> u64 {
        let level = self.levels.keep(bytes, self.state().map(|state| state.level));
        self.refresh();
        level
    }

    /// Tells the others what one of the people at this machine, counted from 0, has for them to pull.
    pub fn announce_attachment(&mut self, index: usize, fingerprint: Option<u64>) {
        if let Some(announced) = self.profile.attachments.get_mut(index) {
            *announced = fingerprint;
        }
    }

    /// Tells everyone how one of the people at this machine looks, such as their colour. The room does not read it.
    pub fn set_flair(&mut self, index: usize, flair: u16) {
        if let Some(announced) = self.profile.flair.get_mut(index) {
            *announced = flair;
        }
    }

    /// Sends reliably. It arrives as [`RoomEvent::Game`].
    pub fn send_game(&mut self, to: PlayerId, bytes: Vec<u8>) {
        self.peers.send(to, &Message::Game(bytes));
    }
}

/// What can be read.
impl Room {
    /// This player's id. It changes if a newcomer's collides with another's.
    pub fn me(&self) -> PlayerId {
        self.identity().id()
    }

    /// What to come back with.
    pub fn identity(&self) -> &Identity {
        self.peers.identity()
    }

    /// `None` until this peer is let in.
    pub fn state(&self) -> Option<&RoomState> {
        self.participant.state()
    }

    /// Where this peer stands.
    pub fn membership(&self) -> Membership {
        match (&self.participant.role, self.state()) {
            (Role::Closed(reason), _) => Membership::Closed(reason.clone()),
            (Role::Leaving { .. }, _) => Membership::Leaving,
            (Role::Joining { .. }, _) | (_, None) => Membership::Joining,
            (Role::Excluded { .. } | Role::Spectator { alone_since: Some(_) }, _) => {
                Membership::SetAside { cannot_reach: self.view().out_of_reach() }
            }
            (Role::Member(_) | Role::Spectator { .. }, Some(state)) => Membership::In { host: state.host() },
        }
    }

    /// Whether this player has the host's controls now.
    pub fn is_host(&self) -> bool {
        self.membership() == Membership::In { host: self.me() }
    }

    /// Whether this player opened the room or was handed it.
    pub fn is_owner(&self) -> bool {
        self.state().is_some_and(|state| state.owner == self.peers.own_key())
    }

    /// Whether the lobby is waiting for an owner who is reloading or in another tab.
    pub fn is_waiting_for_the_owner(&self) -> bool {
        self.state().is_some_and(|state| self.absences.is_owner_awaited(&self.view(), state))
    }

    /// Whether a line of chat would be taken now.
    pub fn can_chat(&self) -> bool {
        self.profile.chat.would_allow(self.now)
    }

    /// Whether this peer came only to watch.
    pub fn is_spectator(&self) -> bool {
        self.profile.is_spectator
    }

    /// The room's level, once it has arrived.
    pub fn level(&self) -> Option<&Arc<[u8]>> {
        self.held_level(self.state()?.level)
    }

    /// A level that another peer may ask for.
    pub fn held_level(&self, fingerprint: u64) -> Option<&Arc<[u8]>> {
        self.levels.get(fingerprint)
    }

    /// The fingerprint of a level that this peer needs, and the connections that can send it, best first.
    pub fn missing_level(&self) -> Option<(u64, Vec<PeerId>)> {
        let wanted = match self.participant.role {
            Role::Joining { .. } | Role::Excluded { .. } => {
                self.peers.get(self.status.follows?)?.status.level?
            }
            Role::Member(_) | Role::Spectator { .. } => self.state()?.level,
            Role::Leaving { .. } | Role::Closed(_) => return None,
        };
        if self.levels.get(wanted).is_some() {
            return None;
        }
        let mut holders: Vec<_> =
            self.peers.heard(self.now).filter(|(_, peer)| peer.status.levels.contains(&wanted)).collect();
        holders.sort_by_key(|(id, _)| Some(*id) != self.status.follows);
        Some((wanted, holders.into_iter().map(|(_, peer)| peer.connection).collect()))
    }

    /// Everyone who is receiving a level, this peer included, with how much of it they have in percent.
    pub fn downloads(&self) -> Vec<(PlayerId, u8)> {
        let others = self.peers.heard(self.now).map(|(id, peer)| (id, &peer.status));
        let everyone = std::iter::once((self.me(), &self.status)).chain(others);
        everyone.filter_map(|(id, status)| Some((id, status.download_percent?))).collect()
    }

    /// What another peer has [announced](Room::announce_attachment), unless it is out of reach.
    pub fn attachments_of(&self, id: PlayerId) -> Option<[Option<u64>; MAX_LOCAL_SEATS]> {
        self.peers.get(id).map(|peer| peer.status.attachments)
    }

    /// What a peer has [set](Room::set_flair), unless it is out of reach. It is 0 at first.
    pub fn flair_of(&self, id: PlayerId) -> Option<[u16; MAX_LOCAL_SEATS]> {
        if id == self.me() {
            Some(self.profile.flair)
        } else {
            self.peers.get(id).map(|peer| peer.status.flair)
        }
    }

    /// Of a player or a spectator, or a placeholder until it is known.
    pub fn name_of(&self, id: PlayerId) -> String {
        self.view().name_of(id)
    }

    /// The round trip to another peer, once it has been measured.
    pub fn ping_ms(&self, id: PlayerId) -> Option<Millis> {
        self.peers.get(id)?.ping_ms()
    }

    /// Where to send another peer's datagrams.
    pub fn connection_of(&self, id: PlayerId) -> Option<PeerId> {
        self.peers.get(id).map(|peer| peer.connection)
    }

    /// Whether they are ready for the next match.
    pub fn is_ready(&self, id: PlayerId) -> bool {
        let Some(state) = self.state() else { return false };
        let theirs = self.peers.get(id).map(|peer| peer.status.ready_for);
        let ready_for = if id == self.me() { Some(self.profile.ready_for) } else { theirs };
        ready_for == Some(state.epoch.matches + 1)
    }

    /// Whether they have said that they are away, in the lobby too.
    pub fn is_away(&self, id: PlayerId) -> bool {
        self.view().says(id, |status| status.is_away)
    }

    /// The player who sends the match to those who only watch it.
    pub fn feeder(&self) -> Option<PlayerId> {
        let state = self.state().filter(|state| state.epoch.in_match)?;
        state.playing().next().map(|player| player.id)
    }
}
