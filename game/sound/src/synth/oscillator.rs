//! Waves without aliasing, and the filter that shapes them.

use std::f32::consts::{PI, TAU};

use crate::block::{BLOCK_FRAMES, FRAME_S, Mono, SAMPLE_RATE, flushed};
use crate::synth::tone::Wave;

/// A phase counts up to this in one cycle, and wraps by itself.
const CYCLE: f32 = 4_294_967_296.0;
const HIGHEST_HZ: f32 = 12_000.0;
/// A little resonance.
const LOW_PASS_DAMPING: f32 = 1.1;

/// From −1 to 1 over a cycle.
#[inline(always)]
fn signed(phase: u32) -> f32 {
    phase as i32 as f32 * (2.0 / CYCLE)
}

/// A polynomial, several times as fast as the library's sine.
#[inline(always)]
fn sine(phase: u32) -> f32 {
    let x = signed(phase);
    let square = x * x;
    x * (1.0 - square) * (3.141_521 + square * (-2.024_773 + square * (0.517_491 - square * 0.063_691)))
}

/// For what changes only once a block.
pub fn slow_sine(cycles: f32) -> f32 {
    sine((cycles * CYCLE) as u64 as u32)
}

/// Its edge is rounded over the frames on either side, which removes most of the aliasing.
#[inline(always)]
fn saw(phase: u32, frames_per_half_cycle: f32) -> f32 {
    let ramp = signed(phase);
    let nearness = 1.0 - (1.0 - ramp.abs()) * frames_per_half_cycle;
    if nearness > 0.0 { ramp - (nearness * nearness).copysign(ramp) } else { ramp }
}

#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    phase: u32,
    /// A bell's second sine, or the state of the noise.
    second: u32,
    filter: [f32; 2],
}

impl Oscillator {
    /// Two noises with one seed would sound as one.
    pub fn new(wave: Wave, seed: u32) -> Self {
        Self { second: if matches!(wave, Wave::Noise { .. }) { seed } else { 0 }, ..Self::default() }
    }

    /// The next block, of a sound that began `age_s` ago.
    pub fn render(&mut self, wave: Wave, hertz: f32, age_s: f32) -> Mono {
        let hertz = hertz.clamp(10.0, HIGHEST_HZ);
        let step = (hertz * FRAME_S * CYCLE) as u32;
        let half_cycle = SAMPLE_RATE as f32 / hertz / 2.0;
        let mut block = [0.0; BLOCK_FRAMES];
        match wave {
            Wave::Sine => self.fill(&mut block, step, sine),
            Wave::Saw(cutoff) => {
                self.fill(&mut block, step, |phase| saw(phase, half_cycle));
                self.filter(&mut block, cutoff.at(age_s), LOW_PASS_DAMPING, [0.0, 1.0]);
            }
            Wave::Square(cutoff) => {
                let square = |phase| saw(phase, half_cycle) - saw(phase ^ 1 << 31, half_cycle);
                self.fill(&mut block, step, square);
                self.filter(&mut block, cutoff.at(age_s), LOW_PASS_DAMPING, [0.0, 0.8]);
            }
            Wave::Bell { ratio, depth } => {
                let second_step = (step as f32 * ratio) as u32;
                // In sixteenths, so that a bend of several cycles fits an i32.
                let bend = depth.at(age_s) / TAU * CYCLE / 16.0;
                let mut second = self.second;
                self.fill(&mut block, step, |phase| {
                    second = second.wrapping_add(second_step);
                    sine(phase.wrapping_add_signed(((sine(second) * bend) as i32) << 4))
                });
                self.second = second;
            }
            Wave::Noise { width } => {
                for sample in &mut block {
                    self.second = self.second.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    *sample = signed(self.second);
                }
                // A narrow or low band holds less of the noise, so this evens them out.
                let gain = (width * 7000.0 / hertz).sqrt();
                self.filter(&mut block, hertz, width, [gain, 0.0]);
            }
        }
        block
    }

    #[inline(always)]
    fn fill(&mut self, block: &mut Mono, step: u32, mut shape: impl FnMut(u32) -> f32) {
        for sample in block {
            self.phase = self.phase.wrapping_add(step);
            *sample = shape(self.phase);
        }
    }

    /// A state-variable filter, which stays stable however fast its cutoff moves.
    fn filter(&mut self, block: &mut Mono, hertz: f32, damping: f32, [band_gain, low_gain]: [f32; 2]) {
        let angle = PI * hertz.min(HIGHEST_HZ) * FRAME_S;
        let tangent = angle + angle * angle * angle / 3.0;
        let keep = 1.0 / (1.0 + tangent * (tangent + damping));
        let (feed, feed_twice) = (keep * tangent, keep * tangent * tangent);
        let [mut first, mut second] = self.filter;
        for sample in block {
            let input = *sample - second;
            let band = keep * first + feed * input;
            let low = second + feed * first + feed_twice * input;
            first = 2.0 * band - first;
            second = 2.0 * low - second;
            *sample = band * band_gain + low * low_gain;
        }
        self.filter = [flushed(first), flushed(second)];
    }
}
