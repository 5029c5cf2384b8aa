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
    watchers: BTreeMap<PlayerId, Watcher>,
}

struct Watcher {
    subscription: Subscription,
    /// How many of the latest entries it lacks. `None` until it has been sent something.
    behind: Option<usize>,
}

impl Feed {
    pub fn open(&mut self, state: &State, lineup: &Lineup) {
        self.push(opening(state, lineup), Position { epoch: lineup.epoch, checksum: state.checksum() });
    }

    pub fn confirm(&mut self, frame: &Frame, lineup: &Lineup) {
        self.push(Entry::Tick(frame.inputs), Position { epoch: lineup.epoch, checksum: frame.checksum });
    }

    fn push(&mut self, entry: Entry, leads_to: Position) {
        if self.log.len() == REMEMBERED_ENTRIES {
            self.log.pop_front();
        }
        self.log.push_back((entry, leads_to));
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
    pub fn batches(
        &mut self,
        confirmed: &State,
        lineup: &Lineup,
        is_playing: bool,
    ) -> Vec<(PlayerId, Batch)> {
        let Some(&(_, end)) = self.log.back() else { return Vec::new() };
        let mut batches = Vec::new();
        for (&id, Watcher { subscription, behind }) in &mut self.watchers {
            let lacks = match *behind {
                _ if lineup.epoch.number < subscription.epoch => continue,
                Some(count) if count < if is_playing { BATCH_TICKS } else { 1 } => continue,
                Some(count) => Some(count),
                None => self.log.iter().rev().position(|(_, at)| Some(*at) == subscription.after),
            };
            let due = match lacks.and_then(|count| self.log.len().checked_sub(count + 1)) {
                Some(last_had) => batches_after(&self.log, last_had, subscription.number),
                None => {
                    let entries = vec![opening(confirmed, lineup)];
                    vec![Batch {
                        subscription: subscription.number,
                        after: None,
                        entries,
                        checksum: end.checksum,
                    }]
                }
            };
            *behind = Some(0);
            batches.extend(due.into_iter().map(|batch| (id, batch)));
        }
        batches
    }
}

/// A batch is checked only by where it ends, so each opening starts another. It would hide a wrong tick before it.
fn batches_after(log: &VecDeque<(Entry, Position)>, last_had: usize, subscription: u32) -> Vec<Batch> {
    let empty =
        |at: Position| Batch { subscription, after: Some(at), entries: Vec::new(), checksum: at.checksum };
    let mut position = log[last_had].1;
    let mut batch = empty(position);
    let mut batches = Vec::new();
    for (entry, leads_to) in log.range(last_had + 1..) {
        if matches!((batch.entries.last(), entry), (Some(Entry::Tick(_)), Entry::Opening(_))) {
            batches.push(std::mem::replace(&mut batch, empty(position)));
        }
        position = *leads_to;
        batch.entries.push(entry.clone());
        batch.checksum = position.checksum;
    }
    batches.push(batch);
    batches
}

fn opening(state: &State, lineup: &Lineup) -> Entry {
    Entry::Opening(Box::new(Opening { lineup: lineup.clone(), state: state.to_bytes() }))
}

#[cfg(test)]
mod tests {
    use antics_room::EpochId;

    use super::*;

    fn epoch(number: u32) -> EpochId {
        EpochId { number, coordinator: PlayerId(1) }
    }

    fn lineup(number: u32) -> Lineup {
        let (level, input_delay, names, lineage) = Default::default();
        Lineup { epoch: epoch(number), level, input_delay, names, lineage }
    }

    /// What a watcher gets who has had only the opening of the first epoch.
    fn catch_up(mut feed: Feed, state: &State, latest: u32) -> Vec<Batch> {
        let after = Some(Position { epoch: epoch(1), checksum: state.checksum() });
        feed.subscribe(PlayerId(2), Subscription { number: 0, epoch: latest, after });
        feed.batches(state, &lineup(latest), true).into_iter().map(|(_, batch)| batch).collect()
    }

    #[test]
    fn a_gap_hides_no_epoch_though_it_leaves_the_state_as_it_was() {
        let (mut feed, state) = (Feed::default(), State::default());
        (1..=3).for_each(|number| feed.open(&state, &lineup(number)));

        let entries = catch_up(feed, &state, 3).into_iter().flat_map(|batch| batch.entries);
        let opened = entries.map(|entry| match entry {
            Entry::Opening(opening) => opening.lineup.epoch.number,
            Entry::Tick(_) => panic!("no tick was played"),
        });
        assert_eq!(opened.collect::<Vec<_>>(), [2, 3]);
    }

    #[test]
    fn the_last_tick_of_an_epoch_can_be_checked_though_the_next_epoch_comes_with_it() {
        let (mut feed, state) = (Feed::default(), State::default());
        feed.open(&state, &lineup(1));
        feed.confirm(&Frame { state, inputs: Default::default(), checksum: 77 }, &lineup(1));
        feed.open(&state, &lineup(2));

        let [ticks, opening] = &catch_up(feed, &state, 2)[..] else { panic!("each needs a batch") };
        assert_eq!((ticks.checksum, opening.checksum), (77, state.checksum()));
        assert!(opening.after == Some(Position { epoch: epoch(1), checksum: 77 }));
    }
}
