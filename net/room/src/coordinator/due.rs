//! When a new epoch is due, and why.

use std::collections::BTreeMap;

use super::{PendingTransition, Situation, Timers, admission, next_epoch, stand_in};
use crate::{MAX_INPUT_DELAY, Millis, Player, Reason};

/// Long enough for a new epoch to reach a player and its status to come back.
const SETTLING_MS: Millis = 1500;
/// The same for a member who may be frozen for most of the time.
const SLOW_SETTLING_MS: Millis = 4000;
/// An epoch that confirms nothing for this long is replaced, whatever the cause.
const NO_PROGRESS_MS: Millis = 4000;
/// How long an input delay that was chosen from the ping stands, at the least.
const DELAY_HOLD_MS: Millis = 10_000;

/// The first that applies. A desync comes first, because members check themselves only for that reason.
pub(super) fn reason(
    situation: &Situation,
    timers: Timers,
    pending: Option<PendingTransition>,
) -> Option<Reason> {
    let Situation { view, room, group, .. } = situation;
    let since = |moment: Millis| view.now.saturating_sub(moment);
    if has_desync(situation) {
        return Some(Reason::Desync);
    }
    if let Some(pending) = pending {
        return Some(if pending == PendingTransition::Lobby { Reason::Lobby } else { Reason::Start });
    }
    let mut seated = room.players.iter();
    if let Some(reason) = seated.find_map(|player| change_of(situation, player, since(timers.began_at))) {
        return Some(reason);
    }
    let is_whole = group.len() == room.members().count();
    let is_out_of_step = view.own.is_halted
        || since(timers.players_in_step_at) >= SETTLING_MS
        || since(timers.all_in_step_at) >= SLOW_SETTLING_MS;
    let is_playing = room.epoch.in_match && room.is_playing(view.me);
    if !view.is_mesh(group) {
        Some(Reason::LostLink)
    } else if is_whole && !admission::applicants(situation).is_empty() {
        Some(Reason::Join)
    } else if room.epoch.id.coordinator != view.me {
        Some(Reason::NewCoordinator)
    } else if is_out_of_step {
        Some(Reason::OutOfStep)
    } else if is_playing && since(timers.progressed_at) > NO_PROGRESS_MS {
        Some(Reason::NoProgress)
    } else {
        is_input_delay_wrong(situation, since(timers.began_at)).then_some(Reason::InputDelay)
    }
}

/// How a seat's holder is no longer as the room state has them.
fn change_of(situation: &Situation, player: &Player, epoch_age: Millis) -> Option<Reason> {
    let Situation { view, room, group, .. } = situation;
    if player.is_freed || room.has_kicked(&player.key) {
        Some(Reason::Kick)
    } else if !player.is_member() {
        None
    } else if view.says(player.id, |status| status.is_leaving) {
        Some(Reason::Goodbye)
    } else if !group.contains(&player.id) {
        // A member just admitted does not count this peer until the new epoch has reached it.
        let is_arriving = player.since == room.epoch.id.number && epoch_age < SETTLING_MS;
        (!is_arriving || !view.are_linked(view.me, player.id)).then_some(Reason::LostLink)
    } else if admission::changed_seating(situation, room, player).is_some() {
        Some(Reason::Seating)
    } else {
        let wanted = stand_in::stand_in_for(view, room, group, player.id);
        (wanted.is_some() != player.stand_in.is_some()).then_some(Reason::StandIn)
    }
}

fn has_desync(Situation { view, room, group, .. }: &Situation) -> bool {
    let statuses = group.iter().filter_map(|&id| view.status_of(id));
    let mut checks =
        statuses.filter(|status| status.epoch == Some(room.epoch.id)).flat_map(|status| &status.checks);
    let mut first_seen = BTreeMap::new();
    checks.any(|(tick, sum)| *first_seen.entry(tick).or_insert(sum) != sum)
}

fn is_input_delay_wrong(Situation { view, room, .. }: &Situation, epoch_age: Millis) -> bool {
    // Otherwise a wavering ping would pause play again and again.
    let tolerance = match room.settings.input_delay {
        Some(_) => 0,
        None if epoch_age < DELAY_HOLD_MS => MAX_INPUT_DELAY,
        None => 1,
    };
    room.epoch.in_match && next_epoch::input_delay(view, room).abs_diff(room.epoch.input_delay) > tolerance
}
