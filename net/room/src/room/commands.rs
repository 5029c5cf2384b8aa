//! What the player and the game ask of the room. Only the host's orders to the room take effect.

use super::lead::Wish;
use super::{Event, Room};
use crate::charter::remember;
use crate::message::Message;
use crate::text::clean_chat;
use crate::{Charter, MatchSettings, PlayerId, clean_name};

/// Peers compare the checksum of every tick that is a multiple of this.
const CHECK_EVERY_TICKS: u32 = 30;
const CHECKS_KEPT: usize = 4;

impl Room {
    pub fn set_name(&mut self, typed: &str) {
        self.status.name = clean_name(typed);
    }

    /// Ready for the next match, which may be a rematch.
    pub fn set_ready(&mut self, is_ready: bool) {
        let next_match = self.charter.as_ref().map(|charter| charter.epoch.matches + 1);
        self.status.ready_for = next_match.filter(|_| is_ready).unwrap_or(0);
    }

    /// An away player stays in the room while a bot holds their seat.
    pub fn set_away(&mut self, is_away: bool) {
        self.status.is_away = is_away;
    }

    /// Says goodbye. Keep pumping until the room closes, which takes two seconds at most.
    pub fn leave(&mut self) {
        self.status.is_leaving = true;
        self.follower.leaving_since.get_or_insert(self.now);
    }

    /// Returns false if the line was refused for coming too fast.
    pub fn chat(&mut self, typed: &str) -> bool {
        let Some(text) = clean_chat(typed) else { return true };
        if !self.chat.allows(self.now) {
            return false;
        }
        for id in self.peer_ids() {
            if self.is_in_room(id) {
                self.send(id, &Message::Chat(text.clone()));
            }
        }
        self.events.push_back(Event::Chat { from: self.me(), text });
        true
    }

    pub fn send_game(&mut self, to: PlayerId, bytes: Vec<u8>) {
        self.send(to, &Message::Game(bytes));
    }

    /// Tells the room of each tick that the game confirms, in order.
    pub fn confirm(&mut self, tick: u32, checksum: u64) {
        self.leader.progressed_at = self.now;
        if tick.is_multiple_of(CHECK_EVERY_TICKS) && !self.status.is_spectator {
            self.status.checks.truncate(CHECKS_KEPT - 1);
            self.status.checks.insert(0, (tick, checksum));
        }
    }

    /// Once a confirmed tick has a winner, being ready asks for a rematch.
    pub fn note_decided(&mut self, is_decided: bool) {
        self.leader.is_decided = is_decided;
    }

    pub fn set_settings(&mut self, settings: MatchSettings) {
        self.amend(|charter| charter.settings = settings);
    }

    /// Only between matches.
    pub fn set_level(&mut self, bytes: Vec<u8>) {
        if self.charter.as_ref().is_some_and(|charter| !charter.epoch.in_match) {
            let level = self.keep_level(bytes);
            self.amend(|charter| charter.level = level);
        }
    }

    pub fn kick(&mut self, id: PlayerId) {
        if let Some(key) = self.peers.get(&id).map(|peer| peer.key) {
            self.amend(|charter| remember(&mut charter.kicked, key));
        }
    }

    pub fn return_to_lobby(&mut self) {
        if self.is_leading() {
            self.leader.wish = Some(Wish::Lobby);
        }
    }

    /// Changes the charter without a new epoch, and tells everyone.
    pub(super) fn amend(&mut self, change: impl FnOnce(&mut Charter)) {
        let Some(mut charter) = self.charter.clone().filter(|_| self.is_leading()) else { return };
        change(&mut charter);
        if Some(&charter) != self.charter.as_ref() {
            let message = Message::Amend(Box::new(charter.clone()));
            for id in charter.members().map(|member| member.id).chain(charter.spectators.iter().copied()) {
                self.send(id, &message);
            }
            self.adopt(charter);
        }
    }
}
