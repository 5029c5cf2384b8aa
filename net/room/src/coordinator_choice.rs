//! Whom this peer takes for the coordinator, worked out afresh from the latest statuses.
//!
//! There is no election. A peer follows the senior member of its own group, unless it hears of
//! a stronger group. Being outranked destroys nothing, so it is undone if that group vanishes.

use std::cmp::Reverse;

use crate::message::Claim;
use crate::view::View;
use crate::{PlayerId, StandIn};

pub(crate) struct CoordinatorChoice {
    pub claim: Option<Claim>,
    pub coordinator: Option<PlayerId>,
    pub is_outranked: bool,
}

/// Reasons to think that the real room is elsewhere.
#[derive(Clone, Copy)]
pub(crate) struct Doubts {
    /// This peer was frozen until a moment ago, so it yields to an equal group.
    pub is_thawing: bool,
    /// It opened the room again and is still alone in it, so it yields to any group at all.
    pub has_reopened: bool,
}

pub(crate) fn choose_coordinator(view: &View, doubts: Doubts) -> CoordinatorChoice {
    let group = view.group();
    let claim = group.first().map(|&senior| Claim {
        size: group.len() as u8 - u8::from(doubts.is_thawing || doubts.has_reopened),
        senior: Reverse(view.seniority(senior)),
    });
    match strongest_rival(view, &group, doubts).filter(|(rival, _)| Some(*rival) > claim) {
        // A spectator is in no group, so there is nothing for it to lose.
        Some((_, coordinator)) => {
            CoordinatorChoice { claim, coordinator: Some(coordinator), is_outranked: !view.own.is_spectator }
        }
        None => CoordinatorChoice { claim, coordinator: fittest(view, &group), is_outranked: false },
    }
}

/// Every transition waits for the coordinator, so one that cannot keep up is the last resort.
fn fittest(view: &View, by_seniority: &[PlayerId]) -> Option<PlayerId> {
    let can_coordinate = |id: &PlayerId| view.says(*id, |status| !status.is_outranked && !status.is_leaving);
    let is_struggling = |id: &PlayerId| {
        let stand_in = view.room.and_then(|room| room.player(*id)?.stand_in);
        view.says(*id, |status| status.is_slow) || stand_in == Some(StandIn::UnsteadyConnection)
    };
    by_seniority.iter().copied().filter(can_coordinate).min_by_key(is_struggling)
}

/// The claim and the coordinator of the strongest other group that this peer hears of.
fn strongest_rival(view: &View, group: &[PlayerId], doubts: Doubts) -> Option<(Claim, PlayerId)> {
    let is_credible = |key| match view.room {
        Some(room) if !view.own.is_spectator && !doubts.has_reopened => {
            room.knows(key) && !room.has_kicked(key)
        }
        _ => true,
    };
    view.peers
        .heard(view.now)
        .filter(|(id, peer)| !group.contains(id) && !peer.status.is_outranked && is_credible(&peer.key))
        .filter_map(|(_, peer)| peer.status.claim.zip(peer.status.follows))
        .filter(|(_, coordinator)| *coordinator != view.me && !group.contains(coordinator))
        .max()
}
