//! States that a replay can go back to. Two groups part shortly before an epoch, or before the present.

use std::collections::VecDeque;

use antics_sim::State;

use super::simulation::CATCH_UP_TICKS;

const EVERY_TICKS: u32 = 30;
/// Enough that the oldest is from before any parting that shows only now.
const MAX_RECENT: usize = CATCH_UP_TICKS.div_ceil(EVERY_TICKS) as usize + 1;
const MAX_EPOCHS: usize = 256;

/// Both lists are in the order of their ticks.
#[derive(Default)]
pub(super) struct Checkpoints {
    recent: VecDeque<State>,
    before_epochs: VecDeque<State>,
}

impl Checkpoints {
    pub fn note_tick(&mut self, state: &State) {
        if state.tick.is_multiple_of(EVERY_TICKS) {
            push(&mut self.recent, *state, MAX_RECENT);
        }
    }

    pub fn note_epoch(&mut self, opening: &State) {
        self.recent.retain(|state| state.tick <= opening.tick);
        push(&mut self.before_epochs, *self.recent.front().unwrap_or(opening), MAX_EPOCHS);
    }

    /// Forgets all from `tick` on. Returns the latest that is left, or else the oldest that there was.
    pub fn go_back_before(&mut self, tick: u32) -> Option<State> {
        let oldest = self.before_epochs.front().copied();
        self.recent.retain(|state| state.tick < tick);
        self.before_epochs.retain(|state| state.tick < tick);
        let left = self.recent.iter().chain(&self.before_epochs);
        left.max_by_key(|state| state.tick).copied().or(oldest)
    }
}

fn push(states: &mut VecDeque<State>, state: State, limit: usize) {
    states.retain(|older| older.tick < state.tick);
    if states.len() == limit {
        states.pop_front();
    }
    states.push_back(state);
}
