//! Blinking, wincing and smiling.

use antics_sim::Motion;

use super::movement::Movement;
use crate::model::{Expression, PRESETS, Preset};

const BLINK_S: f32 = 0.16;
/// A hit is over sooner than anyone could see the face.
const WINCE_S: f32 = 0.5;
const FADE_S: f32 = 0.08;
/// Weights move in steps, because each change reshapes a mesh.
const STEPS: f32 = 4.0;

pub(super) struct Face {
    pub weights: [f32; PRESETS],
    moods: [f32; PRESETS],
    until_blink_s: f32,
    wince_s: f32,
    blinks: u32,
}

impl Face {
    pub fn new(seed: u32) -> Self {
        let mut face = Self {
            weights: [0.0; PRESETS],
            moods: [0.0; PRESETS],
            until_blink_s: 0.0,
            wince_s: 0.0,
            blinks: seed,
        };
        face.plan_blink();
        face
    }

    /// In 2 to 5 s, with no rhythm that a person would notice.
    fn plan_blink(&mut self) {
        self.blinks = self.blinks.wrapping_add(1);
        self.until_blink_s = 2.0 + (self.blinks.wrapping_mul(37) % 61) as f32 / 20.0;
    }

    pub fn advance(&mut self, expressions: &[Expression; PRESETS], movement: &Movement, seconds: f32) {
        if self.until_blink_s < -BLINK_S {
            self.plan_blink();
        }
        self.until_blink_s -= seconds;
        self.wince_s = if movement.is_hit { WINCE_S } else { (self.wince_s - seconds).max(0.0) };
        let is_wincing = self.wince_s > 0.0;
        let mood = match () {
            () if is_wincing => Some(Preset::Sad),
            () if movement.is_cheering => Some(Preset::Happy),
            () if movement.weight(Motion::Action) > 0.3 => Some(Preset::Angry),
            () if movement.weight(Motion::Fall) + movement.weight(Motion::Slide) > 0.5 => {
                Some(Preset::Surprised)
            }
            () => None,
        };
        for (preset, weight) in self.moods.iter_mut().enumerate() {
            let is_wanted = mood.is_some_and(|mood| mood as usize == preset);
            let rises =
                is_wanted || preset == Preset::Blink as usize && (is_wincing || self.until_blink_s < 0.0);
            *weight = (*weight + seconds / FADE_S * if rises { 1.0 } else { -1.0 }).clamp(0.0, 1.0);
        }

        self.weights = std::array::from_fn(|preset| {
            let steps = if expressions[preset].is_binary { 1.0 } else { STEPS };
            (self.moods[preset] * steps).round() / steps
        });
        let mut others = expressions.iter().zip(self.weights).skip(1);
        if others.any(|(expression, weight)| expression.stops_blinking && weight > 0.0) {
            self.weights[Preset::Blink as usize] = 0.0;
        }
    }
}
