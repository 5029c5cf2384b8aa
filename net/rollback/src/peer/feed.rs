//! Sending the match to those who only watch: spectators, and members for whom a bot plays.
//!
//! Every peer remembers the last seconds, so whichever becomes the feeder can go on from exactly
//! where a watcher stopped.

use std::collections::{BTreeMap, VecDeque};

use antics_room::PlayerId;

use super::lineup::Lineup;
use super::message::{Batch, FeedEntry, Opening, Position, Subscription};
use crate::Game;
use crate::encoding::{encode, encode_inputs};
use crate::timeline::Frame;

/// Ten seconds.
pub(super) const REMEMBERED_ENTRIES: usize = 600;
/// During play, ticks are sent this many at a time.
const BATCH_TICKS: usize = 3;

#[derive(Default)]
pub(super) struct Feed {
    /// Each with where it leads.
    log: VecDeque<(FeedEntry, Position)>,
    watchers: BTreeMap<PlayerId, Subscriber>,
}

struct Subscriber {
    subscription: Subscription,
    /// How many of the latest entries it lacks. `None` until it has been sent something.
    behind: Option<usize>,
}

impl Feed {
    pub fn open<G: Game>(&mut self, frame: &Frame<G>, lineup: &Lineup) {
        self.push(opening(frame, lineup), position(frame, lineup));
    }

    pub fn confirm<G: Game>(&mut self, frame: &Frame<G>, lineup: &Lineup) {
        self.push(FeedEntry::Tick(encode_inputs::<G>(&frame.inputs)), position(frame, lineup));
    }

    fn push(&mut self, entry: FeedEntry, leads_to: Position) {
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
        self.watchers.insert(watcher, Subscriber { subscription, behind: None });
    }

    pub fn retain(&mut self, is_watcher: impl Fn(PlayerId) -> bool) {
        self.watchers.retain(|id, _| is_watcher(*id));
    }

    /// What each watcher is due. `confirmed` is the state that the log leads to.
    pub fn batches<G: Game>(
        &mut self,
        confirmed: &Frame<G>,
        lineup: &Lineup,
        is_playing: bool,
    ) -> Vec<(PlayerId, Batch)> {
        let Some(&(_, end)) = self.log.back() else { return Vec::new() };
        let mut batches = Vec::new();
        for (&id, Subscriber { subscription, behind }) in &mut self.watchers {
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
fn batches_after(log: &VecDeque<(FeedEntry, Position)>, last_had: usize, subscription: u32) -> Vec<Batch> {
    let empty =
        |at: Position| Batch { subscription, after: Some(at), entries: Vec::new(), checksum: at.checksum };
    let (_, start) = log[last_had];
    let mut batch = empty(start);
    let mut batches = Vec::new();
    for ((_, before), (entry, leads_to)) in log.range(last_had..).zip(log.range(last_had + 1..)) {
        if matches!((batch.entries.last(), entry), (Some(FeedEntry::Tick(_)), FeedEntry::Opening(_))) {
            batches.push(std::mem::replace(&mut batch, empty(*before)));
        }
        batch.entries.push(entry.clone());
        batch.checksum = leads_to.checksum;
    }
    batches.push(batch);
    batches
}

fn position<G: Game>(frame: &Frame<G>, lineup: &Lineup) -> Position {
    Position { epoch: lineup.epoch, tick: frame.tick, checksum: frame.checksum }
}

fn opening<G: Game>(frame: &Frame<G>, lineup: &Lineup) -> FeedEntry {
    FeedEntry::Opening(Box::new(Opening {
        lineup: lineup.clone(),
        tick: frame.tick,
        state: encode(&frame.state),
    }))
}

#[cfg(test)]
mod tests {
    use antics_room::EpochId;

    use super::*;
    use crate::{Seat, Tuning};

    struct Idle;

    impl Game for Idle {
        const NAME: &'static str = "Idle";
        const SEATS: usize = 1;
        type World = ();
        type State = ();
        type Input = u8;
        type Settings = ();
        type Track = ();

        fn load(_: &[u8], _: &Tuning) -> Result<(), String> {
            Ok(())
        }
        fn start(_: &(), _: &(), _: u64) {}
        fn reseat(_: &(), _: &mut (), _: &[Seat]) {}
        fn step(_: &(), _: &mut (), _: &[u8]) {}
        fn is_over(_: &()) -> bool {
            false
        }
    }

    fn epoch(number: u32) -> EpochId {
        EpochId { number, coordinator: PlayerId(1) }
    }

    fn lineup(number: u32) -> Lineup {
        let (seed, level, input_delay, roster, names, lineage) = Default::default();
        Lineup { epoch: epoch(number), seed, level, input_delay, roster, names, lineage }
    }

    fn frame(checksum: u64) -> Frame<Idle> {
        Frame { tick: 0, state: (), inputs: Default::default(), checksum, stepped_checksum: None }
    }

    /// What a watcher gets who has had only the opening of the first epoch.
    fn catch_up(mut feed: Feed, latest: u32) -> Vec<Batch> {
        let after = Some(position(&frame(5), &lineup(1)));
        feed.subscribe(PlayerId(2), Subscription { number: 0, epoch: latest, after });
        feed.batches(&frame(5), &lineup(latest), true).into_iter().map(|(_, batch)| batch).collect()
    }

    #[test]
    fn a_gap_hides_no_epoch_though_it_leaves_the_state_as_it_was() {
        let mut feed = Feed::default();
        (1..=3).for_each(|number| feed.open(&frame(5), &lineup(number)));

        let entries = catch_up(feed, 3).into_iter().flat_map(|batch| batch.entries);
        let opened = entries.map(|entry| match entry {
            FeedEntry::Opening(opening) => opening.lineup.epoch.number,
            FeedEntry::Tick(_) => panic!("no tick was played"),
        });
        assert_eq!(opened.collect::<Vec<_>>(), [2, 3]);
    }

    #[test]
    fn the_last_tick_of_an_epoch_can_be_checked_though_the_next_epoch_comes_with_it() {
        let mut feed = Feed::default();
        feed.open(&frame(5), &lineup(1));
        feed.confirm(&frame(77), &lineup(1));
        feed.open(&frame(5), &lineup(2));

        let [ticks, opening] = &catch_up(feed, 2)[..] else { panic!("each needs a batch") };
        assert_eq!((ticks.checksum, opening.checksum), (77, 5));
        assert!(opening.after == Some(Position { epoch: epoch(1), tick: 0, checksum: 77 }));
    }
}
