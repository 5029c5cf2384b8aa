//! A sound that goes on: an engine, or the ring's hum.

use glam::Vec2;

use crate::block::{BLOCK_FRAMES, BLOCK_S, Stereo, glide};
use crate::space::{Panner, Place};
use crate::synth::oscillator::{Oscillator, slow_sine};
use crate::synth::tone::{Wave, Waver, steady};

/// A frame's change is spread over this, which also hides a rollback's jump.
const GLIDE_S: f32 = 0.06;

/// What a drone should sound like now. The default is silent.
#[derive(Clone, Copy, Default)]
pub struct Drone {
    pub hertz: f32,
    /// In hertz. Near the pitch it hums, and far above it rasps.
    pub cutoff: f32,
    /// The level of the noise beside the tone: tracks, or wind.
    pub rattle: f32,
    pub throb: Waver,
    pub place: Place,
}

/// It follows a [`Drone`] smoothly.
#[derive(Clone, Copy, Default)]
pub struct DroneVoice {
    pub wanted: Drone,
    hertz: f32,
    cutoff: f32,
    rattle: f32,
    throb_depth: f32,
    throb_cycles: f32,
    place: Place,
    tone: Oscillator,
    noise: Oscillator,
    panner: Panner,
}

impl DroneVoice {
    pub fn new(seed: u32) -> Self {
        Self { noise: Oscillator::new(Wave::Noise { width: 1.0 }, seed), ..Self::default() }
    }

    pub fn render(&mut self, bus: &mut Stereo) {
        let wanted = self.wanted;
        if wanted.place.gains == Vec2::ZERO && self.panner.is_silent() {
            return;
        }
        for (value, wanted) in [
            (&mut self.hertz, wanted.hertz),
            (&mut self.cutoff, wanted.cutoff),
            (&mut self.rattle, wanted.rattle),
            (&mut self.throb_depth, wanted.throb.depth),
            (&mut self.place.gains.x, wanted.place.gains.x),
            (&mut self.place.gains.y, wanted.place.gains.y),
            (&mut self.place.dullness, wanted.place.dullness),
        ] {
            *value = glide(*value, wanted, GLIDE_S);
        }
        self.throb_cycles = (self.throb_cycles + wanted.throb.hertz * BLOCK_S).fract();

        let mut block = self.tone.render(Wave::Saw(steady(self.cutoff)), self.hertz, 0.0);
        let noise = self.noise.render(Wave::Noise { width: 1.0 }, self.cutoff, 0.0);
        for frame in 0..BLOCK_FRAMES {
            block[frame] += noise[frame] * self.rattle;
        }
        let gain = 1.0 - self.throb_depth * (0.5 + 0.5 * slow_sine(self.throb_cycles));
        self.panner.add(bus, &block, self.place.scaled(gain));
    }
}
