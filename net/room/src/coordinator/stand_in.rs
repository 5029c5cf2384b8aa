//! For whom a bot plays, so that nobody waits for them.

use super::Situation;
use crate::view::View;
use crate::{PlayerId, Presence, RoomState, StandIn};

/// One complaint could as well be the fault of whoever makes it.
const WITNESSES_NEEDED: usize = 2;

/// Why a bot should play for one of `roster`, if it should.
pub(super) fn stand_in_for(
    view: &View,
    room: &RoomState,
    roster: &[PlayerId],
    id: PlayerId,
) -> Option<StandIn> {
    if !room.epoch.in_match {
        return None;
    }
    let why = trouble_of(view, room, roster, id)?;
    // Setting a struggling player aside helps only if somebody can play on at full speed.
    let helps_someone = roster.iter().any(|&other| trouble_of(view, room, roster, other).is_none());
    (why == StandIn::Away || helps_someone).then_some(why)
}

fn trouble_of(view: &View, room: &RoomState, roster: &[PlayerId], id: PlayerId) -> Option<StandIn> {
    let status = view.status_of(id)?;
    if status.is_away {
        Some(StandIn::Away)
    } else if room.player(id)?.desyncs.is_hopeless() {
        Some(StandIn::OutOfSync)
    } else if status.is_slow {
        Some(StandIn::SlowComputer)
    } else {
        is_unsteady_to_all(view, room, roster, id).then_some(StandIn::UnsteadyConnection)
    }
}

fn is_unsteady_to_all(view: &View, room: &RoomState, roster: &[PlayerId], id: PlayerId) -> bool {
    let can_judge = |other: PlayerId| {
        let stand_in = room.player(other).and_then(|player| player.stand_in);
        other != id
            && stand_in != Some(StandIn::UnsteadyConnection)
            && view.says(other, |status| !status.is_slow)
    };
    let witnesses = || roster.iter().copied().filter(|&other| can_judge(other));
    witnesses().all(|witness| view.says(witness, |status| status.unsteady.contains(&id)))
        && witnesses().count() >= WITNESSES_NEEDED
}

/// A member who only watches, and will go on so, holds nothing that a transition needs.
pub(super) fn need_not_report(Situation { view, room, group, .. }: &Situation, id: PlayerId) -> bool {
    room.player(id).is_some_and(|player| player.presence == Presence::Away)
        && group.contains(&id)
        && group.iter().any(|&member| room.is_playing(member))
        && stand_in_for(view, room, group, id).is_some()
}
