//! Whose state the next epoch starts from. This is what keeps a confirmed tick confirmed:
//!
//! 1. Only the players of the newest epoch count.
//! 2. Every two are compared at the last tick that both confirmed, so one who stopped early hides no desync.
//! 3. The side with the most holders who do not contradict themselves is right.
//! 4. On that side, the highest confirmed tick is taken, so nobody on it goes back.

use crate::message::Report;
use crate::{Charter, Desync, EpochId, Holding, PlayerId, Repair};

/// Further back than any holding has checksums.
const LONGEST_SEARCH_TICKS: u32 = 1024;

#[derive(Default)]
pub(super) struct ChosenState<'a> {
    /// `None` if nobody holds this match.
    pub holding: Option<&'a Holding>,
    pub repair: Option<Repair>,
}

#[derive(Clone, Copy)]
struct Holder<'a> {
    id: PlayerId,
    epoch: EpochId,
    holding: &'a Holding,
    contradicts_itself: bool,
}

pub(super) fn choose_state<'a>(
    charter: &Charter,
    reports: &[(PlayerId, &'a Report)],
    coordinator: PlayerId,
) -> ChosenState<'a> {
    compare(&holders_that_count(charter, reports), coordinator).unwrap_or_default()
}

fn holders_that_count<'a>(charter: &Charter, reports: &[(PlayerId, &'a Report)]) -> Vec<Holder<'a>> {
    let of_this_match = |&(id, report): &(PlayerId, &'a Report)| {
        let epoch = report.charter.as_ref()?.epoch;
        let (holding, contradicts_itself) = (report.holding.as_ref()?, report.contradicts_itself);
        (epoch.seed == charter.epoch.seed).then_some(Holder {
            id,
            epoch: epoch.id,
            holding,
            contradicts_itself,
        })
    };
    let mut holders: Vec<_> = reports.iter().filter_map(of_this_match).collect();
    let newest = holders.iter().max_by_key(|holder| (holder.epoch.number, holder.holding.tick));
    let newest = newest.map(|holder| holder.epoch);
    holders.retain(|holder| Some(holder.epoch) == newest);
    // A member with a stand-in only repeats what a player sent it. It counts if nobody else is left.
    if holders.iter().any(|holder| charter.is_playing(holder.id)) {
        holders.retain(|holder| charter.is_playing(holder.id));
    }
    holders
}

fn compare<'a>(holders: &[Holder<'a>], coordinator: PlayerId) -> Option<ChosenState<'a>> {
    // The earliest has the most voters.
    let last_ticks = holders.iter().map(|holder| holder.holding.tick);
    let disputed_tick = last_ticks.filter(|&tick| differ_at(holders, tick)).min();
    let side = |holder: &Holder| holder.holding.checksum_at(disputed_tick?);
    let support = |holder: &Holder| {
        let allies = holders.iter().filter(|ally| side(ally).is_some() && side(ally) == side(holder));
        allies.filter(|ally| !ally.contradicts_itself).count()
    };
    let right = holders.iter().max_by_key(|holder| (support(holder), holder.id == coordinator))?;
    let (agreeing, odd): (Vec<&Holder>, Vec<&Holder>) =
        holders.iter().partition(|holder| side(holder).is_none() || side(holder) == side(right));
    let source = agreeing.into_iter().max_by_key(|holder| holder.holding.tick)?;

    let repair = disputed_tick.and_then(|tick| first_bad_tick(holders, tick)).map(|tick| Repair {
        desync: Desync { tick, odd: odd.iter().map(|holder| holder.id).collect() },
        source: source.id,
        is_certain: odd.iter().all(|holder| support(holder) < support(right)),
    });
    Some(ChosenState { holding: Some(source.holding), repair })
}

fn first_bad_tick(holders: &[Holder], disputed_tick: u32) -> Option<u32> {
    let ticks = disputed_tick.saturating_sub(LONGEST_SEARCH_TICKS)..=disputed_tick;
    ticks.rev().take_while(|&tick| differ_at(holders, tick)).last()
}

fn differ_at(holders: &[Holder], tick: u32) -> bool {
    let checksums = || holders.iter().filter_map(|holder| holder.holding.checksum_at(tick));
    checksums().min() != checksums().max()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each holder has checksums from tick 1, and may contradict itself. Ids count from 1, the coordinator.
    fn choice(held: &[(&[u64], bool)]) -> (u32, Option<(u32, Vec<u64>, bool)>) {
        let holding = |(sums, _): &(&[u64], bool)| Holding {
            tick: sums.len() as u32,
            checksums: sums.to_vec(),
            snapshot: Vec::new(),
        };
        let holdings: Vec<_> = held.iter().map(holding).collect();
        let epoch = EpochId { number: 1, coordinator: PlayerId(1) };
        let holders: Vec<_> = (0..held.len())
            .map(|index| Holder {
                id: PlayerId(index as u64 + 1),
                epoch,
                holding: &holdings[index],
                contradicts_itself: held[index].1,
            })
            .collect();
        let chosen = compare(&holders, PlayerId(1)).unwrap();
        let summary = |Repair { desync, is_certain, .. }| {
            (desync.tick, desync.odd.iter().map(|id| id.0).collect(), is_certain)
        };
        (chosen.holding.unwrap().tick, chosen.repair.map(summary))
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
