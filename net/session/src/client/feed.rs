//! Sending the match to those who only watch: spectators, and members for whom a bot plays.
//!
//! Every peer remembers the last seconds, so whichever becomes the feeder can go on from exactly
//! where a watcher stopped.

use std::collections::{BTreeMap, VecDeque};

use antics_room::PlayerId;
use antics_sim::State;

use super::lineup::Lineup;
use super::message::{Batch, Entry, Opening, Position, Subscription};
use crate::timeline::Frame;

/// Ten seconds.
pub(super) const REMEMBERED_ENTRIES: usize = 600;
/// During play, ticks are sent this many at a time.
const BATCH_TICKS: usize = 3;

#[derive(Default)]
pub(super) struct Feed {
    /// Each with where it leads.
    log: VecDeque<(Entry, Position)>,
    lineup: Option<Lineup>,
    watchers: BTreeMap<PlayerId, Watcher>,
}

struct Watcher {
    subscription: Subscription,
    /// How many of the latest entries it lacks. `None` until it has been sent something.
    behind: Option<usize>,
}

impl Feed {
    pub fn open(&mut self, state: &State, lineup: Lineup) {
        let opening = Opening { lineup: lineup.clone(), state: state.to_bytes() };
        self.lineup = Some(lineup);
        self.push(Entry::Opening(Box::new(opening)), state.checksum());
    }

    pub fn confirm(&mut self, frame: &Frame) {
        self.push(Entry::Tick(frame.inputs), frame.checksum);
    }

    fn push(&mut self, entry: Entry, checksum: u64) {
        let Some(Lineup { epoch, .. }) = self.lineup else { return };
        if self.log.len() == REMEMBERED_ENTRIES {
            self.log.pop_front();
        }
        self.log.push_back((entry, Position { epoch, checksum }));
        self.watchers
            .values_mut()
            .filter_map(|watcher| watcher.behind.as_mut())
            .for_each(|behind| *behind += 1);
    }

    pub fn subscribe(&mut self, watcher: PlayerId, subscription: Subscription) {
        self.watchers.insert(watcher, Watcher { subscription, behind: None });
    }

    pub fn retain(&mut self, is_watcher: impl Fn(PlayerId) -> bool) {
        self.watchers.retain(|id, _| is_watcher(*id));
    }

    /// What each watcher is due. `confirmed` is the state that the log leads to.
    pub fn batches(&mut self, confirmed: &State, is_playing: bool) -> Vec<(PlayerId, Batch)> {
        let (Some(lineup), Some(&(_, end))) = (&self.lineup, self.log.back()) else { return Vec::new() };
        let mut batches = Vec::new();
        for (&id, Watcher { subscription, behind }) in &mut self.watchers {
            let lacks = match *behind {
                _ if lineup.epoch.number < subscription.epoch => continue,
                Some(count) if count < if is_playing { BATCH_TICKS } else { 1 } => continue,
                Some(count) => Some(count),
                None => self.log.iter().rev().position(|(_, at)| Some(*at) == subscription.after),
            };
            let (after, entries) = match lacks.and_then(|count| self.log.len().checked_sub(count + 1)) {
                Some(last_had) => {
                    let entries = self.log.range(last_had + 1..).map(|(entry, _)| entry.clone());
                    (Some(self.log[last_had].1), entries.collect())
                }
                None => {
                    let opening = Opening { lineup: lineup.clone(), state: confirmed.to_bytes() };
                    (None, vec![Entry::Opening(Box::new(opening))])
                }
            };
            *behind = Some(0);
            batches.push((
                id,
                Batch { subscription: subscription.number, after, entries, checksum: end.checksum },
            ));
        }
        batches
    }
}

#[cfg(test)]
mod tests {
    use antics_room::EpochId;

    use super::*;

    fn epoch(number: u32) -> EpochId {
        EpochId { number, coordinator: PlayerId(1) }
    }

    #[test]
    fn a_gap_hides_no_epoch_though_it_leaves_the_state_as_it_was() {
        let (mut feed, state) = (Feed::default(), State::default());
        for number in 1..=3 {
            let (level, input_delay, names, lineage) = Default::default();
            feed.open(&state, Lineup { epoch: epoch(number), level, input_delay, names, lineage });
        }
        let after = Some(Position { epoch: epoch(1), checksum: state.checksum() });
        feed.subscribe(PlayerId(2), Subscription { number: 0, epoch: 3, after });

        let (_, batch) = feed.batches(&state, true).remove(0);
        let opened = batch.entries.iter().map(|entry| match entry {
            Entry::Opening(opening) => opening.lineup.epoch.number,
            Entry::Tick(_) => panic!("no tick was played"),
        });
        assert_eq!(opened.collect::<Vec<_>>(), [2, 3]);
    }
}
