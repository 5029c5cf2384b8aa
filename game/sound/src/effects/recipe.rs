//! What an effect is made of, and how it behaves in the mix.

use crate::space::NEAR_M;
use crate::synth::tone::Tone;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub tones: &'static [Tone],
    /// It follows the music's key, and so its pitch hardly varies.
    pub is_tuned: bool,
    /// Within this it is at full volume.
    pub near_m: f32,
    /// The share by which the music makes way.
    pub duck: f32,
    pub duck_s: f32,
}

/// Something that happens in the world.
pub const fn sound(tones: &'static [Tone]) -> Recipe {
    Recipe { tones, is_tuned: false, near_m: NEAR_M, duck: 0.0, duck_s: 0.0 }
}

/// News, written in C major.
pub const fn jingle(tones: &'static [Tone]) -> Recipe {
    Recipe { is_tuned: true, ..sound(tones) }
}

impl Recipe {
    pub const fn carrying(self, near_m: f32) -> Self {
        Self { near_m, ..self }
    }

    pub const fn ducking(self, duck: f32, duck_s: f32) -> Self {
        Self { duck, duck_s, ..self }
    }
}
