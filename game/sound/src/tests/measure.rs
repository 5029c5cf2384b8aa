//! Levels, pitches and fingerprints of rendered sound.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::block::SAMPLE_RATE;
use crate::mixer::Mixer;

pub fn frames(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

pub fn pull(mixer: &mut Mixer, seconds: f32) -> Vec<Vec2> {
    (0..frames(seconds)).map(|_| mixer.next_frame()).collect()
}

/// Infinite if any frame is not a number.
pub fn peak(sound: &[Vec2]) -> f32 {
    let size = |frame: &Vec2| if frame.is_finite() { frame.abs().max_element() } else { f32::INFINITY };
    sound.iter().map(size).fold(0.0, f32::max)
}

/// The root mean square of each side.
pub fn levels(sound: &[Vec2]) -> Vec2 {
    (sound.iter().map(|frame| frame * frame).sum::<Vec2>() / sound.len() as f32).map(f32::sqrt)
}

pub fn level(sound: &[Vec2]) -> f32 {
    levels(sound).length() / 2f32.sqrt()
}

/// The differences between neighbouring frames, in which highs and clicks stand out.
pub fn slopes(sound: &[Vec2]) -> Vec<Vec2> {
    sound.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// What a resonator lets through, in energy by frame. Its band is `width` times its frequency.
fn band(sound: &[Vec2], hertz: f32, width: f32) -> impl Iterator<Item = f32> {
    let angle = TAU * hertz / SAMPLE_RATE as f32;
    let loss = angle * width / 2.0;
    let turn = Vec2::from_angle(angle) * (1.0 - loss);
    let mut ringing = Vec2::ZERO;
    sound.iter().map(move |frame| {
        // The offset keeps it out of denormal numbers.
        ringing = turn.rotate(ringing) + Vec2::X * (frame.element_sum() * loss + 1e-12);
        ringing.length_squared()
    })
}

/// The energy of each of the twelve notes from C, over the three octaves of the melodies.
pub fn note_energies(sound: &[Vec2]) -> [f32; 12] {
    let energy = |above_c4: usize| band(sound, 261.63 * (above_c4 as f32 / 12.0).exp2(), 0.01).sum::<f32>();
    std::array::from_fn(|class| [0, 12, 24].map(|octave| energy(octave + class)).iter().sum())
}

/// The seconds between the beats, within `range_s`: the lag at which the bass most nearly repeats.
pub fn beat_s(sound: &[Vec2], range_s: std::ops::Range<f32>) -> f32 {
    const SLICE_S: f32 = 0.005;
    let bass: Vec<f32> = band(sound, 80.0, 1.0).collect();
    let energies: Vec<f32> = bass.chunks(frames(SLICE_S)).map(|slice| slice.iter().sum()).collect();
    let likeness = |lag: usize| energies.iter().zip(&energies[lag..]).map(|(a, b)| a * b).sum::<f32>();
    let lags = (range_s.start / SLICE_S) as usize..(range_s.end / SLICE_S) as usize;
    lags.max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap() as f32 * SLICE_S
}

/// The amplitude in each half octave and stretch of time. Its length is 1, so loudness is no part of it.
pub fn fingerprint(sound: &[Vec2]) -> Vec<f32> {
    const EDGES_S: [f32; 9] = [0.0, 0.03, 0.07, 0.13, 0.22, 0.35, 0.55, 0.9, 1.5];
    let mut energies = Vec::new();
    for half_octave in 0..15 {
        let mut band = band(sound, 60.0 * (half_octave as f32 / 2.0).exp2(), 0.2);
        let mut stretch = |edges: &[f32]| band.by_ref().take(frames(edges[1] - edges[0])).sum::<f32>();
        energies.extend(EDGES_S.windows(2).map(&mut stretch));
    }
    let total: f32 = energies.iter().sum();
    energies.iter().map(|energy| (energy / total).sqrt()).collect()
}

/// From 0 for the same fingerprint to √2 for two with nothing in common.
pub fn distance(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}
