//! All that a peer knows at one moment. The room's decisions are pure functions of this.

use crate::identity::Key;
use crate::message::Status;
use crate::peers::Peers;
use crate::{Millis, PlayerId, RoomState, SEATS, clean_name};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub now: Millis,
    pub me: PlayerId,
    pub own: &'a Status,
    pub peers: &'a Peers,
    /// `None` until this peer is let in.
    pub room: Option<&'a RoomState>,
}

impl<'a> View<'a> {
    pub fn new(now: Millis, own: &'a Status, peers: &'a Peers, room: Option<&'a RoomState>) -> Self {
        Self { now, me: peers.identity().id(), own, peers, room }
    }

    pub fn status_of(&self, id: PlayerId) -> Option<&'a Status> {
        if id == self.me { Some(self.own) } else { self.peers.get(id).map(|peer| &peer.status) }
    }

    /// Whether their latest status is known and meets a condition.
    pub fn says(&self, id: PlayerId, condition: impl FnOnce(&Status) -> bool) -> bool {
        self.status_of(id).is_some_and(condition)
    }

    pub fn key_of(&self, id: PlayerId) -> Option<Key> {
        if id == self.me { Some(self.peers.own_key()) } else { self.peers.get(id).map(|peer| peer.key) }
    }

    pub fn name_of(&self, id: PlayerId) -> String {
        let seated = self.room.and_then(|room| room.player(id)).map(|player| &player.name);
        let known = seated.or(self.status_of(id).map(|status| &status.name)).filter(|name| !name.is_empty());
        known.map_or_else(|| clean_name(""), Clone::clone)
    }

    /// Whether each of the two hears the other.
    pub fn are_linked(&self, one: PlayerId, other: PlayerId) -> bool {
        let hears = |listener, speaker| self.says(listener, |status| status.hears.contains(&speaker));
        one == other || hears(one, other) && hears(other, one)
    }

    pub fn is_mesh(&self, ids: &[PlayerId]) -> bool {
        ids.iter()
            .enumerate()
            .all(|(index, &one)| ids[..index].iter().all(|&other| self.are_linked(one, other)))
    }

    pub fn is_kicked(&self, id: PlayerId) -> bool {
        self.room.zip(self.key_of(id)).is_some_and(|(room, key)| room.has_kicked(&key))
    }

    pub fn has_level(&self, id: PlayerId, level: u64) -> bool {
        self.says(id, |status| status.levels.contains(&level))
    }

    /// Whether they hold a seat or are a listed spectator.
    pub fn is_in_room(&self, id: PlayerId) -> bool {
        self.room.is_some_and(|room| room.player(id).is_some() || room.spectators.contains(&id))
    }

    /// The members, this peer included, that it can reach and that count it as a member too. Senior first.
    pub fn group(&self) -> Vec<PlayerId> {
        let counts_me = |id| self.says(id, |status| status.members.contains(&self.me));
        let members = self.room.into_iter().flat_map(RoomState::members).map(|member| member.id);
        let mut group: Vec<_> = members
            .filter(|&id| self.are_linked(self.me, id) && counts_me(id) && !self.is_kicked(id))
            .collect();
        group.sort_by_cached_key(|&id| self.seniority(id));
        group
    }

    /// Lower is more senior. A member's own word can only lower its standing, which settles the
    /// order even between members whose room states disagree.
    pub fn seniority(&self, id: PlayerId) -> (u32, PlayerId) {
        let written = self.room.and_then(|room| room.player(id)).map_or(u32::MAX, |player| player.since);
        (written.max(self.status_of(id).map_or(0, |status| status.since)), id)
    }

    /// Those of `expected`, whom the server named, that this peer has no link with.
    pub fn never_reached(&self, expected: &[String]) -> Vec<String> {
        let mut names: Vec<_> = expected.iter().take(SEATS).map(|name| clean_name(name)).collect();
        for (_, peer) in self.peers.heard(self.now).filter(|(id, _)| self.are_linked(self.me, *id)) {
            if let Some(place) = names.iter().position(|name| *name == peer.status.name) {
                names.remove(place);
            }
        }
        names
    }

    /// The names of those in the followed group, or else the last known one, with whom this peer has no link.
    pub fn out_of_reach(&self) -> Vec<String> {
        let is_in_that_group = |status: &&Status| {
            status.claim.is_some() && !status.is_outranked && status.follows == self.own.follows
        };
        let members = match self.peers.heard(self.now).map(|(_, peer)| &peer.status).find(is_in_that_group) {
            Some(status) => status.members.clone(),
            None => self.room.into_iter().flat_map(RoomState::members).map(|member| member.id).collect(),
        };
        members.into_iter().filter(|&id| !self.are_linked(self.me, id)).map(|id| self.name_of(id)).collect()
    }
}
