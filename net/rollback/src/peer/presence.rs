//! What players are up to in the lobby, where no match runs. Only the latest from each is kept.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use antics_room::{PlayerId, Room};

use super::message::MatchMessage;

/// The most that [`Peer::set_presence`](crate::Peer::set_presence) takes.
pub const MAX_PRESENCE_BYTES: usize = 2048;
const SEND_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Presences {
    unsent: Option<Vec<u8>>,
    next_send: Duration,
    received: BTreeMap<PlayerId, Arc<[u8]>>,
}

impl Presences {
    pub fn set_own(&mut self, bytes: Vec<u8>) {
        self.unsent = (bytes.len() <= MAX_PRESENCE_BYTES).then_some(bytes);
    }

    pub fn receive(&mut self, from: PlayerId, bytes: Vec<u8>) {
        if bytes.len() <= MAX_PRESENCE_BYTES {
            self.received.insert(from, bytes.into());
        }
    }

    pub fn of(&self, id: PlayerId) -> Option<&Arc<[u8]>> {
        self.received.get(&id)
    }

    pub fn update(&mut self, now: Duration, room: &mut Room) {
        let Some(lobby) = room.state().filter(|state| !state.epoch.in_match) else {
            *self = Self::default();
            return;
        };
        self.received.retain(|&id, _| lobby.player(id).is_some());
        if now < self.next_send {
            return;
        }
        let Some(bytes) = self.unsent.take() else { return };
        self.next_send = now + SEND_EVERY;
        let everyone = lobby.members().map(|member| member.id).chain(lobby.spectators.iter().copied());
        let others: Vec<_> = everyone.filter(|&id| id != room.me()).collect();
        let message = MatchMessage::Presence(bytes);
        others.into_iter().for_each(|id| message.send(room, id));
    }
}
