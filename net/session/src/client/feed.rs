//! Sending the match to those who only watch: spectators, and members for whom a bot plays.
//!
//! Every peer remembers the last seconds, so whichever becomes the feeder can go on from exactly
//! where a watcher stopped.

use std::collections::{BTreeMap, VecDeque};

use antics_room::PlayerId;
use antics_sim::State;

use super::lineup::Lineup;
use super::message::{Batch, Entry, Opening, Subscription};
use crate::timeline::Frame;

/// Ten seconds.
pub(super) const REMEMBERED_ENTRIES: usize = 600;
/// During play, ticks are sent this many at a time.
const BATCH_TICKS: usize = 3;

#[derive(Default)]
pub(super) struct Feed {
    /// Each with the checksum of the state that it leads to.
    log: VecDeque<(Entry, u64)>,
    lineup: Option<Lineup>,
    watchers: BTreeMap<PlayerId, Watcher>,
}

struct Watcher {
    subscription: Subscription,
    /// How many of the latest entries it lacks. `None` until it has been sent something.
    behind: Option<usize>,
}

impl Feed {
    pub fn open(&mut self, state: &State, lineup: Lineup, void_from: Option<u32>) {
        let opening = Opening { lineup: lineup.clone(), state: state.to_bytes(), void_from };
        self.push(Entry::Opening(Box::new(opening)), state.checksum());
        self.lineup = Some(lineup);
    }

    pub fn confirm(&mut self, frame: &Frame) {
        self.push(Entry::Tick(frame.inputs), frame.checksum);
    }

    fn push(&mut self, entry: Entry, checksum: u64) {
        if self.log.len() == REMEMBERED_ENTRIES {
            self.log.pop_front();
        }
        self.log.push_back((entry, checksum));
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
        let (Some(lineup), Some(&(_, checksum))) = (&self.lineup, self.log.back()) else { return Vec::new() };
        let mut batches = Vec::new();
        for (&id, Watcher { subscription, behind }) in &mut self.watchers {
            let lacks = match *behind {
                _ if lineup.epoch.number < subscription.epoch => continue,
                Some(count) if count < if is_playing { BATCH_TICKS } else { 1 } => continue,
                Some(count) => Some(count),
                None => self.log.iter().rev().position(|(_, sum)| Some(*sum) == subscription.after),
            };
            let (after, entries) = match lacks.and_then(|count| self.log.len().checked_sub(count + 1)) {
                Some(last_had) => {
                    let entries = self.log.range(last_had + 1..).map(|(entry, _)| entry.clone());
                    (Some(self.log[last_had].1), entries.collect())
                }
                None => {
                    let opening =
                        Opening { lineup: lineup.clone(), state: confirmed.to_bytes(), void_from: None };
                    (None, vec![Entry::Opening(Box::new(opening))])
                }
            };
            *behind = Some(0);
            batches.push((id, Batch { subscription: subscription.number, after, entries, checksum }));
        }
        batches
    }
}
