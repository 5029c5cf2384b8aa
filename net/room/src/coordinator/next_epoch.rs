//! The next epoch, from the reports: who is in it, and what it plays.

use std::cmp::Reverse;

use super::choose_state::{ChosenState, choose_state};
use super::{Attempt, PendingTransition, Situation, admission, stand_in, start};
use crate::message::{Begin, Report};
use crate::view::View;
use crate::{Charter, EpochId, MAX_INPUT_DELAY, PlayerId, Presence, Repair};

/// One tick of input delay for each such stretch of the slowest round trip.
const PING_PER_DELAY_TICK_MS: u16 = 60;

pub(super) fn choose(situation: &Situation, attempt: &Attempt, pending: Option<PendingTransition>) -> Begin {
    let view = &situation.view;
    // An outsider's charter and state belong to a group that lost.
    let reports: Vec<(PlayerId, &Report)> =
        situation.group.iter().filter_map(|id| Some((*id, attempt.reports.get(id)?.as_ref()?))).collect();
    let mut charter = newest_charter(situation, &reports).clone();
    let ChosenState { holding, repair } = choose_state(&charter, &reports, view.me);

    charter.epoch.id = EpochId { number: charter.epoch.id.number + 1, coordinator: view.me };
    charter.epoch.in_match &= holding.is_some() && pending != Some(PendingTransition::Lobby);
    charter.reason = attempt.reason;
    let starts_anyway =
        pending == Some(PendingTransition::StartAnyway) && view.has_level(view.me, charter.level);
    let mut roster = choose_roster(situation, attempt, &mut charter);
    // Whoever still lacks the map joins once it has come.
    roster.retain(|&id| !starts_anyway || view.has_level(id, charter.level));
    mark_presence(view, &mut charter, &roster);
    repair.iter().for_each(|repair| count_desync(&mut charter, repair));

    // Someone may have gone, or come, since everyone was ready.
    let is_still_ready =
        pending == Some(PendingTransition::StartIfReady) && start::is_time_to_start(situation, &charter);
    let starts = starts_anyway || is_still_ready;
    if starts {
        start::start_match(view, &mut charter);
    }
    assign_stand_ins(view, &mut charter, &roster);
    charter.epoch.input_delay = input_delay(view, &charter);

    let goes_on = charter.epoch.in_match && !starts;
    let snapshot = if goes_on { holding.map(|holding| holding.snapshot.clone()) } else { None };
    Begin { attempt: attempt.number, charter, snapshot, repair }
}

/// The last coordinator may have vanished after sending its final epoch to only some.
fn newest_charter<'a>(
    Situation { view, charter: own, .. }: &Situation<'a>,
    reports: &[(PlayerId, &'a Report)],
) -> &'a Charter {
    let theirs = reports.iter().filter_map(|(_, report)| report.charter.as_ref());
    let is_newer = |other: &&Charter| {
        other.epoch.id.number > own.epoch.id.number && view.has_level(view.me, other.level)
    };
    theirs.filter(is_newer).max_by_key(|other| other.epoch.id.number).unwrap_or(own)
}

/// The members who stay and the newcomers who fit, all of them seated.
fn choose_roster(situation: &Situation, attempt: &Attempt, charter: &mut Charter) -> Vec<PlayerId> {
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
        if roster.iter().all(|&member| view.are_linked(member, id)) && admission::seat(situation, charter, id)
        {
            roster.push(id);
        }
    }
    roster.retain(|&id| charter.player(id).is_some() || admission::seat(situation, charter, id));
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
fn mark_presence(view: &View, charter: &mut Charter, roster: &[PlayerId]) {
    for seat in 0..charter.seats.len() {
        let Some(mut player) = charter.seats[seat].take() else { continue };
        if roster.contains(&player.id) {
            player.presence = Presence::Present;
        } else if view.says(player.id, |status| status.is_leaving) {
            player.presence = Presence::Left;
            charter.has_owner_left |= player.key == charter.owner;
        } else if player.is_member() {
            player.presence = Presence::Dropped;
        }
        let is_kept = charter.epoch.in_match && !player.is_freed && !charter.has_kicked(&player.key);
        charter.seats[seat] = (player.is_member() || is_kept).then_some(player);
    }
}

fn count_desync(charter: &mut Charter, Repair { desync, .. }: &Repair) {
    for player in charter.seats.iter_mut().flatten().filter(|player| desync.odd.contains(&player.id)) {
        player.desyncs.add(desync.tick);
    }
}

fn assign_stand_ins(view: &View, charter: &mut Charter, roster: &[PlayerId]) {
    let stand_ins = charter.seats.each_ref().map(|seat| {
        let member = seat.as_ref().filter(|player| player.is_member())?;
        stand_in::stand_in_for(view, charter, roster, member.id)
    });
    for (seat, stand_in) in charter.seats.iter_mut().zip(stand_ins) {
        let Some(player) = seat else { continue };
        player.stand_in = stand_in;
        if stand_in.is_some() {
            player.presence = Presence::Away;
        }
    }
}

pub(super) fn input_delay(view: &View, charter: &Charter) -> u8 {
    let players = || charter.players().map(|(_, id)| id);
    let settled = players().filter_map(|id| view.status_of(id)).map(|status| status.worst_ping_ms);
    // A match can start before any ping has settled. The quickest is then the one to believe.
    let quickest = players().filter_map(|id| view.peers.get(id)?.ping_ms()).min().map(|ping| ping as u16);
    let worst = if players().count() > 1 { settled.chain(quickest).max().unwrap_or(0) } else { 0 };
    let measured = (worst.saturating_add(PING_PER_DELAY_TICK_MS / 2) / PING_PER_DELAY_TICK_MS).min(255) as u8;
    charter.settings.input_delay.unwrap_or(measured).clamp(1, MAX_INPUT_DELAY)
}
