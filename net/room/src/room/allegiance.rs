//! Whom this peer follows, worked out afresh from the latest statuses on every pump.
//!
//! There is no election. A peer follows the senior member of its own group, unless it hears of
//! a stronger group. Being outranked destroys nothing, so it is undone if that group vanishes.

use std::cmp::Reverse;

use super::{Room, Standing};
use crate::message::Claim;
use crate::peer::SILENCE_MS;
use crate::{Millis, PlayerId};

/// A gap between pumps long enough that the others may have given this peer up.
const FROZEN_MS: Millis = SILENCE_MS * 3 / 4;
/// How long after thawing a peer yields to an equal group.
const THAWING_MS: Millis = 3000;

impl Room {
    pub fn standing(&self) -> Standing {
        if let Some(reason) = &self.closed {
            return Standing::Closed(reason.clone());
        }
        match (&self.charter, self.status.follows) {
            _ if self.status.is_leaving => Standing::Leaving,
            (None, _) => Standing::Joining,
            (Some(_), _) if self.status.is_outranked => {
                Standing::SetAside { cannot_reach: self.out_of_reach() }
            }
            (Some(charter), host) => Standing::In { host: host.unwrap_or(charter.epoch.id.coordinator) },
        }
    }

    pub(super) fn set_time(&mut self, now: Millis) {
        let gap = now.saturating_sub(self.now);
        self.now += gap;
        if gap > FROZEN_MS {
            // It was this peer that fell silent. The others' packets are still on their way in.
            self.peers.values_mut().for_each(|peer| peer.heard_at += gap);
            self.follower.thaws_at = now + THAWING_MS;
            self.follower.outside_since += gap;
            self.leader.progressed_at = now;
        }
    }

    pub(super) fn is_leading(&self) -> bool {
        self.status.follows == Some(self.me())
    }

    /// Whether each of the two hears the other.
    pub(super) fn are_linked(&self, one: PlayerId, other: PlayerId) -> bool {
        let hears = |listener, speaker| {
            self.status_of(listener).is_some_and(|status| status.hears.contains(&speaker))
        };
        one == other || hears(one, other) && hears(other, one)
    }

    /// The members, this peer included, that it can reach and that count it as a member too.
    pub(super) fn group(&self) -> Vec<PlayerId> {
        let me = self.me();
        let counts_me = |id| self.status_of(id).is_some_and(|status| status.members.contains(&me));
        let members = self.charter.iter().flat_map(|charter| charter.members()).map(|member| member.id);
        let mut group: Vec<_> =
            members.filter(|&id| self.are_linked(me, id) && counts_me(id) && !self.is_kicked(id)).collect();
        group.sort_by_key(|&id| self.seniority(id));
        group
    }

    /// Lower is more senior. A member's own word can only lower its standing, which settles the
    /// order even between members whose charters disagree.
    fn seniority(&self, id: PlayerId) -> (u32, PlayerId) {
        let written = self
            .charter
            .as_ref()
            .and_then(|charter| charter.player(id))
            .map_or(u32::MAX, |player| player.since);
        (written.max(self.status_of(id).map_or(0, |status| status.since)), id)
    }

    pub(super) fn is_kicked(&self, id: PlayerId) -> bool {
        self.charter
            .as_ref()
            .zip(self.peers.get(&id))
            .is_some_and(|(charter, peer)| charter.kicked.contains(&peer.key))
    }

    pub(super) fn choose_allegiance(&mut self) {
        let heard = || self.peers.iter().filter(|(_, peer)| peer.is_heard(self.now));
        let worst_ping = heard()
            .filter(|(_, peer)| !peer.status.is_spectator && peer.is_ping_settled())
            .filter_map(|(_, peer)| peer.ping_ms())
            .max();
        let hears = heard().map(|(id, _)| *id).take(crate::MAX_CONNECTIONS).collect();
        // Pings change with every status, so a change in them must wait for the next heartbeat.
        if self.now >= self.next_heartbeat {
            self.status.worst_ping_ms = worst_ping.unwrap_or(0) as u16;
        }
        self.status.hears = hears;
        self.status.epoch = self.charter.as_ref().map(|charter| charter.epoch.id);
        if let Some(charter) = self.charter.as_ref().filter(|_| !self.status.is_spectator) {
            self.status.members = charter.members().map(|member| member.id).collect();
            self.status.since = charter.player(self.me()).map_or(0, |player| player.since);
        }

        let group = self.group();
        let is_thawing = self.now < self.follower.thaws_at;
        self.status.claim = group.first().map(|&senior| Claim {
            size: group.len() as u8 - u8::from(is_thawing),
            senior: Reverse(self.seniority(senior)),
        });
        let stronger = self.strongest_rival(&group).filter(|(claim, _)| Some(*claim) > self.status.claim);
        self.status.is_outranked = stronger.is_some();
        let can_lead = |id: &PlayerId| {
            self.status_of(*id).is_some_and(|status| !status.is_outranked && !status.is_leaving)
        };
        self.status.follows = stronger.map(|(_, leader)| leader).or_else(|| group.into_iter().find(can_lead));
    }

    /// The claim and the leader of the strongest other group that this peer hears of.
    fn strongest_rival(&self, group: &[PlayerId]) -> Option<(Claim, PlayerId)> {
        let is_credible = |id: PlayerId, key| match &self.charter {
            Some(charter) if !self.status.is_spectator => charter.known.contains(key) && !self.is_kicked(id),
            _ => true,
        };
        self.peers
            .iter()
            .filter(|(id, peer)| {
                peer.is_heard(self.now) && !group.contains(id) && is_credible(**id, &peer.key)
            })
            .filter(|(_, peer)| !peer.status.is_outranked)
            .filter_map(|(_, peer)| peer.status.claim.zip(peer.status.follows))
            .filter(|(_, leader)| *leader != self.me() && !group.contains(leader))
            .max()
    }

    /// The names of those in the followed group with whom this peer has no link.
    pub(super) fn out_of_reach(&self) -> Vec<String> {
        let follows_the_same = |peer: &&crate::peer::Peer| {
            peer.is_heard(self.now) && !peer.status.is_outranked && peer.status.follows == self.status.follows
        };
        let members = self.peers.values().find(follows_the_same).map_or(&[][..], |peer| &peer.status.members);
        members.iter().filter(|&&id| !self.are_linked(self.me(), id)).map(|&id| self.name_of(id)).collect()
    }
}
