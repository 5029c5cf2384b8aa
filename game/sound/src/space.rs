//! Where a sound seems to come from.

use antics_feel::View;
use glam::{Vec2, Vec3};

use crate::block::{BLOCK_FRAMES, Mono, Stereo, flushed};

/// Within this, an ordinary sound is at full volume. A chase camera is about as far from its body.
pub const NEAR_M: f32 = 10.0;
/// Even a sound that is right beside one ear reaches the other.
const WIDEST_PAN: f32 = 0.85;
/// At this distance, sound begins to lose its highs above about 5 kHz.
const DULL_M: f32 = 35.0;

/// How a sound reaches the ears.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// Left and right.
    pub gains: Vec2,
    /// From 0, where all the highs arrive, toward 1.
    pub dullness: f32,
}

impl Place {
    /// In the listener's head.
    pub const CENTRE: Self = Self { gains: Vec2::splat(std::f32::consts::FRAC_1_SQRT_2), dullness: 0.0 };

    /// From −1 at the left to 1 at the right, with the same power everywhere.
    pub fn panned(pan: f32) -> Self {
        Self { gains: Vec2::new((0.5 - pan / 2.0).sqrt(), (0.5 + pan / 2.0).sqrt()), dullness: 0.0 }
    }

    /// Of a point in the view's axes, for a sound that is at full volume within `near_m`.
    pub fn of(view: &View, point: Vec3, near_m: f32) -> Self {
        let local = view.pose.rotation.inverse() * (point - view.pose.position);
        if !local.is_finite() {
            return Self::default();
        }
        let distance = local.length();
        // What is almost at the ears has no bearing, or a first-person view would hear its own feet swing about.
        let bearing = local / distance.max(3.0);
        let behind = bearing.z.max(0.0);
        let nearness = near_m / distance.max(near_m);
        let gain = nearness * nearness.sqrt().sqrt() * (1.0 - 0.2 * behind);
        let beyond = (distance - NEAR_M).max(0.0);
        let clarity = DULL_M / (DULL_M + beyond * 1.5) * (1.0 - 0.7 * behind);
        Self { dullness: 1.0 - clarity.max(0.08), ..Self::panned(bearing.x * WIDEST_PAN) }.scaled(gain)
    }

    pub fn scaled(self, gain: f32) -> Self {
        Self { gains: self.gains * gain, ..self }
    }
}

/// Brings one source to the ears.
#[derive(Clone, Copy, Default)]
pub struct Panner {
    gains: Vec2,
    dulled: f32,
}

impl Panner {
    /// The gains ramp from those of the last block, so no change in them clicks.
    pub fn add(&mut self, bus: &mut Stereo, source: &Mono, place: Place) {
        let step = (place.gains - self.gains) / BLOCK_FRAMES as f32;
        let (mut gains, mut dulled) = (self.gains, self.dulled);
        for frame in 0..BLOCK_FRAMES {
            dulled = dulled * place.dullness + source[frame] * (1.0 - place.dullness);
            gains += step;
            bus[frame] += gains * dulled;
        }
        *self = Self { gains: place.gains, dulled: flushed(dulled) };
    }

    pub fn is_silent(&self) -> bool {
        self.gains == Vec2::ZERO
    }
}
