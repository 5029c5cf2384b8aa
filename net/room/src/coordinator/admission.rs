//! Who may come in, and what the charter must say of those who are in.

use super::Situation;
use crate::charter::remember;
use crate::message::Status;
use crate::view::View;
use crate::{Charter, Closed, MAX_SPECTATORS, Player, PlayerId};

/// Everyone who takes this peer for the coordinator and is not leaving.
pub(super) fn followers(view: &View) -> Vec<PlayerId> {
    let is_following = |status: &Status| status.follows == Some(view.me) && !status.is_leaving;
    let following = view.peers.heard(view.now).filter(|(_, peer)| is_following(&peer.status));
    following.map(|(id, _)| id).filter(|&id| view.are_linked(view.me, id)).collect()
}

pub(super) fn refusal(situation: &Situation, charter: &Charter, id: PlayerId) -> Option<Closed> {
    let peer = situation.view.peers.get(id)?;
    if charter.has_kicked(&peer.key) {
        Some(Closed::Kicked)
    } else if charter.settings.locked && !charter.knows(&peer.key) {
        Some(Closed::Locked)
    } else if peer.status.is_spectator {
        let has_space = charter.spectators.contains(&id) || charter.spectators.len() < MAX_SPECTATORS;
        (!has_space).then_some(Closed::NoSpaceToWatch)
    } else {
        seat_for(situation, charter, id).is_none().then_some(Closed::Full)
    }
}

fn seat_for(Situation { view, absences, .. }: &Situation, charter: &Charter, id: PlayerId) -> Option<usize> {
    charter.seat_for(id, |holder| absences.has_abandoned(holder, view.now))
}

/// Outsiders who can come in now: allowed, holding the level, and linked to every member.
pub(super) fn applicants(situation: &Situation) -> Vec<PlayerId> {
    let Situation { view, charter, group, .. } = situation;
    let wants_a_seat =
        |status: &Status| !status.is_spectator && (status.is_outranked || status.members.is_empty());
    let can_enter = |&id: &PlayerId| {
        !group.contains(&id)
            && view.says(id, wants_a_seat)
            && view.has_level(id, charter.level)
            && refusal(situation, charter, id).is_none()
            && group.iter().all(|&member| view.are_linked(member, id))
    };
    followers(view).into_iter().filter(can_enter).collect()
}

/// Seats someone as of the charter's epoch. False if there is no seat for them.
pub(super) fn seat(situation: &Situation, charter: &mut Charter, id: PlayerId) -> bool {
    let view = &situation.view;
    let (Some(seat), Some(status), Some(key)) =
        (seat_for(situation, charter, id), view.status_of(id), view.key_of(id))
    else {
        return false;
    };
    if charter.player(id).is_some_and(|holder| holder.key != key) {
        return false;
    }
    remember(&mut charter.known, key);
    charter.has_owner_left &= key != charter.owner;
    charter.epoch.bots[seat] = false;
    charter.seats[seat] = Some(Player::new(id, status.name.clone(), key, charter.epoch.id.number));
    true
}

/// The charter with today's names, votes and spectators.
pub(super) fn upkeep(situation: &Situation) -> Charter {
    let (view, mut charter) = (&situation.view, situation.charter.clone());
    list_spectators(situation, &mut charter);
    count_votes(view, &mut charter);
    for player in charter.seats.iter_mut().flatten() {
        if let Some(status) = view.status_of(player.id).filter(|status| !status.name.is_empty()) {
            player.name.clone_from(&status.name);
        }
    }
    // A host may choose a map and vanish before anyone else has it.
    let is_held = charter.members().any(|member| view.has_level(member.id, charter.level));
    if let (false, Some(&latest)) = (is_held, view.own.levels.last()) {
        charter.level = latest;
    }
    // The number was the owner's plan, and may never be reached without them.
    let is_owner_gone = charter.member_with(charter.owner).is_none()
        && (charter.has_owner_left || !situation.absences.is_owner_expected(view.now));
    if is_owner_gone {
        charter.settings.start_at = None;
    }
    charter
}

fn list_spectators(situation: &Situation, charter: &mut Charter) {
    let view = &situation.view;
    let is_watching = |id| view.says(id, |status| status.is_spectator && !status.is_leaving);
    charter.spectators.retain(|&id| is_watching(id) && view.are_linked(view.me, id) && !view.is_kicked(id));
    for id in followers(view) {
        if is_watching(id) && !charter.spectators.contains(&id) && refusal(situation, charter, id).is_none() {
            charter.spectators.push(id);
            view.key_of(id).into_iter().for_each(|key| remember(&mut charter.known, key));
        }
    }
}

/// Only a member who has this epoch can change their vote: one that has just restarted knows nothing of it.
fn count_votes(view: &View, charter: &mut Charter) {
    for player in charter.seats.iter().flatten() {
        let Some(status) = view.status_of(player.id).filter(|status| status.epoch == Some(charter.epoch.id))
        else {
            continue;
        };
        if status.ready_for != charter.epoch.matches + 1 {
            charter.votes.retain(|key| *key != player.key);
        } else if !charter.votes.contains(&player.key) {
            remember(&mut charter.votes, player.key);
        }
    }
}
