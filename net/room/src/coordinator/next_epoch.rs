//! The next epoch, from the reports: who is in it, and what it plays.

use std::cmp::Reverse;

use super::choose_state::{ChosenState, choose_state};
use super::{Attempt, PendingTransition, Situation, admission, stand_in, start};
use crate::message::{Begin, HaltReport};
use crate::view::View;
use crate::{EpochId, MAX_INPUT_DELAY, Player, PlayerId, Presence, Repair, RoomState};

/// One tick of input delay for each such stretch of the slowest round trip.
const PING_PER_DELAY_TICK_MS: u16 = 60;

pub(super) fn choose(situation: &Situation, attempt: &Attempt, pending: Option<PendingTransition>) -> Begin {
    let view = &situation.view;
    // An outsider's room state and state belong to a group that lost.
    let reports: Vec<(PlayerId, &HaltReport)> =
        situation.group.iter().filter_map(|id| Some((*id, attempt.reports.get(id)?.as_ref()?))).collect();
    let mut room = newest_room_state(situation, &reports).clone();
    let ChosenState { snapshot, repair } = choose_state(&room, &reports, view.me);

    room.epoch.id = EpochId { number: room.epoch.id.number + 1, coordinator: view.me };
    room.epoch.in_match &= snapshot.is_some() && pending != Some(PendingTransition::Lobby);
    room.reason = attempt.reason;
    let starts_anyway =
        pending == Some(PendingTransition::StartAnyway) && view.has_level(view.me, room.level);
    let mut roster = choose_roster(situation, attempt, &mut room);
    // Whoever still lacks the map joins once it has come.
    if starts_anyway {
        roster.retain(|&id| view.has_level(id, room.level));
    }
    mark_presence(view, &mut room, &roster);
    roster.iter().for_each(|&id| admission::reseat(situation, &mut room, id));
    if let Some(repair) = &repair {
        count_desync(&mut room, repair);
    }

    // Someone may have gone, or come, since everyone was ready.
    let is_still_ready =
        pending == Some(PendingTransition::StartIfReady) && start::is_time_to_start(situation, &room);
    let starts = starts_anyway || is_still_ready;
    if starts {
        start::start_match(view, &mut room);
    }
    assign_stand_ins(view, &mut room, &roster);
    room.epoch.input_delay = input_delay(view, &room);

    let goes_on = room.epoch.in_match && !starts;
    let snapshot = if goes_on { snapshot.map(|confirmed| confirmed.snapshot.clone()) } else { None };
    Begin { attempt: attempt.number, room, snapshot, repair }
}

/// The last coordinator may have vanished after sending its final epoch to only some.
fn newest_room_state<'a>(
    Situation { view, room: own, .. }: &Situation<'a>,
    reports: &[(PlayerId, &'a HaltReport)],
) -> &'a RoomState {
    let theirs = reports.iter().filter_map(|(_, report)| report.room.as_ref());
    let is_newer = |other: &&RoomState| {
        other.epoch.id.number > own.epoch.id.number && view.has_level(view.me, other.level)
    };
    theirs.filter(is_newer).max_by_key(|other| other.epoch.id.number).unwrap_or(own)
}

/// The members who stay and the newcomers who fit, all of them seated.
fn choose_roster(situation: &Situation, attempt: &Attempt, room: &mut RoomState) -> Vec<PlayerId> {
    let Situation { view, group, .. } = situation;
    let stays = |id: PlayerId| {
        let has_answered = attempt
            .reports
            .get(&id)
            .is_some_and(|report| report.is_some() || stand_in::need_not_report(situation, id));
        id == view.me || has_answered && view.says(id, |status| !status.is_leaving)
    };
    let members: Vec<_> = group.iter().copied().filter(|&id| stays(id)).collect();
    let mut roster = largest_mesh(view, &members);
    let newcomers =
        attempt.reports.keys().filter(|&&id| !group.contains(&id) && stays(id) && !view.is_kicked(id));
    for &id in newcomers {
        if roster.iter().all(|&member| view.are_linked(member, id)) && admission::seat(situation, room, id) {
            roster.push(id);
        }
    }
    roster.retain(|&id| room.player(id).is_some() || admission::seat(situation, room, id));
    roster
}

/// The largest set with this peer in which everyone reaches everyone; on a tie, the senior one.
fn largest_mesh(view: &View, by_seniority: &[PlayerId]) -> Vec<PlayerId> {
    let last = by_seniority.len().saturating_sub(1);
    let subset = |mask: u32| -> Vec<PlayerId> {
        let chosen = by_seniority.iter().enumerate().filter(|(index, _)| mask >> (last - index) & 1 == 1);
        chosen.map(|(_, id)| *id).collect()
    };
    let mut masks: Vec<u32> = (0..1 << by_seniority.len()).collect();
    masks.sort_by_key(|&mask| Reverse((mask.count_ones(), mask)));
    let mesh = masks.into_iter().map(subset).find(|ids| ids.contains(&view.me) && view.is_mesh(ids));
    mesh.unwrap_or_else(|| vec![view.me])
}

/// Seats are kept for the absent only during a match.
fn mark_presence(view: &View, room: &mut RoomState, roster: &[PlayerId]) {
    for mut player in std::mem::take(&mut room.players) {
        if roster.contains(&player.id) {
            player.presence = Presence::Present;
        } else if view.says(player.id, |status| status.is_leaving) {
            player.presence = Presence::Left;
            room.has_owner_left |= player.key == room.owner;
        } else if player.is_member() {
            player.presence = Presence::Dropped;
        }
        let is_kept = room.epoch.in_match && !player.is_freed && !room.has_kicked(&player.key);
        if player.is_member() || is_kept {
            room.players.push(player);
        }
    }
}

fn count_desync(room: &mut RoomState, Repair { desync, .. }: &Repair) {
    for player in room.players.iter_mut().filter(|player| desync.odd.contains(&player.id)) {
        player.desyncs.add(desync.tick);
    }
}

fn assign_stand_ins(view: &View, room: &mut RoomState, roster: &[PlayerId]) {
    let stand_in_for = |player: &Player| match player.is_member() {
        true => stand_in::stand_in_for(view, room, roster, player.id),
        false => None,
    };
    let stand_ins: Vec<_> = room.players.iter().map(stand_in_for).collect();
    for (player, stand_in) in room.players.iter_mut().zip(stand_ins) {
        player.stand_in = stand_in;
        if stand_in.is_some() {
            player.presence = Presence::Away;
        }
    }
}

pub(super) fn input_delay(view: &View, room: &RoomState) -> u8 {
    let players = || room.playing().map(|player| player.id);
    let settled = players().filter_map(|id| view.status_of(id)).map(|status| status.worst_ping_ms);
    // A match can start before any ping has settled. The quickest is then the one to believe.
    let quickest = players().filter_map(|id| view.peers.get(id)?.ping_ms()).min().map(|ping| ping as u16);
    let worst = if players().count() > 1 { settled.chain(quickest).max().unwrap_or(0) } else { 0 };
    let measured = (worst.saturating_add(PING_PER_DELAY_TICK_MS / 2) / PING_PER_DELAY_TICK_MS).min(255) as u8;
    room.settings.input_delay.unwrap_or(measured).clamp(1, MAX_INPUT_DELAY)
}
