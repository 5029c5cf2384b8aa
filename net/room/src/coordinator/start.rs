//! When a match starts, and with what.

use super::Situation;
use crate::player::DesyncRun;
use crate::view::View;
use crate::{Player, RoomState, SEATS};

/// In the lobby, or after a winner. Any member's word will do, since the coordinator may be away.
pub(super) fn is_between_matches(view: &View, room: &RoomState) -> bool {
    let has_seen_a_winner =
        |member: &Player| view.says(member.id, |status| status.decided == room.epoch.matches);
    !room.epoch.in_match || room.members().any(has_seen_a_winner)
}

pub(super) fn is_time_to_start(situation: &Situation, room: &RoomState) -> bool {
    let view = &situation.view;
    is_between_matches(view, room)
        && room.members().all(|member| view.has_level(member.id, room.level))
        && !situation.absences.is_owner_awaited(view, room)
        && are_enough_ready(view, room)
}

fn are_enough_ready(view: &View, room: &RoomState) -> bool {
    let is_ready =
        |member: &Player| view.says(member.id, |status| status.ready_for == room.epoch.matches + 1);
    let is_away = |member: &Player| view.says(member.id, |status| status.is_away);
    if let Some(wanted) = room.settings.start_at {
        return seats_of(room.members().filter(|member| is_ready(member))) >= usize::from(wanted);
    }
    let has_company = seats_of(room.members()) + usize::from(room.settings.bots) >= room.seat_count.min(2);
    (has_company || room.epoch.in_match)
        && room.members().any(is_ready)
        && room.members().all(|member| is_ready(member) || is_away(member))
}

fn seats_of<'a>(players: impl Iterator<Item = &'a Player>) -> usize {
    players.map(|player| player.seats.len()).sum()
}

/// Seats are kept for the absent only within one match.
pub(super) fn start_match(view: &View, room: &mut RoomState) {
    room.players.retain(Player::is_member);
    room.players.iter_mut().for_each(|player| player.desyncs = DesyncRun::default());
    let mut bots = [false; SEATS];
    let empty_seats = (0..room.seat_count).filter(|&seat| room.holder_of(seat).is_none());
    empty_seats.take(room.settings.bots.into()).for_each(|seat| bots[seat] = true);
    room.epoch.bots = bots;
    let moment = [view.now.to_le_bytes(), u64::from(room.epoch.id.number).to_le_bytes()].concat();
    let secret = view.peers.identity().derive(&moment);
    room.epoch.seed = u64::from_le_bytes(std::array::from_fn(|index| secret[index]));
    room.epoch.matches += 1;
    room.epoch.in_match = true;
    room.settings.start_at = None;
    room.votes.clear();
}
