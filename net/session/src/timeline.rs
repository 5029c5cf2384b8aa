use std::collections::VecDeque;

use antics_sim::{Input, SEATS, State};

/// Enough to find the first bad tick of a desync, and to catch a lagging peer up.
const CONFIRMED_TICKS_KEPT: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub state: State,
    /// What led to `state`.
    pub inputs: [Input; SEATS],
    /// Set when the tick is confirmed.
    pub checksum: u64,
}

/// Recent states: confirmed ones, then predicted ones that a rollback overwrites.
///
/// bevy_ggrs has snapshots of its own, but discards them as they are confirmed.
pub struct Timeline {
    frames: VecDeque<Frame>,
    confirmed_tick: u32,
}

impl Timeline {
    pub(crate) fn starting_at(state: State) -> Self {
        let mut frames = VecDeque::with_capacity(CONFIRMED_TICKS_KEPT * 2);
        frames.push_back(Frame { state, inputs: Default::default(), checksum: state.checksum() });
        Self { frames, confirmed_tick: state.tick }
    }

    /// The newest state, which may be a prediction.
    pub fn latest(&self) -> &State {
        &self.frames[self.frames.len() - 1].state
    }

    /// The newest state that no rollback can change.
    pub fn confirmed(&self) -> &State {
        &self.frames[self.index(self.confirmed_tick)].state
    }

    /// The confirmed state, if it has a winner. A predicted win may yet be rolled back.
    pub fn decided(&self) -> Option<&State> {
        Some(self.confirmed()).filter(|state| state.winner.is_some())
    }

    pub fn state(&self, tick: u32) -> Option<&State> {
        self.frame(tick).map(|frame| &frame.state)
    }

    pub(crate) fn frame(&self, tick: u32) -> Option<&Frame> {
        self.frames.get(self.index(tick))
    }

    fn index(&self, tick: u32) -> usize {
        tick.wrapping_sub(self.frames[0].state.tick) as usize
    }

    /// Adds the next tick, or overwrites one that is being simulated again.
    pub(crate) fn record(&mut self, state: &State, inputs: [Input; SEATS]) {
        let (index, frame) = (self.index(state.tick), Frame { state: *state, inputs, checksum: 0 });
        match self.frames.get_mut(index) {
            Some(old) => *old = frame,
            None => self.frames.push_back(frame),
        }
    }

    /// Confirms one more tick, if there is one up to `limit`.
    pub(crate) fn confirm_next(&mut self, limit: u32) -> Option<&Frame> {
        if self.confirmed_tick >= limit.min(self.latest().tick) {
            return None;
        }
        self.confirmed_tick += 1;
        if self.index(self.confirmed_tick) > CONFIRMED_TICKS_KEPT {
            self.frames.pop_front();
        }
        let index = self.index(self.confirmed_tick);
        let frame = &mut self.frames[index];
        frame.checksum = frame.state.checksum();
        Some(frame)
    }

    /// Makes `state` the newest and the confirmed one, keeping the past if it leads there.
    pub(crate) fn restart_at(&mut self, state: State) {
        if state.tick != self.confirmed_tick || state.seed != self.confirmed().seed {
            *self = Self::starting_at(state);
        }
        let index = self.index(state.tick);
        self.frames.truncate(index + 1);
        self.frames[index] = Frame { state, checksum: state.checksum(), ..self.frames[index] };
    }
}
