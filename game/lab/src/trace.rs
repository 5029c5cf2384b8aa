//! One machine's recent past, a sixtieth of a second at a time, and the figures that come of it.

use std::collections::VecDeque;

use antics_rollback::TICKS_PER_SECOND;
use antics_sim::Input;
use serde::Serialize;

/// The other player's input for a tick, as this machine first had it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    /// It had arrived, so there was none to make.
    Needless,
    /// The real one is still on its way.
    Open(Input),
    /// The real one was the same.
    Right,
    /// The real one was not, and the tick was simulated again.
    Wrong,
}

/// A step in the life of a desync, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// One machine's state has been altered.
    Planted,
    /// The checksums have been seen to differ, and play has halted.
    Found,
    /// Play goes on from the sound state.
    Repaired,
}

/// A sixtieth of a second, in which a tick is due.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// The newest, by its end.
    pub tick: u32,
    /// This machine's own, for that tick.
    pub input: Input,
    /// `None` if no tick was simulated.
    pub guess: Option<Guess>,
    /// How many ticks are not confirmed yet.
    pub predicted_ticks: u32,
    /// How often a guess was found wrong.
    pub rollbacks: u32,
    /// How many ticks were simulated again for that.
    pub rolled_back_ticks: u32,
    /// It was too far ahead to guess on, or had halted for a new epoch.
    pub is_stalled: bool,
    /// The link was.
    pub is_cut: bool,
    /// How far the other player's drawn body moved, beyond what their motion accounts for.
    pub jump_m: f32,
    /// If there was one.
    pub event: Option<Event>,
}

/// Over the last [`Trace::READ_OVER_S`] seconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Readings {
    /// How many.
    pub rollbacks: u32,
    /// The most ticks in one of them.
    pub deepest_rollback: u32,
    /// The mean.
    pub predicted_ticks: f32,
    /// How many.
    pub stalled_ticks: u32,
    /// In one sixtieth of a second.
    pub largest_jump_m: f32,
}

/// The oldest first.
#[derive(Default)]
pub struct Trace(VecDeque<Moment>);

impl Trace {
    /// How much is kept.
    pub const READ_OVER_S: u32 = 3;
    /// Likewise.
    pub const MOMENTS: usize = (Self::READ_OVER_S * TICKS_PER_SECOND) as usize;

    /// At most [`Trace::MOMENTS`].
    pub fn moments(&self) -> &VecDeque<Moment> {
        &self.0
    }

    /// Of all that is kept.
    pub fn readings(&self) -> Readings {
        let all = || self.0.iter();
        Readings {
            rollbacks: all().map(|moment| moment.rollbacks).sum(),
            deepest_rollback: all().map(|moment| moment.rolled_back_ticks).max().unwrap_or(0),
            predicted_ticks: all().map(|moment| moment.predicted_ticks).sum::<u32>() as f32
                / all().len().max(1) as f32,
            stalled_ticks: all().filter(|moment| moment.is_stalled).count() as u32,
            largest_jump_m: all().map(|moment| moment.jump_m).fold(0.0, f32::max),
        }
    }

    pub(crate) fn push(&mut self, moment: Moment) {
        if self.0.len() == Self::MOMENTS {
            self.0.pop_front();
        }
        self.0.push_back(moment);
    }

    /// `real` gives the other player's input for a tick, once that is confirmed.
    pub(crate) fn settle_guesses(&mut self, real: impl Fn(u32) -> Option<Input>) {
        for moment in &mut self.0 {
            if let (Some(Guess::Open(guessed)), Some(real)) = (moment.guess, real(moment.tick)) {
                moment.guess = Some(if guessed == real { Guess::Right } else { Guess::Wrong });
            }
        }
    }
}
