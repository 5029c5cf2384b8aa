//! Every sound, made from oscillators and noise as it plays.

use std::f32::consts::TAU;

use antics_sim::{Rng, SEATS};
use bevy::math::Vec2;

pub const SAMPLE_RATE: u32 = 22_050;
const MAX_VOICES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Footstep,
    Shove,
    Hit,
    Horn,
    Shot,
    Blast,
    Gust,
    Change,
    Point,
    ZoneMoved,
    Victory,
    WindUp,
    Jump,
    Kick,
    Pickup,
    Pip,
}

impl Effect {
    fn seconds(self) -> f32 {
        match self {
            Self::Footstep => 0.04,
            Self::WindUp | Self::Pip => 0.16,
            Self::Shove | Self::Hit | Self::Point | Self::Jump | Self::Kick => 0.22,
            Self::Horn | Self::Shot | Self::Pickup => 0.38,
            Self::Change | Self::Gust | Self::ZoneMoved => 0.8,
            Self::Blast => 1.1,
            Self::Victory => 1.6,
        }
    }

    /// `hiss` is white noise and `rumble` the same with its highs removed.
    fn sample(self, time: f32, hiss: f32, rumble: f32) -> f32 {
        let left = 1.0 - time / self.seconds();
        let tone = |hertz: f32| (time * hertz * TAU).sin();
        let glide = |from: f32, to: f32| tone(from + (to - from) * (1.0 - left) / 2.0);
        let tune = |notes: &[f32], step: f32| {
            let note = ((time / step) as usize).min(notes.len() - 1);
            let since = time - note as f32 * step;
            (tone(notes[note]) + 0.3 * tone(notes[note] * 2.0))
                * (since * 200.0).min(1.0)
                * (-since * 4.0).exp()
        };
        let wave = match self {
            Self::Footstep => 0.1 * (hiss + tone(900.0)) * left,
            Self::Shove => (0.25 * hiss + 0.4 * glide(260.0, 520.0)) * left * left,
            Self::Hit => (0.8 * glide(330.0, 70.0) + rumble) * left * left,
            Self::Horn => 0.22 * ((tone(392.0) * 4.0).tanh() + (tone(494.0) * 4.0).tanh()),
            Self::Shot => (0.9 * glide(170.0, 40.0) + 0.5 * hiss * left * left) * left * left,
            Self::Blast => (3.5 * rumble + 0.7 * glide(80.0, 25.0)) * left * left,
            Self::Gust => (3.0 * rumble + 0.15 * hiss) * left * (1.0 - left) * 4.0,
            Self::Change => 0.22 * glide(220.0, 880.0) * (1.0 + 0.5 * tone(18.0)) * left.sqrt(),
            Self::Point => 0.2 * tune(&[1047.0, 1568.0], 0.06),
            Self::ZoneMoved => 0.3 * tune(&[784.0, 587.0, 880.0], 0.14),
            Self::Victory => 0.35 * tune(&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0], 0.15),
            Self::WindUp => 0.35 * (glide(300.0, 1400.0) * 2.0).tanh() * (1.2 - left),
            Self::Jump => 0.3 * glide(280.0, 900.0) * left,
            Self::Kick => (0.8 * glide(200.0, 120.0) + 0.3 * hiss * left.powi(6)) * left * left,
            Self::Pickup => 0.28 * tune(&[659.0, 880.0, 1319.0], 0.07),
            Self::Pip => 0.3 * tone(880.0),
        };
        // Ramps at both ends, or each sound would start and stop with a click.
        wave * (time * 400.0).min(1.0) * (left * 20.0).min(1.0)
    }
}

/// A sound that goes on: an engine, or the zone's hum. Gains are left and right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drone {
    pub hertz: f32,
    /// From 0, a pure tone, to 1, a rasp.
    pub roughness: f32,
    pub gains: Vec2,
}

#[derive(Default)]
pub struct Mixer {
    /// One for each seat, and the zone.
    pub drones: [Drone; SEATS + 1],
    /// What is sounding, which glides toward `drones`, and its phase.
    sounding: [(Drone, f32); SEATS + 1],
    voices: Vec<(Effect, f32, Vec2)>,
    rng: Rng,
    rumble: f32,
}

impl Mixer {
    /// Without a sound device nothing ever finishes, so the oldest makes way.
    pub fn play(&mut self, effect: Effect, gains: Vec2) {
        if self.voices.len() == MAX_VOICES {
            self.voices.remove(0);
        }
        self.voices.push((effect, 0.0, gains));
    }

    pub fn next_frame(&mut self) -> Vec2 {
        let (step, hiss) = (1.0 / SAMPLE_RATE as f32, self.rng.signed_unit().to_num::<f32>());
        self.rumble += (hiss - self.rumble) * 0.06;
        let mut mix = Vec2::ZERO;
        self.voices.retain_mut(|(effect, time, gains)| {
            mix += *gains * effect.sample(*time, hiss, self.rumble);
            *time += step;
            *time < effect.seconds()
        });
        for (wanted, (drone, phase)) in self.drones.iter().zip(&mut self.sounding) {
            drone.hertz += (wanted.hertz - drone.hertz) * 0.001;
            drone.gains += (wanted.gains - drone.gains) * 0.001;
            if drone.gains.max_element() > 1e-4 {
                *phase = (*phase + drone.hertz * step).fract();
                let (pure, rasp) =
                    ((*phase * TAU).sin(), (1.0 - *phase).powi(3) * 2.0 - 0.5 + self.rumble * 0.6);
                mix += drone.gains * (pure + (rasp - pure) * wanted.roughness);
            }
        }
        mix.map(f32::tanh)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_audible_on_its_side_and_ends() {
        use Effect::*;
        let classic = [Footstep, Shove, Hit, Horn, Shot, Blast, Gust, Change, Point, ZoneMoved, Victory];
        for effect in classic.into_iter().chain([WindUp, Jump, Kick, Pickup, Pip]) {
            let mut mixer = Mixer::default();
            mixer.play(effect, Vec2::X);
            let peak = (0..SAMPLE_RATE * 2).map(|_| mixer.next_frame().abs()).fold(Vec2::ZERO, Vec2::max);
            assert!((0.05..1.0).contains(&peak.x) && peak.y == 0.0, "{effect:?} peaks at {peak}");
            assert_eq!(mixer.next_frame(), Vec2::ZERO);
        }
    }
}
