//! What the player and the game ask of the room. Only the host's orders to the room take effect.

use super::{Reopening, Room};
use crate::message::{Message, Order};
use crate::role::Role;
use crate::text::clean_chat;
use crate::{Kicks, MatchSettings, Millis, PlayerId, RoomEvent, clean_name};

/// How long a returning owner listens for the old room, if the server says that someone is in it.
const LISTENING_MS: Millis = 8000;

impl Room {
    pub fn set_name(&mut self, typed: &str) {
        self.profile.name = clean_name(typed);
        self.refresh();
    }

    /// Ready for the next match, which may be a rematch.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.profile.ready_for = match &self.charter {
            Some(charter) if is_ready => charter.epoch.matches + 1,
            _ => 0,
        };
    }

    /// An away player stays in the room and is not waited for. In a match, a bot holds their seat.
    pub fn set_away(&mut self, is_away: bool) {
        self.profile.is_away = is_away;
    }

    /// Says goodbye. Keep updating until the room closes, which takes two seconds at most.
    pub fn leave(&mut self) {
        self.role.leave(self.now);
    }

    /// For an owner who comes back as a joiner: opens the room again, like this, if it has emptied.
    pub fn reopen_if_empty(&mut self, settings: MatchSettings, level: Vec<u8>, kicks: Kicks) {
        let at = self.now + if self.expected_names.is_empty() { 0 } else { LISTENING_MS };
        self.reopening = Some(Reopening { at, settings, level: self.keep_level(level), kicks });
        self.reopen_if_due();
        self.refresh();
    }

    /// Returns false if the line was refused for coming too fast.
    pub fn chat(&mut self, typed: &str) -> bool {
        let Some(text) = clean_chat(typed) else { return true };
        if !self.profile.chat.allows(self.now) {
            return false;
        }
        for id in self.peers.ids() {
            if self.view().is_in_room(id) {
                self.peers.send(id, &Message::Chat(text.clone()));
            }
        }
        self.events.push_back(RoomEvent::Chat { from: self.me(), text });
        true
    }

    pub fn send_game(&mut self, to: PlayerId, bytes: Vec<u8>) {
        self.peers.send(to, &Message::Game(bytes));
    }

    /// Tells the room of each tick that the game confirms, in order.
    pub fn confirm(&mut self, tick: u32, checksum: u64) {
        self.coordinator.note_progress(self.now);
        if self.charter.as_ref().is_some_and(|charter| charter.is_playing(self.me())) {
            self.profile.confirm(tick, checksum);
        }
    }

    /// Once a confirmed tick has a winner, being ready asks for a rematch.
    pub fn note_decided(&mut self, is_decided: bool) {
        self.profile.decided = match &self.charter {
            Some(charter) if is_decided => charter.epoch.matches,
            _ => 0,
        };
    }

    /// How much has come of the [missing level](Room::missing_level). No deadline runs while it grows.
    pub fn note_download(&mut self, received_and_total: Option<(usize, usize)>) {
        let received = |download: Option<(usize, usize)>| download.map_or(0, |(received, _)| received);
        let has_grown = received(received_and_total) > received(self.profile.download);
        self.profile.download = received_and_total;
        if let (true, Role::Joining { since } | Role::Excluded { since }) = (has_grown, &mut self.role) {
            *since = self.now;
        }
    }

    /// Holds a level, such as the [missing one](Room::missing_level). Returns its fingerprint.
    pub fn keep_level(&mut self, bytes: Vec<u8>) -> u64 {
        let level = self.levels.keep(bytes, self.charter.as_ref().map(|charter| charter.level));
        self.refresh();
        level
    }

    pub fn set_settings(&mut self, settings: MatchSettings) {
        if self.charter.as_ref().is_some_and(|charter| charter.settings != settings) {
            self.order(Order::Settings(settings));
        }
        // At once, or a second change within the round trip to the coordinator would undo the first.
        if let (true, Some(charter)) = (self.is_host(), &mut self.charter) {
            charter.settings = settings;
        }
    }

    /// Only between matches.
    pub fn set_level(&mut self, bytes: Vec<u8>) {
        if self.charter.as_ref().is_some_and(|charter| !charter.epoch.in_match) {
            let level = self.keep_level(bytes);
            // The coordinator takes no level that nobody says they hold.
            self.peers.publish(self.now, &self.status);
            self.order(Order::Level(level));
        }
    }

    /// Removes a player, present or not, or a spectator, and keeps them out.
    pub fn kick(&mut self, id: PlayerId) {
        self.order(Order::Kick(id));
    }

    /// Undoes a kick.
    pub fn pardon(&mut self, id: PlayerId) {
        self.order(Order::Pardon(id));
    }

    /// Gives up the seat that is kept for someone absent. They may still join as a newcomer.
    pub fn free_seat(&mut self, id: PlayerId) {
        self.order(Order::FreeSeat(id));
    }

    /// Makes another member the host.
    pub fn hand_over(&mut self, id: PlayerId) {
        self.order(Order::HandOver(id));
    }

    /// Starts the next match, whoever is not ready.
    pub fn start_anyway(&mut self) {
        self.order(Order::Start);
    }

    pub fn return_to_lobby(&mut self) {
        self.order(Order::Lobby);
    }

    fn order(&mut self, order: Order) {
        match self.status.follows {
            Some(leader) if leader != self.me() => self.peers.send(leader, &Message::Order(order)),
            _ => self.obey(self.me(), order),
        }
    }
}
