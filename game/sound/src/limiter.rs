//! Keeps the mix under full scale by turning it down just before a peak, and not by bending the peak.

use glam::Vec2;

use crate::block::{self, BLOCK_S, SILENCE, Stereo, flushed};

/// A decibel of room, for a resampler's overshoot.
const CEILING: f32 = 0.89;
/// Longer than a cycle of the lowest bass, so that the gain does not follow the wave.
const HOLD_S: f32 = 0.04;
const RELEASE_S: f32 = 0.15;
/// Removes what is below about 20 Hz, which is not heard and would only use up the room.
const RUMBLE_SHARE: f32 = 0.003;

pub struct Limiter {
    /// It looks ahead by holding one block back.
    held: Stereo,
    /// The most gain that the held block can bear.
    held_limit: f32,
    gain: f32,
    hold_s: f32,
    rumble: Vec2,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { held: SILENCE, held_limit: 1.0, gain: 1.0, hold_s: 0.0, rumble: Vec2::ZERO }
    }
}

impl Limiter {
    /// Takes a block, and gives the one before.
    pub fn limit(&mut self, mut next: Stereo) -> Stereo {
        let mut peak = Vec2::splat(CEILING);
        for frame in &mut next {
            self.rumble += (*frame - self.rumble) * RUMBLE_SHARE;
            *frame -= self.rumble;
            peak = peak.max(frame.abs());
        }
        self.rumble = self.rumble.map(flushed);
        let next_limit = CEILING / peak.max_element();

        // Both ends of the ramp are within the held block's limit, so all of it is.
        let limit = self.held_limit.min(next_limit);
        self.hold_s = if limit < self.gain { HOLD_S } else { (self.hold_s - BLOCK_S).max(0.0) };
        let released = if self.hold_s > 0.0 { self.gain } else { block::glide(self.gain, 1.0, RELEASE_S) };
        let gain = released.min(limit);
        let mut limited = SILENCE;
        block::add(&mut limited, &self.held, self.gain, gain);
        self.held = next;
        self.held_limit = next_limit;
        self.gain = gain;
        limited
    }
}
