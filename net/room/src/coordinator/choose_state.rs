//! Whose state the next epoch starts from. This is what keeps a confirmed tick confirmed:
//!
//! 1. Only the players of the newest epoch count.
//! 2. Every two are compared at the last tick that both confirmed, so one who stopped early hides no desync.
//! 3. The side with the most holders who do not contradict themselves is right.
//! 4. On that side, the highest confirmed tick is taken, so nobody on it goes back.

use crate::message::HaltReport;
use crate::{ConfirmedSnapshot, Desync, EpochId, PlayerId, Repair, RoomState};

/// Further back than any snapshot has checksums.
const LONGEST_SEARCH_TICKS: u32 = 1024;

#[derive(Default)]
pub(super) struct ChosenState<'a> {
    /// `None` if nobody holds this match.
    pub snapshot: Option<&'a ConfirmedSnapshot>,
    pub repair: Option<Repair>,
}

#[derive(Clone, Copy)]
struct Holder<'a> {
    id: PlayerId,
    epoch: EpochId,
    snapshot: &'a ConfirmedSnapshot,
    contradicts_itself: bool,
}

pub(super) fn choose_state<'a>(
    room: &RoomState,
    reports: &[(PlayerId, &'a HaltReport)],
    coordinator: PlayerId,
) -> ChosenState<'a> {
    compare(&holders_that_count(room, reports), coordinator).unwrap_or_default()
}

fn holders_that_count<'a>(room: &RoomState, reports: &[(PlayerId, &'a HaltReport)]) -> Vec<Holder<'a>> {
    let of_this_match = |&(id, report): &(PlayerId, &'a HaltReport)| {
        let epoch = report.room.as_ref()?.epoch;
        let (snapshot, contradicts_itself) = (report.snapshot.as_ref()?, report.contradicts_itself);
        (epoch.seed == room.epoch.seed).then_some(Holder {
            id,
            epoch: epoch.id,
            snapshot,
            contradicts_itself,
        })
    };
    let mut holders: Vec<_> = reports.iter().filter_map(of_this_match).collect();
    let newest = holders.iter().max_by_key(|holder| (holder.epoch.number, holder.snapshot.tick));
    let newest = newest.map(|holder| holder.epoch);
    holders.retain(|holder| Some(holder.epoch) == newest);
    // A member with a stand-in only repeats what a player sent it. It counts if nobody else is left.
    if holders.iter().any(|holder| room.is_playing(holder.id)) {
        holders.retain(|holder| room.is_playing(holder.id));
    }
    holders
}

fn compare<'a>(holders: &[Holder<'a>], coordinator: PlayerId) -> Option<ChosenState<'a>> {
    // The earliest has the most voters.
    let last_ticks = holders.iter().map(|holder| holder.snapshot.tick);
    let Some(disputed_tick) = last_ticks.filter(|&tick| differ_at(holders, tick)).min() else {
        return Some(ChosenState { snapshot: Some(furthest(holders)?.snapshot), repair: None });
    };

    let support_of = |holder: &Holder| support(holders, holder, disputed_tick);
    let right = holders.iter().max_by_key(|holder| (support_of(holder), holder.id == coordinator))?;
    let right_checksum = right.snapshot.checksum_at(disputed_tick);
    // Whoever stopped before the disputed tick is on no side, and so not wrong.
    let is_odd = |holder: &Holder| {
        let checksum = holder.snapshot.checksum_at(disputed_tick);
        checksum.is_some() && checksum != right_checksum
    };
    let (odd, agreeing): (Vec<Holder>, Vec<Holder>) = holders.iter().partition(|holder| is_odd(holder));
    let source = furthest(&agreeing)?;

    let desync = Desync {
        tick: first_bad_tick(holders, disputed_tick)?,
        odd: odd.iter().map(|holder| holder.id).collect(),
    };
    let is_certain = odd.iter().all(|holder| support_of(holder) < support_of(right));
    let repair = Repair { desync, source: source.id, is_certain };
    Some(ChosenState { snapshot: Some(source.snapshot), repair: Some(repair) })
}

fn furthest<'a>(holders: &[Holder<'a>]) -> Option<Holder<'a>> {
    holders.iter().copied().max_by_key(|holder| holder.snapshot.tick)
}

/// How many holders who do not contradict themselves have this one's checksum for `tick`.
fn support(holders: &[Holder], holder: &Holder, tick: u32) -> usize {
    let Some(checksum) = holder.snapshot.checksum_at(tick) else { return 0 };
    let allies = holders.iter().filter(|ally| ally.snapshot.checksum_at(tick) == Some(checksum));
    allies.filter(|ally| !ally.contradicts_itself).count()
}

fn first_bad_tick(holders: &[Holder], disputed_tick: u32) -> Option<u32> {
    let ticks = disputed_tick.saturating_sub(LONGEST_SEARCH_TICKS)..=disputed_tick;
    ticks.rev().take_while(|&tick| differ_at(holders, tick)).last()
}

fn differ_at(holders: &[Holder], tick: u32) -> bool {
    let checksums = || holders.iter().filter_map(|holder| holder.snapshot.checksum_at(tick));
    checksums().min() != checksums().max()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each holder has checksums from tick 1, and may contradict itself. Ids count from 1, the coordinator.
    fn choice(held: &[(&[u64], bool)]) -> (u32, Option<(u32, Vec<u64>, bool)>) {
        let snapshot = |(sums, _): &(&[u64], bool)| ConfirmedSnapshot {
            tick: sums.len() as u32,
            checksums: sums.to_vec(),
            snapshot: Vec::new(),
        };
        let snapshots: Vec<_> = held.iter().map(snapshot).collect();
        let epoch = EpochId { number: 1, coordinator: PlayerId(1) };
        let holders: Vec<_> = (0..held.len())
            .map(|index| Holder {
                id: PlayerId(index as u64 + 1),
                epoch,
                snapshot: &snapshots[index],
                contradicts_itself: held[index].1,
            })
            .collect();
        let chosen = compare(&holders, PlayerId(1)).unwrap();
        let summary = |Repair { desync, is_certain, .. }| {
            (desync.tick, desync.odd.iter().map(|id| id.0).collect(), is_certain)
        };
        (chosen.snapshot.unwrap().tick, chosen.repair.map(summary))
    }

    #[test]
    fn the_highest_tick_on_the_right_side_is_taken() {
        assert_eq!(choice(&[(&[1, 2], false), (&[1, 2, 3, 4], false)]), (4, None));
        let outvoted = [(&[1, 8, 9, 9, 9][..], false), (&[1, 2, 3], false), (&[1, 2, 3, 4], false)];
        assert_eq!(choice(&outvoted), (4, Some((2, vec![1], true))));
    }

    #[test]
    fn a_holder_who_stopped_early_hides_no_desync_among_the_others() {
        let held = [(&[1][..], false), (&[1, 2, 3], false), (&[1, 2, 3], false), (&[1, 2, 9, 9], false)];
        assert_eq!(choice(&held), (3, Some((3, vec![4], true))));
    }

    #[test]
    fn between_two_a_contradiction_decides_and_otherwise_nobody_can_tell() {
        assert_eq!(choice(&[(&[1, 8, 9], true), (&[1, 2], false)]), (2, Some((2, vec![1], true))));
        assert_eq!(choice(&[(&[1, 8, 9], false), (&[1, 2], false)]), (3, Some((2, vec![2], false))));
    }
}
