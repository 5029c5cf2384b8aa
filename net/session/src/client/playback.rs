//! Watching: asking a player for the match, checking what comes, and playing it out evenly.
//!
//! A batch is simulated as it arrives and kept only if it ends on the feeder's checksum, so a
//! watcher never shows a match that did not happen.

use std::collections::VecDeque;
use std::time::Duration;

use antics_room::{EpochId, PlayerId};
use antics_sim::{Input, SEATS, State};

use super::feed::REMEMBERED_ENTRIES;
use super::lineup::Lineup;
use super::message::{Batch, Entry, Position, Subscription};
use super::venue::Venue;
use crate::TICK;

/// A watcher stays about this far behind, to ride out late batches.
const BUFFER_TICKS: usize = 12;
/// Beyond this it skips ahead instead of hurrying.
const LONGEST_BUFFER_TICKS: usize = BUFFER_TICKS * 10;
const MAX_WAITING_STEPS: usize = REMEMBERED_ENTRIES * 3;
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(1200);

/// A checked entry of the stream.
pub(super) enum Step {
    Open { state: State, lineup: Box<Lineup> },
    Tick { state: State, inputs: [Input; SEATS] },
}

/// The state that all that has been checked leads to.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub epoch: EpochId,
    pub state: State,
}

impl Head {
    fn position(self) -> Position {
        Position { epoch: self.epoch, checksum: self.state.checksum() }
    }
}

#[derive(Default)]
pub(super) struct Playback {
    feeder: Option<PlayerId>,
    subscription: u32,
    ask_at: Duration,
    head: Option<Head>,
    waiting: VecDeque<Step>,
    budget: Duration,
}

impl Playback {
    /// Forgets all that is waiting, and goes on from `head`.
    pub fn reset(&mut self, head: Option<Head>) {
        *self = Self { subscription: self.subscription.wrapping_add(1), head, ..Self::default() };
    }

    /// A request, if the feeder is another than before or has fallen silent.
    pub fn ask(&mut self, now: Duration, feeder: PlayerId, epoch: EpochId) -> Option<Subscription> {
        if self.feeder.replace(feeder) == Some(feeder) && now < self.ask_at {
            return None;
        }
        self.subscription = self.subscription.wrapping_add(1);
        self.ask_at = now + ASK_AGAIN_AFTER;
        let after = self.head.map(Head::position);
        Some(Subscription { number: self.subscription, epoch: epoch.number, after })
    }

    /// A member is given each epoch by the room, so for it `only` is the one that it has.
    pub fn receive(
        &mut self,
        now: Duration,
        from: PlayerId,
        batch: Batch,
        venue: &Venue,
        only: Option<EpochId>,
    ) {
        let follows_on = batch.after.is_none() || batch.after == self.head.map(Head::position);
        let fits = self.waiting.len() + batch.entries.len() <= MAX_WAITING_STEPS;
        if Some(from) != self.feeder || batch.subscription != self.subscription || !follows_on || !fits {
            return;
        }
        let checksum = batch.checksum;
        let Some((steps, head)) = simulate(self.head, batch, venue, only) else { return };
        if head.state.checksum() != checksum {
            // One of the two simulates wrongly, so the next request is for a whole state.
            self.head = None;
            return;
        }
        self.head = Some(head);
        self.waiting.extend(steps);
        self.ask_at = now + ASK_AGAIN_AFTER;
    }

    /// Slows down as the buffer drains and hurries as it fills, so that motion stays even.
    pub fn take_due(&mut self, elapsed: Duration) -> Vec<Step> {
        let waiting = self.waiting.len();
        let pace = 0.8 + 0.2 * waiting as f32 / BUFFER_TICKS as f32;
        self.budget += elapsed.min(Duration::from_secs(1)).mul_f32(pace);
        let due = (self.budget.as_nanos() / TICK.as_nanos()) as u32;
        self.budget -= TICK * due;
        let count = (due as usize).clamp(waiting.saturating_sub(LONGEST_BUFFER_TICKS), waiting);
        self.waiting.drain(..count).collect()
    }

    pub fn take_all(&mut self) -> Vec<Step> {
        self.waiting.drain(..).collect()
    }
}

/// The steps, and the state that they lead to.
fn simulate(
    head: Option<Head>,
    batch: Batch,
    venue: &Venue,
    only: Option<EpochId>,
) -> Option<(Vec<Step>, Head)> {
    let mut head = batch.after.and(head);
    let mut steps = Vec::new();
    for entry in batch.entries {
        match entry {
            Entry::Tick(inputs) => {
                let state = &mut head.as_mut()?.state;
                antics_sim::step(&venue.world, state, &inputs);
                steps.push(Step::Tick { state: *state, inputs });
            }
            Entry::Opening(opening) => {
                let lineup = Box::new(opening.lineup.cleaned());
                if lineup.level != venue.fingerprint || only.is_some_and(|epoch| epoch != lineup.epoch) {
                    return None;
                }
                let state = State::from_bytes(&opening.state, &venue.world).ok()?;
                head = Some(Head { epoch: lineup.epoch, state });
                steps.push(Step::Open { state, lineup });
            }
        }
    }
    Some((steps, head?))
}
