//! All that can be set.

use std::ops::RangeInclusive;

use antics_feel::SmoothingMode;
use antics_rollback::testing::Conditions;
use antics_room::MAX_INPUT_DELAY;
use serde::Serialize;

/// The link is the same in both directions, and both machines smooth alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Dials {
    /// One way.
    pub delay_ms: u32,
    /// The delay wanders by up to this much more, as it does when a queue fills and drains.
    pub jitter_ms: u32,
    /// Of packets.
    pub loss_percent: u32,
    /// In ticks.
    pub input_delay: u8,
    /// How rollbacks' jumps are hidden.
    pub smoothing: SmoothingMode,
    /// Nothing gets through.
    pub is_cut: bool,
    /// 1 is real time.
    pub speed: f32,
    /// Only [`Lab::step`](crate::Lab::step) moves time on.
    pub is_paused: bool,
}

impl Dials {
    /// What the lab opens with: a line across an ocean.
    pub const USUAL: Self = Self {
        delay_ms: 100,
        jitter_ms: 0,
        loss_percent: 0,
        input_delay: 1,
        smoothing: SmoothingMode::Correction,
        is_cut: false,
        speed: 1.0,
        is_paused: false,
    };
    /// As far as each slider goes.
    pub const DELAYS_MS: RangeInclusive<u32> = 0..=400;
    /// Likewise.
    pub const JITTERS_MS: RangeInclusive<u32> = 0..=200;
    /// Likewise.
    pub const LOSSES_PERCENT: RangeInclusive<u32> = 0..=80;
    /// Likewise.
    pub const INPUT_DELAYS: RangeInclusive<u8> = 1..=MAX_INPUT_DELAY;

    /// `queue` is how much of the jitter there is now, from 0 to 1.
    pub(crate) fn conditions(&self, queue: f32) -> Conditions {
        let one_way_ms = self.delay_ms + (self.jitter_ms as f32 * queue) as u32;
        Conditions { one_way_ms, loss_percent: self.loss_percent, ..Conditions::default() }
    }
}
