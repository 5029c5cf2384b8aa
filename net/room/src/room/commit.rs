//! The coordinator picks the next epoch from the reports: who is in it, and whose state it starts from.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Room;
use super::lead::{Attempt, Wish};
use crate::charter::remember;
use crate::message::{Begin, Message, Report};
use crate::{Charter, Desync, EpochId, Holding, Player, PlayerId, Presence};

impl Room {
    pub(super) fn commit(&mut self, attempt: Attempt) {
        let reports: BTreeMap<_, _> =
            attempt.reports.into_iter().filter_map(|(id, report)| Some((id, report?))).collect();
        let (me, group) = (self.me(), self.group());
        // An outsider's charter and state belong to a group that lost.
        let insiders: Vec<(PlayerId, &Report)> =
            group.iter().filter_map(|id| Some((*id, reports.get(id)?))).collect();
        let Some(own) = self.charter.clone() else { return };
        // The last coordinator may have vanished after sending its final epoch to only some.
        let charters = insiders.iter().filter_map(|(_, report)| report.charter.as_ref());
        let is_newer = |other: &&Charter| {
            other.epoch.id.number > own.epoch.id.number && self.status.levels.contains(&other.level)
        };
        let mut charter =
            charters.filter(is_newer).max_by_key(|other| other.epoch.id.number).unwrap_or(&own).clone();
        let (holding, desync) = choose_state(&charter, &insiders, me);

        let staying =
            |id: &PlayerId| self.status_of(*id).is_some_and(|status| !status.is_leaving) || *id == me;
        let mut roster =
            self.largest_mesh(&insiders.iter().map(|(id, _)| *id).filter(staying).collect::<Vec<_>>());
        if charter.epoch.id.coordinator != me {
            // The number was the last host's plan, and may never be reached now.
            charter.settings.start_at = None;
        }
        charter.epoch.id = EpochId { number: charter.epoch.id.number + 1, coordinator: me };
        for &id in reports.keys().filter(|id| !group.contains(id) && staying(id) && !self.is_kicked(**id)) {
            if roster.iter().all(|&member| self.are_linked(member, id)) && self.admit(&mut charter, id) {
                roster.push(id);
            }
        }
        roster.retain(|&id| charter.player(id).is_some() || self.admit(&mut charter, id));

        let starts = self.leader.wish == Some(Wish::Match);
        charter.epoch.in_match &= self.leader.wish.is_none() && holding.is_some();
        self.mark_presence(&mut charter, &roster);
        // Someone may have gone, or come, since everyone was ready.
        if starts && self.is_time_to_start(&charter) {
            self.start_match(&mut charter);
            self.mark_presence(&mut charter, &roster);
        }
        charter.epoch.input_delay = self.input_delay(&charter, &roster);

        let goes_on = charter.epoch.in_match && !starts;
        let snapshot = holding.filter(|_| goes_on).map(|holding| holding.snapshot.clone());
        let begin = Begin { attempt: attempt.number, charter, snapshot, desync };
        let message = Message::Begin(Box::new(begin.clone()));
        for id in roster {
            self.send(id, &message);
        }
        self.begin(begin);
    }

    /// The largest set with this peer in which everyone reaches everyone; on a tie, the senior one.
    fn largest_mesh(&self, by_seniority: &[PlayerId]) -> Vec<PlayerId> {
        let last = by_seniority.len().saturating_sub(1);
        let subset = |mask: u32| -> Vec<PlayerId> {
            by_seniority
                .iter()
                .enumerate()
                .filter(|(index, _)| mask >> (last - index) & 1 == 1)
                .map(|(_, id)| *id)
                .collect()
        };
        let is_mesh = |ids: &Vec<PlayerId>| {
            ids.contains(&self.me())
                && ids.iter().all(|&one| ids.iter().all(|&other| self.are_linked(one, other)))
        };
        let mut masks: Vec<u32> = (0..1 << by_seniority.len()).collect();
        masks.sort_by_key(|&mask| Reverse((mask.count_ones(), mask)));
        masks.into_iter().map(subset).find(is_mesh).unwrap_or_else(|| vec![self.me()])
    }

    fn admit(&self, charter: &mut Charter, id: PlayerId) -> bool {
        let (Some(seat), Some(status)) = (charter.seat_for(id), self.status_of(id)) else { return false };
        let key = self.peers.get(&id).map_or(self.key, |peer| peer.key);
        if charter.player(id).is_some_and(|owner| owner.key != key) {
            return false;
        }
        remember(&mut charter.known, key);
        let since = charter.epoch.id.number;
        charter.epoch.bots[seat] = false;
        charter.seats[seat] =
            Some(Player { id, name: status.name.clone(), presence: Presence::Present, key, since });
        true
    }

    /// Seats are kept for the absent only during a match.
    fn mark_presence(&self, charter: &mut Charter, roster: &[PlayerId]) {
        for seat in &mut charter.seats {
            let Some(player) = seat else { continue };
            let status = self.status_of(player.id);
            player.presence = match (roster.contains(&player.id), status) {
                (true, Some(status)) if status.is_away && charter.epoch.in_match => Presence::Away,
                (true, _) => Presence::Present,
                (false, Some(status)) if status.is_leaving => Presence::Left,
                (false, _) if player.is_member() => Presence::Dropped,
                (false, _) => player.presence,
            };
            if !player.is_member() && (!charter.epoch.in_match || charter.kicked.contains(&player.key)) {
                *seat = None;
            }
        }
    }

    fn start_match(&self, charter: &mut Charter) {
        let secret = self
            .identity
            .derive(&[self.now.to_le_bytes(), u64::from(charter.epoch.id.number).to_le_bytes()].concat());
        let mut bots_left = charter.settings.bots;
        let mut fill = |seat: &Option<Player>| {
            let takes_a_bot = seat.is_none() && bots_left > 0;
            bots_left -= u8::from(takes_a_bot);
            takes_a_bot
        };
        charter.epoch.bots = charter.seats.each_ref().map(&mut fill);
        charter.epoch.seed = u64::from_le_bytes(std::array::from_fn(|index| secret[index]));
        charter.epoch.matches += 1;
        charter.epoch.in_match = true;
        charter.settings.start_at = None;
    }
}

/// The highest confirmed tick among those who agree with the majority, the coordinator's side on a tie.
///
/// Every transition compares checksums, so none can paper over a desync unnoticed.
fn choose_state<'a>(
    charter: &Charter,
    reports: &[(PlayerId, &'a Report)],
    me: PlayerId,
) -> (Option<&'a Holding>, Option<Desync>) {
    let held = |&(id, report): &(PlayerId, &'a Report)| {
        let theirs = report.charter.as_ref().filter(|theirs| theirs.epoch.seed == charter.epoch.seed)?;
        Some((id, theirs.epoch.id, report.holding.as_ref()?))
    };
    let mut holders: Vec<_> = reports.iter().filter_map(held).collect();
    let Some(&(_, latest, _)) = holders.iter().max_by_key(|(_, epoch, holding)| (epoch.number, holding.tick))
    else {
        return (None, None);
    };
    // A member that is away holds an old tick. It still supplies the state if nobody else can.
    let highest =
        holders.iter().filter(|holder| holder.1 == latest).map(|holder| holder.2.tick).max().unwrap_or(0);
    holders.retain(|(id, epoch, holding)| {
        *epoch == latest && (holding.tick == highest || charter.players().any(|(_, player)| player == *id))
    });

    let common = holders.iter().map(|holder| holder.2.tick).min().unwrap_or(0);
    let sums_at = |tick| holders.iter().filter_map(move |holder| holder.2.checksum_at(tick));
    let votes = |sum: Option<u64>| sums_at(common).filter(|other| Some(*other) == sum).count();
    let majority = holders
        .iter()
        .map(|(id, _, holding)| (*id, holding.checksum_at(common)))
        .max_by_key(|&(id, sum)| (votes(sum), id == me))
        .and_then(|(_, sum)| sum);
    let agrees = |holding: &Holding| holding.checksum_at(common).is_none_or(|sum| Some(sum) == majority);

    let odd: Vec<_> = holders.iter().filter(|holder| !agrees(holder.2)).map(|holder| holder.0).collect();
    let differs = |tick: &u32| sums_at(*tick).min() != sums_at(*tick).max();
    let first_bad = (common.saturating_sub(1024)..=common).rev().take_while(differs).last();
    let chosen = holders
        .iter()
        .map(|holder| holder.2)
        .filter(|holding| agrees(holding))
        .max_by_key(|holding| holding.tick);
    (chosen, first_bad.map(|tick| Desync { tick, odd }))
}
