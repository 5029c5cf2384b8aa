//! What each event throws into the air.

use antics_sim::party::Signal;
use antics_sim::{Cue, Form};
use bevy::prelude::*;

use self::Tint::{Dust, Fire, Flash, Gold, Party, Smoke};
use super::particles::Outline::{self, Hoop, Paper, Puff, Ripple, Spark, Star};
use super::particles::Particle;
use crate::colours::rgb;

#[derive(Clone, Copy, PartialEq)]
pub enum Tint {
    /// The place's.
    Dust,
    Smoke,
    Fire,
    Gold,
    /// Bright and brief. The player can turn these off.
    Flash,
    /// Each speck has another.
    Party,
}

#[derive(Clone, Copy)]
pub struct Burst {
    outline: Outline,
    pub tint: Tint,
    pub count: usize,
    outward_m_s: f32,
    upward_m_s: f32,
    radius_m: [f32; 2],
    life_s: f32,
}

/// One speck that stays where it is.
const fn speck(outline: Outline, tint: Tint, radius_m: [f32; 2], life_s: f32) -> Burst {
    Burst { outline, tint, count: 1, outward_m_s: 0.0, upward_m_s: 0.0, radius_m, life_s }
}

impl Burst {
    const fn thrown(self, count: usize, outward_m_s: f32, upward_m_s: f32) -> Self {
        Self { count, outward_m_s, upward_m_s, ..self }
    }

    /// `random` gives numbers from −1 to 1.
    pub fn particle(&self, position: Vec3, dust: Vec3, random: &mut impl FnMut() -> f32) -> Particle {
        let colour = match self.tint {
            Tint::Dust => dust.extend(0.5),
            Tint::Smoke => Vec4::new(1.0, 1.0, 1.0, 0.42),
            Tint::Fire => rgb(0xff5a14).lerp(rgb(0xffb42a), random().abs()).extend(0.85),
            Tint::Gold => rgb(0xffb400).lerp(rgb(0xffe24a), random().abs()).extend(1.0),
            Tint::Flash => rgb(0xfffbe0).extend(0.95),
            Tint::Party => {
                rgb([0xf0483c, 0xffc828, 0x3fa9f0, 0x58d860, 0xf58ad8][(random().abs() * 4.99) as usize])
                    .extend(1.0)
            }
        };
        let (drag, gravity_m_s2) = match self.outline {
            Outline::Paper => (2.2, 7.0),
            Outline::Spark | Outline::Star => (2.5, 16.0),
            _ => (3.5, 0.0),
        };
        let throw =
            vec3(self.outward_m_s * (0.7 + random() * 0.3), self.upward_m_s * (0.6 + random() * 0.4), 0.0);
        let size = if self.count > 1 { 1.0 + random() * 0.25 } else { 1.0 };
        Particle {
            outline: self.outline,
            position,
            velocity: Quat::from_rotation_y(random() * 3.2) * throw,
            drag,
            gravity_m_s2,
            radius_m: self.radius_m.map(|radius| radius * size),
            colour,
            life_s: self.life_s * size,
            age_s: 0.0,
            phase: random() * 3.2,
        }
    }
}

pub const DUST_TRAIL: Burst = speck(Puff, Dust, [0.3, 0.85], 0.6).thrown(1, 1.0, 1.5);
pub const WAKE: Burst = speck(Ripple, Smoke, [0.4, 2.0], 0.9);
pub const SMOKE_TRAIL: Burst = speck(Puff, Smoke, [0.3, 0.7], 0.5).thrown(1, 0.3, 0.3);
pub const FLAME: Burst = speck(Puff, Fire, [0.55, 0.1], 0.25).thrown(1, 1.0, 1.0);
pub const GLINT: Burst = speck(Star, Gold, [0.2, 0.05], 0.45).thrown(1, 2.0, 5.0);
pub const CONFETTI: Burst = speck(Paper, Party, [0.17; 2], 3.2).thrown(1, 14.0, 3.0);
pub const LAP: &[Burst] =
    &[speck(Paper, Party, [0.22; 2], 1.8).thrown(60, 16.0, 20.0), speck(Hoop, Gold, [1.0, 7.0], 0.5)];
const POOF: &[Burst] = &[
    speck(Puff, Smoke, [0.45, 0.9], 0.6).thrown(5, 5.0, 4.0),
    speck(Star, Gold, [0.2, 0.05], 0.6).thrown(4, 5.0, 9.0),
];

pub fn of_cue(cue: Cue, form: Form) -> &'static [Burst] {
    match (cue, form) {
        (Cue::Blast, _) => {
            const {
                &[
                    speck(Puff, Smoke, [0.6, 1.4], 0.9).thrown(3, 3.0, 18.0),
                    speck(Puff, Fire, [0.8, 1.3], 0.35).thrown(5, 7.0, 7.0),
                    speck(Star, Flash, [1.2, 2.2], 0.1),
                    speck(Ripple, Smoke, [1.0, 5.5], 0.4),
                    speck(Spark, Fire, [0.09, 0.03], 0.6).thrown(14, 20.0, 18.0),
                ]
            }
        }
        (Cue::Shoved, _) => {
            const {
                &[
                    speck(Star, Flash, [0.5, 1.1], 0.1),
                    speck(Hoop, Gold, [0.5, 1.7], 0.24),
                    speck(Spark, Gold, [0.08, 0.03], 0.35).thrown(10, 18.0, 11.0),
                    speck(Star, Gold, [0.28, 0.1], 0.55).thrown(4, 7.0, 9.0),
                ]
            }
        }
        (Cue::Change, _) => POOF,
        (Cue::Landing, _) => {
            const {
                &[
                    speck(Puff, Dust, [0.35, 0.9], 0.5).thrown(6, 6.0, 0.5),
                    speck(Ripple, Smoke, [0.5, 2.2], 0.3),
                ]
            }
        }
        (Cue::Action, Form::Ant) => const { &[speck(Hoop, Smoke, [0.3, 1.1], 0.2)] },
        (Cue::Action, Form::Tank) => {
            const {
                &[
                    speck(Puff, Smoke, [0.4, 1.0], 0.6).thrown(4, 3.0, 3.0),
                    speck(Star, Fire, [0.6, 1.1], 0.14),
                ]
            }
        }
        (Cue::Action, Form::Plane) => {
            const {
                &[
                    speck(Puff, Smoke, [0.5, 1.4], 0.7).thrown(12, 30.0, 0.5),
                    speck(Ripple, Smoke, [1.0, 9.0], 0.5),
                ]
            }
        }
        (Cue::Action, _) => const { &[speck(Spark, Fire, [0.07, 0.03], 0.3).thrown(6, 9.0, 5.0)] },
        (Cue::Footstep, _) => &[],
    }
}

pub fn of_signal(signal: Signal) -> &'static [Burst] {
    match signal {
        Signal::Jump => const { &[speck(Puff, Dust, [0.25, 0.6], 0.35).thrown(4, 4.0, 0.5)] },
        Signal::Boost => {
            const {
                &[
                    speck(Puff, Fire, [0.6, 0.2], 0.35).thrown(6, 4.0, 1.0),
                    speck(Hoop, Smoke, [0.5, 1.6], 0.25),
                ]
            }
        }
        Signal::Launch => {
            const {
                &[
                    speck(Hoop, Smoke, [0.8, 3.8], 0.4),
                    speck(Star, Gold, [0.4, 0.12], 0.8).thrown(8, 12.0, 14.0),
                ]
            }
        }
        Signal::Kick | Signal::Blocked => {
            const {
                &[
                    speck(Hoop, Smoke, [1.0, 3.2], 0.25),
                    speck(Spark, Gold, [0.08, 0.03], 0.3).thrown(6, 16.0, 9.0),
                ]
            }
        }
        Signal::Pickup | Signal::Gate => {
            const {
                &[
                    speck(Star, Gold, [0.26, 0.08], 0.6).thrown(8, 7.0, 11.0),
                    speck(Ripple, Gold, [0.6, 3.0], 0.35),
                ]
            }
        }
        Signal::PutBack => POOF,
        Signal::Goal => {
            const {
                &[
                    speck(Puff, Flash, [3.0, 6.0], 0.2),
                    speck(Ripple, Gold, [2.0, 26.0], 0.8),
                    speck(Paper, Party, [0.3; 2], 2.4).thrown(110, 24.0, 36.0),
                    speck(Star, Gold, [0.7, 0.2], 1.2).thrown(16, 22.0, 28.0),
                ]
            }
        }
        _ => &[],
    }
}
