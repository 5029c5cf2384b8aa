//! When a match starts, and with what.

use super::Situation;
use crate::charter::DesyncRun;
use crate::view::View;
use crate::{Charter, Player};

/// In the lobby, or after a winner. Any member's word will do, since the coordinator may be away.
pub(super) fn is_between_matches(view: &View, charter: &Charter) -> bool {
    let has_seen_a_winner =
        |member: &Player| view.says(member.id, |status| status.decided == charter.epoch.matches);
    !charter.epoch.in_match || charter.members().any(has_seen_a_winner)
}

pub(super) fn is_time_to_start(situation: &Situation, charter: &Charter) -> bool {
    let view = &situation.view;
    is_between_matches(view, charter)
        && charter.members().all(|member| view.has_level(member.id, charter.level))
        && !situation.absences.is_owner_awaited(view, charter)
        && are_enough_ready(view, charter)
}

fn are_enough_ready(view: &View, charter: &Charter) -> bool {
    let is_ready =
        |member: &Player| view.says(member.id, |status| status.ready_for == charter.epoch.matches + 1);
    let is_away = |member: &Player| view.says(member.id, |status| status.is_away);
    if let Some(wanted) = charter.settings.start_at {
        return charter.members().filter(|member| is_ready(member)).count() >= usize::from(wanted);
    }
    let has_company = charter.members().count() + usize::from(charter.settings.bots) >= 2;
    (has_company || charter.epoch.in_match)
        && charter.members().any(is_ready)
        && charter.members().all(|member| is_ready(member) || is_away(member))
}

/// Seats are kept for the absent only within one match.
pub(super) fn start_match(view: &View, charter: &mut Charter) {
    let mut bots_left = charter.settings.bots;
    for (seat, has_bot) in charter.seats.iter_mut().zip(&mut charter.epoch.bots) {
        seat.take_if(|player| !player.is_member());
        seat.iter_mut().for_each(|player| player.desyncs = DesyncRun::default());
        *has_bot = seat.is_none() && bots_left > 0;
        bots_left -= u8::from(*has_bot);
    }
    let moment = [view.now.to_le_bytes(), u64::from(charter.epoch.id.number).to_le_bytes()].concat();
    let secret = view.peers.identity().derive(&moment);
    charter.epoch.seed = u64::from_le_bytes(std::array::from_fn(|index| secret[index]));
    charter.epoch.matches += 1;
    charter.epoch.in_match = true;
    charter.settings.start_at = None;
    charter.votes.clear();
}
