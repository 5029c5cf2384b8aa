//! For how long people have been missing. Every member keeps count, so any can take over.

use std::collections::BTreeMap;

use crate::view::View;
use crate::{Millis, PlayerId, Presence, RoomState};

/// Time enough to reload a page or start the game again.
const GRACE_MS: Millis = 30_000;

#[derive(Default)]
pub(crate) struct Absences {
    dropped_at: BTreeMap<PlayerId, Millis>,
    /// Since when the owner has been gone or away.
    owner_missed_at: Option<Millis>,
}

impl Absences {
    pub fn observe(&mut self, view: &View) {
        let Some(room) = view.room else { return };
        let dropped = || room.players.iter().filter(|player| player.presence == Presence::Dropped);
        self.dropped_at.retain(|id, _| dropped().any(|player| player.id == *id));
        for player in dropped() {
            self.dropped_at.entry(player.id).or_insert(view.now);
        }
        self.owner_missed_at =
            if is_owner_at_the_keys(view, room) { None } else { self.owner_missed_at.or(Some(view.now)) };
    }

    /// They vanished so long ago that a newcomer may have their seat.
    pub fn has_abandoned(&self, id: PlayerId, now: Millis) -> bool {
        self.dropped_at.get(&id).is_some_and(|&since| now.saturating_sub(since) >= GRACE_MS)
    }

    /// An owner who is reloading, or sending the link from another tab, has not finished setting the match up.
    pub fn is_owner_awaited(&self, view: &View, room: &RoomState) -> bool {
        let may_be_back =
            !is_owner_at_the_keys(view, room) && !room.has_owner_left && self.is_owner_expected(view.now);
        may_be_back && !room.epoch.in_match && !room.votes.contains(&room.owner)
    }

    /// The owner is here, or went so lately that they may be back at any moment.
    pub fn is_owner_expected(&self, now: Millis) -> bool {
        self.owner_missed_at.is_none_or(|since| now.saturating_sub(since) < GRACE_MS)
    }
}

fn is_owner_at_the_keys(view: &View, room: &RoomState) -> bool {
    room.member_with(room.owner).is_some_and(|owner| view.says(owner.id, |status| !status.is_away))
}
