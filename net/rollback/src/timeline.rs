//! The recent past of a match, and its predicted future.

use std::collections::VecDeque;

use bytemuck::Zeroable;

use crate::encoding::Inputs;
use crate::{Game, checksum};

/// Enough to find the first bad tick of a desync, and to catch a lagging peer up.
const CONFIRMED_TICKS_KEPT: usize = 256;

pub(crate) struct Frame<G: Game> {
    pub tick: u32,
    pub state: G::State,
    /// What led to `state`.
    pub inputs: Inputs<G>,
    /// Set when the tick is confirmed.
    pub checksum: u64,
    /// The checksum before any new epoch reseated the state. `None` if this peer did not simulate the tick.
    pub stepped_checksum: Option<u64>,
}

/// Where an epoch begins.
pub(crate) struct Start<G: Game> {
    /// Of the match.
    pub seed: u64,
    pub tick: u32,
    pub state: G::State,
}

/// Recent states: confirmed ones, then predicted ones that a rollback overwrites.
pub struct Timeline<G: Game> {
    seed: u64,
    /// Consecutive, and never empty.
    frames: VecDeque<Frame<G>>,
    confirmed_tick: u32,
}

impl<G: Game> Timeline<G> {
    pub(crate) fn starting_at(Start { seed, tick, state }: Start<G>) -> Self {
        let mut frames = VecDeque::with_capacity(CONFIRMED_TICKS_KEPT * 2);
        let checksum = checksum(&state);
        frames.push_back(Frame { tick, state, inputs: Zeroable::zeroed(), checksum, stepped_checksum: None });
        Self { seed, frames, confirmed_tick: tick }
    }

    /// The match's seed, which tells it from a rematch.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The newest state, which may be a prediction.
    pub fn latest(&self) -> &G::State {
        &self.frames[self.frames.len() - 1].state
    }

    /// How many steps [`Timeline::latest`] is into the match.
    pub fn latest_tick(&self) -> u32 {
        self.frames[self.frames.len() - 1].tick
    }

    /// The newest state that no rollback can change.
    pub fn confirmed(&self) -> &G::State {
        &self.confirmed_frame().state
    }

    /// How many steps [`Timeline::confirmed`] is into the match.
    pub fn confirmed_tick(&self) -> u32 {
        self.confirmed_tick
    }

    /// The confirmed state, if the match is over in it. A predicted end may yet be rolled back.
    pub fn decided(&self) -> Option<&G::State> {
        Some(self.confirmed()).filter(|state| G::is_over(state))
    }

    /// The state after `tick` steps, if that is within the last four seconds.
    pub fn state(&self, tick: u32) -> Option<&G::State> {
        self.frame(tick).map(|frame| &frame.state)
    }

    /// By seat, those that led to [`Timeline::state`]. After the confirmed tick, the other players' may be guesses.
    pub fn inputs(&self, tick: u32) -> Option<&[G::Input]> {
        self.frame(tick).map(|frame| &frame.inputs[..G::SEATS])
    }

    pub(crate) fn frame(&self, tick: u32) -> Option<&Frame<G>> {
        self.frames.get(self.index(tick))
    }

    pub(crate) fn confirmed_frame(&self) -> &Frame<G> {
        &self.frames[self.index(self.confirmed_tick)]
    }

    fn index(&self, tick: u32) -> usize {
        tick.wrapping_sub(self.frames[0].tick) as usize
    }

    /// Adds the next tick, or overwrites one that is being simulated again.
    pub(crate) fn record(&mut self, tick: u32, state: &G::State, inputs: Inputs<G>) {
        let index = self.index(tick);
        let Some(old) = self.frames.get_mut(index) else {
            let frame = Frame { tick, state: state.clone(), inputs, checksum: 0, stepped_checksum: None };
            return self.frames.push_back(frame);
        };
        // In place, which spares a large state a copy, and one on the heap an allocation.
        old.state.clone_from(state);
        old.inputs = inputs;
    }

    /// Confirms one more tick, if there is one up to `limit`.
    pub(crate) fn confirm_next(&mut self, limit: u32) -> Option<&Frame<G>> {
        if self.confirmed_tick >= limit.min(self.latest_tick()) {
            return None;
        }
        self.confirmed_tick += 1;
        if self.index(self.confirmed_tick) > CONFIRMED_TICKS_KEPT {
            self.frames.pop_front();
        }
        let index = self.index(self.confirmed_tick);
        let frame = &mut self.frames[index];
        frame.checksum = checksum(&frame.state);
        frame.stepped_checksum = Some(frame.checksum);
        Some(frame)
    }

    /// Makes `start` the newest and the confirmed state, keeping the past if it leads there.
    pub(crate) fn restart_at(&mut self, start: Start<G>) {
        if start.tick != self.confirmed_tick || start.seed != self.seed {
            *self = Self::starting_at(start);
            return;
        }
        let index = self.index(start.tick);
        self.frames.truncate(index + 1);
        self.frames[index].checksum = checksum(&start.state);
        self.frames[index].state = start.state;
    }
}
