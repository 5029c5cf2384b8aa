//! The first release's way of driving a [`Room`]: a callback for halts, and levels on the reliable channel.

use crate::message::Message;
use crate::{Desync, Holding, Millis, News, Notice, PeerId, PlayerId, Room, RoomEvent};

/// A [`RoomEvent`], for those who use [`Room::pump`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The charter has a new epoch. A match that is under way resumes from `snapshot`.
    Began {
        snapshot: Option<Vec<u8>>,
        desync: Option<Desync>,
    },
    Notice(Notice),
    Chat {
        from: PlayerId,
        text: String,
    },
    Game {
        from: PlayerId,
        bytes: Vec<u8>,
    },
}

/// The level last asked for in one piece, and of which connection.
#[derive(Default)]
pub(crate) struct InlineLevels {
    asked: Option<(u64, PeerId)>,
}

impl Room {
    /// [`Room::update`], with halts answered and the level fetched. Drain the events before and after.
    ///
    /// `halt` is called when the game must stop this epoch for good, and may be called again.
    pub fn pump(&mut self, now: Millis, halt: &mut dyn FnMut() -> Option<Holding>) {
        self.update(now);
        if self.events.iter().any(|event| matches!(event, RoomEvent::Halt(_))) {
            self.events.retain(|event| !matches!(event, RoomEvent::Halt(_)));
            self.halted(halt(), false);
            self.update(now);
        }
        if let Some((level, holders)) = self.missing_level() {
            holders.first().into_iter().for_each(|&holder| self.ask_for_level_inline(level, holder));
        }
    }

    /// [`Room::poll`], for those who use [`Room::pump`].
    pub fn poll_event(&mut self) -> Option<Event> {
        loop {
            // A halt waits for the next pump, which has the callback.
            let next = self.events.iter().position(|event| !matches!(event, RoomEvent::Halt(_)))?;
            if let Some(event) = self.events.remove(next).and_then(released_form) {
                return Some(event);
            }
        }
    }

    /// The spectators who can take this epoch's stream, if feeding them falls to this peer.
    pub fn audience(&self) -> Vec<PlayerId> {
        let Some(charter) = self.charter() else { return Vec::new() };
        if charter.players().next().is_none_or(|(_, first)| first != self.me()) {
            return Vec::new();
        }
        let is_set = |id: &PlayerId| {
            let status = self.peers.get(*id).map(|peer| &peer.status);
            status.is_some_and(|status| {
                status.epoch == Some(charter.epoch.id) && status.levels.contains(&charter.level)
            })
        };
        charter.spectators.iter().copied().filter(is_set).collect()
    }

    /// For a holder with no bulk channel. Asking again does nothing.
    #[doc(hidden)]
    pub fn ask_for_level_inline(&mut self, level: u64, holder: PeerId) {
        let player = self.peers.ids().into_iter().find(|&id| self.connection_of(id) == Some(holder));
        if let Some(player) = player
            && self.inline_levels.asked.replace((level, holder)) != Some((level, holder))
        {
            self.peers.send(player, &Message::WantLevel(level));
        }
    }

    pub(crate) fn send_level_inline(&mut self, to: PlayerId, level: u64) {
        if let Some(bytes) = self.levels.get(level) {
            self.peers.send(to, &Message::Level(bytes.to_vec()));
        }
    }
}

fn released_form(event: RoomEvent) -> Option<Event> {
    Some(match event {
        RoomEvent::Began { snapshot, repair } => {
            Event::Began { snapshot, desync: repair.map(|repair| repair.desync) }
        }
        RoomEvent::Chat { from, text } => Event::Chat { from, text },
        RoomEvent::Game { from, bytes } => Event::Game { from, bytes },
        RoomEvent::News(News::Notice(notice)) => Event::Notice(notice),
        RoomEvent::News(News::Kicked(name)) => Event::Notice(Notice::Left(name)),
        RoomEvent::News(News::StandIn(name, _)) => Event::Notice(Notice::Away(name)),
        RoomEvent::News(News::Disagreed { odd, .. }) => Event::Notice(Notice::Repaired(odd)),
        RoomEvent::News(News::Pardoned(_) | News::SeatFreed(_) | News::OwnStandIn(_) | News::OwnReturn)
        | RoomEvent::Halt(_) => return None,
    })
}
