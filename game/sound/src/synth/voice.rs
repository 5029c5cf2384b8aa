//! One tone while it sounds.

use crate::block::{BLOCK_S, Stereo};
use crate::space::{Panner, Place};
use crate::synth::oscillator::{Oscillator, slow_sine};
use crate::synth::tone::Tone;

#[derive(Clone, Copy)]
pub struct Voice {
    tone: &'static Tone,
    /// A factor on the tone's.
    pitch: f32,
    hold_s: f32,
    place: Place,
    /// Negative until it begins.
    age_s: f32,
    /// From 1 down to 0, once it has been told to stop.
    fade: f32,
    fade_per_block: f32,
    oscillator: Oscillator,
    panner: Panner,
}

impl Voice {
    pub fn new(tone: &'static Tone, pitch: f32, place: Place, seed: u32) -> Self {
        Self {
            tone,
            pitch,
            hold_s: tone.hold_s,
            place,
            age_s: -tone.delay_s,
            fade: 1.0,
            fade_per_block: 0.0,
            oscillator: Oscillator::new(tone.wave, seed),
            panner: Panner::default(),
        }
    }

    /// As a note that begins after `delay_s`, and is written to last `length_s`.
    pub fn timed(mut self, delay_s: f32, length_s: f32) -> Self {
        self.age_s -= delay_s;
        if self.hold_s > 0.0 {
            // A breath before the next note.
            self.hold_s = (length_s * 0.85 - self.tone.attack_s).max(0.0);
        }
        self
    }

    pub fn fade_out(&mut self, seconds: f32) {
        self.fade_per_block = self.fade_per_block.max(BLOCK_S / seconds);
        if self.age_s <= 0.0 {
            self.fade = 0.0;
        }
    }

    pub fn is_fading(&self) -> bool {
        self.fade_per_block > 0.0
    }

    /// The most that it will yet be heard at.
    pub fn loudness(&self) -> f32 {
        self.tone.level * self.place.gains.max_element() * self.decay() * self.fade
    }

    pub fn has_ended(&self) -> bool {
        self.loudness() == 0.0 && self.panner.is_silent()
    }

    fn decay(&self) -> f32 {
        let decaying_s = self.age_s - self.tone.attack_s - self.hold_s;
        let left = (1.0 - decaying_s / self.tone.decay_s).clamp(0.0, 1.0);
        left * left * left
    }

    pub fn render(&mut self, bus: &mut Stereo) {
        let (tone, age_s) = (self.tone, self.age_s);
        if age_s >= 0.0 {
            self.fade = (self.fade - self.fade_per_block).max(0.0);
            let attack = ((age_s + BLOCK_S) / tone.attack_s.max(BLOCK_S)).min(1.0);
            let tremolo = 1.0 - tone.tremolo.depth * (0.5 - 0.5 * slow_sine(age_s * tone.tremolo.hertz));
            let vibrato = 1.0 + tone.vibrato.depth * slow_sine(age_s * tone.vibrato.hertz);
            let block = self.oscillator.render(tone.wave, tone.pitch.at(age_s) * self.pitch * vibrato, age_s);
            let gain = tone.level * attack * self.decay() * tremolo * self.fade;
            self.panner.add(bus, &block, self.place.scaled(gain));
        }
        self.age_s += BLOCK_S;
    }
}
