//! Who may come in, and what the room state must say of those who are in.

use super::{Situation, seating};
use crate::message::Status;
use crate::player::Seating;
use crate::state::remember;
use crate::view::View;
use crate::{Closed, LocalPlayer, MAX_SPECTATORS, Player, PlayerId, RoomState};

/// Everyone who takes this peer for the coordinator and is not leaving.
pub(super) fn followers(view: &View) -> Vec<PlayerId> {
    let is_following = |status: &Status| status.follows == Some(view.me) && !status.is_leaving;
    let following = view.peers.heard(view.now).filter(|(_, peer)| is_following(&peer.status));
    following.map(|(id, _)| id).filter(|&id| view.are_linked(view.me, id)).collect()
}

pub(super) fn refusal(situation: &Situation, room: &RoomState, id: PlayerId) -> Option<Closed> {
    let peer = situation.view.peers.get(id)?;
    if room.has_kicked(&peer.key) {
        Some(Closed::Kicked)
    } else if room.settings.locked && !room.knows(&peer.key) {
        Some(Closed::Locked)
    } else if peer.status.is_spectator {
        let has_space = room.spectators.contains(&id) || room.spectators.len() < MAX_SPECTATORS;
        (!has_space).then_some(Closed::NoSpaceToWatch)
    } else {
        seats_for(situation, room, id).is_none().then_some(Closed::Full)
    }
}

pub(super) fn vacancies(Situation { view, absences, .. }: &Situation, room: &RoomState) -> Vec<usize> {
    seating::vacancies(room, |holder| absences.has_abandoned(holder, view.now))
}

fn seats_for(situation: &Situation, room: &RoomState, id: PlayerId) -> Option<Seating> {
    let wanted = &situation.view.status_of(id)?.locals;
    seating::choose_seats(room.player(id), wanted, vacancies(situation, room))
}

/// A member's new seating, if someone at that machine has come or gone, or has lost or found their device.
pub(super) fn changed_seating(situation: &Situation, room: &RoomState, member: &Player) -> Option<Seating> {
    // One that has just restarted is admitted afresh.
    situation.view.status_of(member.id)?.epoch?;
    let seating = seats_for(situation, room, member.id)?;
    let essence = |(seat, local): (usize, &LocalPlayer)| (seat, local.index, local.lacks_device);
    let is_same =
        seating.iter().map(|(seat, local)| essence((*seat, local))).eq(member.seated().map(essence));
    (!is_same).then_some(seating)
}

/// In a match, a bot takes over from someone who has got up.
pub(super) fn reseat(situation: &Situation, room: &mut RoomState, id: PlayerId) {
    let Some(mut member) = room.player(id).cloned() else { return };
    let Some(seating) = changed_seating(situation, room, &member) else { return };
    for &seat in member.seats() {
        room.epoch.bots[seat] = room.epoch.in_match;
    }
    member.set_seating(seating);
    room.seat(member);
}

/// Outsiders who can come in now: allowed, holding the level, and linked to every member.
pub(super) fn applicants(situation: &Situation) -> Vec<PlayerId> {
    let Situation { view, room, group, .. } = situation;
    let wants_a_seat =
        |status: &Status| !status.is_spectator && (status.is_outranked || status.members.is_empty());
    let can_enter = |&id: &PlayerId| {
        !group.contains(&id)
            && view.says(id, wants_a_seat)
            && view.has_level(id, room.level)
            && refusal(situation, room, id).is_none()
            && group.iter().all(|&member| view.are_linked(member, id))
    };
    followers(view).into_iter().filter(can_enter).collect()
}

/// Seats someone as of the room state's epoch. False if there are not seats enough.
pub(super) fn seat(situation: &Situation, room: &mut RoomState, id: PlayerId) -> bool {
    let view = &situation.view;
    let (Some(seats), Some(status), Some(key)) =
        (seats_for(situation, room, id), view.status_of(id), view.key_of(id))
    else {
        return false;
    };
    if room.player(id).is_some_and(|holder| holder.key != key) {
        return false;
    }
    remember(&mut room.known, key);
    room.has_owner_left &= key != room.owner;
    room.seat(Player::new(id, status.name.clone(), key, seats, room.epoch.id.number));
    true
}

/// The room state with today's names, votes and spectators.
pub(super) fn upkeep(situation: &Situation) -> RoomState {
    let (view, mut room) = (&situation.view, situation.room.clone());
    list_spectators(situation, &mut room);
    count_votes(view, &mut room);
    for player in room.players.iter_mut() {
        if let Some(status) = view.status_of(player.id).filter(|status| !status.name.is_empty()) {
            player.name.clone_from(&status.name);
            for local in &mut player.locals {
                if let Some(said) = status.locals.iter().find(|said| said.index == local.index) {
                    local.name.clone_from(&said.name);
                }
            }
        }
    }
    // A host may choose a map and vanish before anyone else has it.
    let is_held = room.members().any(|member| view.has_level(member.id, room.level));
    if let (false, Some(&latest)) = (is_held, view.own.levels.last()) {
        room.level = latest;
    }
    // The number was the owner's plan, and may never be reached without them.
    let is_owner_gone = room.member_with(room.owner).is_none()
        && (room.has_owner_left || !situation.absences.is_owner_expected(view.now));
    if is_owner_gone {
        room.settings.start_at = None;
    }
    room
}

fn list_spectators(situation: &Situation, room: &mut RoomState) {
    let view = &situation.view;
    let is_watching = |id| view.says(id, |status| status.is_spectator && !status.is_leaving);
    room.spectators.retain(|&id| is_watching(id) && view.are_linked(view.me, id) && !view.is_kicked(id));
    for id in followers(view) {
        if is_watching(id) && !room.spectators.contains(&id) && refusal(situation, room, id).is_none() {
            room.spectators.push(id);
            view.key_of(id).into_iter().for_each(|key| remember(&mut room.known, key));
        }
    }
}

/// Only a member who has this epoch can change their vote: one that has just restarted knows nothing of it.
fn count_votes(view: &View, room: &mut RoomState) {
    for player in room.players.iter() {
        let Some(status) = view.status_of(player.id).filter(|status| status.epoch == Some(room.epoch.id))
        else {
            continue;
        };
        if status.ready_for != room.epoch.matches + 1 {
            room.votes.retain(|key| *key != player.key);
        } else if !room.votes.contains(&player.key) {
            remember(&mut room.votes, player.key);
        }
    }
}
