//! Watching: asking a player for the match, checking what comes, and playing it out evenly.
//!
//! A batch is simulated as it arrives and kept only if it ends on the feeder's checksum, so a
//! watcher never shows a match that did not happen.

use std::collections::VecDeque;
use std::time::Duration;

use antics_room::{EpochId, PlayerId};

use super::feed::REMEMBERED_ENTRIES;
use super::level::LoadedLevel;
use super::lineup::Lineup;
use super::message::{Batch, FeedEntry, Position, Subscription};
use crate::encoding::{Inputs, MAX_TICK, decode_inputs, decode_state};
use crate::{Game, TICK, checksum};

/// A watcher stays about this far behind, to ride out late batches.
const BUFFER_TICKS: usize = 12;
/// Beyond this it skips ahead instead of hurrying.
const LONGEST_BUFFER_TICKS: usize = BUFFER_TICKS * 10;
const MAX_WAITING_STEPS: usize = REMEMBERED_ENTRIES * 3;
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(1200);

/// A checked entry of the stream.
pub(super) enum Step<G: Game> {
    Open { tick: u32, state: G::State, lineup: Box<Lineup> },
    Tick { tick: u32, state: G::State, inputs: Inputs<G> },
}

/// The state that all that has been checked leads to.
pub(super) struct Head<G: Game> {
    pub epoch: EpochId,
    pub tick: u32,
    pub state: G::State,
}

impl<G: Game> Head<G> {
    fn position(&self) -> Position {
        Position { epoch: self.epoch, tick: self.tick, checksum: checksum(&self.state) }
    }
}

pub(super) struct Watcher<G: Game> {
    feeder: Option<PlayerId>,
    subscription: u32,
    ask_at: Duration,
    head: Option<Head<G>>,
    waiting: VecDeque<Step<G>>,
    budget: Duration,
}

impl<G: Game> Watcher<G> {
    pub fn new() -> Self {
        Self {
            feeder: None,
            subscription: 0,
            ask_at: Duration::ZERO,
            head: None,
            waiting: VecDeque::new(),
            budget: Duration::ZERO,
        }
    }

    /// Forgets all that is waiting, and goes on from `head`.
    pub fn reset(&mut self, head: Option<Head<G>>) {
        *self = Self { subscription: self.subscription.wrapping_add(1), head, ..Self::new() };
    }

    /// A request, if the feeder is another than before or has fallen silent.
    pub fn ask(&mut self, now: Duration, feeder: PlayerId, epoch: EpochId) -> Option<Subscription> {
        if self.feeder.replace(feeder) == Some(feeder) && now < self.ask_at {
            return None;
        }
        self.subscription = self.subscription.wrapping_add(1);
        self.ask_at = now + ASK_AGAIN_AFTER;
        let after = self.head.as_ref().map(Head::position);
        Some(Subscription { number: self.subscription, epoch: epoch.number, after })
    }

    /// A member is given each epoch by the room, so for it `only` is the one that it has.
    pub fn receive(
        &mut self,
        now: Duration,
        from: PlayerId,
        batch: Batch,
        level: &LoadedLevel<G>,
        only: Option<EpochId>,
    ) {
        let follows_on = batch.after.is_none() || batch.after == self.head.as_ref().map(Head::position);
        let fits = self.waiting.len() + batch.entries.len() <= MAX_WAITING_STEPS;
        if Some(from) != self.feeder || batch.subscription != self.subscription || !follows_on || !fits {
            return;
        }
        let promised = batch.checksum;
        let Some((steps, head)) = simulate(self.head.as_ref(), batch, level, only) else { return };
        if checksum(&head.state) != promised {
            // One of the two simulates wrongly, so the next request is for a whole state.
            self.head = None;
            return;
        }
        self.head = Some(head);
        self.waiting.extend(steps);
        self.ask_at = now + ASK_AGAIN_AFTER;
    }

    /// Slows down as the buffer drains and hurries as it fills, so that motion stays even.
    pub fn take_due(&mut self, elapsed: Duration) -> Vec<Step<G>> {
        let waiting = self.waiting.len();
        let pace = 0.8 + 0.2 * waiting as f32 / BUFFER_TICKS as f32;
        self.budget += elapsed.min(Duration::from_secs(1)).mul_f32(pace);
        let due = (self.budget.as_nanos() / TICK.as_nanos()) as u32;
        self.budget -= TICK * due;
        let count = (due as usize).clamp(waiting.saturating_sub(LONGEST_BUFFER_TICKS), waiting);
        self.waiting.drain(..count).collect()
    }

    pub fn take_all(&mut self) -> Vec<Step<G>> {
        self.waiting.drain(..).collect()
    }
}

/// The steps, and the state that they lead to.
fn simulate<G: Game>(
    head: Option<&Head<G>>,
    batch: Batch,
    level: &LoadedLevel<G>,
    only: Option<EpochId>,
) -> Option<(Vec<Step<G>>, Head<G>)> {
    let mut head = batch.after.and(head).map(|head| Head::<G> { state: head.state.clone(), ..*head });
    let mut steps = Vec::new();
    for entry in batch.entries {
        match entry {
            FeedEntry::Tick(inputs) => {
                let inputs = decode_inputs::<G>(&inputs)?;
                let Head { tick, state, .. } = head.as_mut()?;
                *tick += 1;
                G::step(&level.world, state, &inputs[..G::SEATS]);
                steps.push(Step::Tick { tick: *tick, state: state.clone(), inputs });
            }
            FeedEntry::Opening(opening) => {
                let lineup = Box::new(opening.lineup.checked::<G>()?);
                let is_wanted =
                    lineup.level == level.fingerprint && only.is_none_or(|epoch| epoch == lineup.epoch);
                if !is_wanted || opening.tick >= MAX_TICK {
                    return None;
                }
                let state = decode_state::<G>(&level.world, &opening.state).ok()?;
                head = Some(Head { epoch: lineup.epoch, tick: opening.tick, state: state.clone() });
                steps.push(Step::Open { tick: opening.tick, state, lineup });
            }
        }
    }
    Some((steps, head?))
}
