//! A pose for each motion, in measures that fit any build. They cross-fade by simple weighting.

use std::f32::consts::{PI, TAU};

use antics_sim::Motion;
use glam::{Vec3, vec3};

use super::closing;
use super::movement::{Cockpit, Movement};
use crate::model::Side;

/// Angles are radians of leaning forward, turning left and tipping left. Places have X outward from the
/// body, Y up and −Z ahead.
#[derive(Clone, Copy, Default)]
pub(super) struct Stance {
    /// From rest, in leg lengths.
    pub hips: Vec3,
    pub pelvis: Vec3,
    /// On top of the pelvis.
    pub chest: Vec3,
    /// From upright, whatever the chest does.
    pub head: Vec3,
    /// From the shoulder, in arm lengths and the chest's frame.
    pub hands: [Vec3; 2],
    /// From where each stands at rest, in leg lengths.
    pub feet: [Vec3; 2],
    /// 1 if the feet are on the ground, and 0 if they hang from the hips.
    pub footing: f32,
    /// From an open hand to a fist.
    pub grip: f32,
}

const STANDING: Stance = Stance {
    hips: vec3(0.0, -0.015, 0.0),
    pelvis: Vec3::ZERO,
    chest: Vec3::ZERO,
    head: Vec3::ZERO,
    hands: [vec3(0.42, -0.86, -0.1); 2],
    feet: [vec3(0.02, 0.0, 0.0); 2],
    footing: 1.0,
    grip: 0.25,
};

/// What would jerk if it followed the movement exactly.
pub(super) struct Eased {
    /// In seconds, for what moves even at rest.
    clock: f32,
    /// From −1 to 1, clockwise.
    turning: f32,
    /// How far the hips turn toward where the feet are going, so that the legs never cross.
    twist: f32,
    /// From 0 to 1.
    striding: f32,
    cheering: f32,
}

impl Eased {
    pub fn new(seed: u32) -> Self {
        Self { clock: (seed % 16) as f32 * 0.7, turning: 0.0, twist: 0.0, striding: 0.0, cheering: 0.0 }
    }

    pub fn follow(&mut self, movement: &Movement, seconds: f32) {
        self.clock = (self.clock + seconds) % (TAU * 100.0);
        let axis = movement.stride_axis();
        let share = closing(10.0, seconds);
        for (value, wanted) in [
            (&mut self.turning, (movement.turn_rate / 2.5).clamp(-1.0, 1.0)),
            (&mut self.twist, axis.map_or(0.0, |axis| (-axis.x).atan2(-axis.z) * 0.8)),
            (&mut self.striding, f32::from(axis.is_some())),
            (&mut self.cheering, f32::from(movement.is_cheering)),
        ] {
            *value += (wanted - *value) * share;
        }
    }
}

impl Stance {
    pub fn of(movement: &Movement, eased: &Eased) -> Self {
        let mut stance = match movement.cockpit {
            Some(cockpit) => at_the_controls(cockpit, movement, eased),
            None => {
                let weighted =
                    |sum: Self, (motion, weight)| sum.plus(&on_foot(motion, movement, eased), weight);
                movement.motions().fold(Self::default(), weighted)
            }
        };
        let flourish = movement.flourish;
        if movement.cockpit.is_none() {
            stance = stance.toward(&winding_up(stance, eased), flourish.wind_up);
            stance = stance.toward(&jumping(movement), flourish.jump);
            stance = stance.toward(&launched(eased), flourish.launch);
            stance = stance.toward(&applauding(stance, eased), flourish.applause);
        } else {
            stance.chest.x += 0.3 * flourish.wind_up - 0.4 * flourish.launch;
        }
        stance.head.z += flourish.wobble * (eased.clock * 6.0).sin() * 0.3;
        if eased.cheering > 0.01 {
            stance = stance.toward(&cheering(stance, movement, eased), eased.cheering);
        }
        // The head follows the aim, and looks into a turn.
        stance.head += vec3(-movement.aim_pitch * 0.65, -eased.turning * 0.4, 0.0);
        stance.chest.x -= movement.aim_pitch * 0.15;
        stance
    }

    fn toward(self, other: &Self, share: f32) -> Self {
        Self::default().plus(&self, 1.0 - share).plus(other, share)
    }

    fn plus(self, other: &Self, weight: f32) -> Self {
        let each =
            |own: [Vec3; 2], theirs: [Vec3; 2]| [own[0] + theirs[0] * weight, own[1] + theirs[1] * weight];
        Self {
            hips: self.hips + other.hips * weight,
            pelvis: self.pelvis + other.pelvis * weight,
            chest: self.chest + other.chest * weight,
            head: self.head + other.head * weight,
            hands: each(self.hands, other.hands),
            feet: each(self.feet, other.feet),
            footing: self.footing + other.footing * weight,
            grip: self.grip + other.grip * weight,
        }
    }
}

fn sides(place: impl Fn(f32) -> Vec3) -> [Vec3; 2] {
    Side::BOTH.map(|side| place(side.outward()))
}

fn on_foot(motion: Motion, movement: &Movement, eased: &Eased) -> Stance {
    match motion {
        Motion::Idle => idle(eased),
        Motion::Turn => Stance { chest: vec3(0.0, -eased.turning * 0.3, 0.0), ..idle(eased) },
        Motion::Walk => striding(movement, eased, 0.25),
        Motion::Run => striding(movement, eased, 1.0),
        Motion::Sidestep => striding(movement, eased, 0.0),
        Motion::Back => {
            Stance { chest: vec3(-0.14, -eased.twist * 0.7, 0.0), ..striding(movement, eased, 0.0) }
        }
        Motion::Slide => sliding(eased),
        Motion::Tumble => knocked_back(eased),
        Motion::Fall => falling(eased),
        Motion::Action => shoving(movement, eased),
        Motion::Changing => Stance {
            hands: [vec3(0.9, 0.3, 0.0); 2],
            feet: [vec3(0.0, 0.05, 0.0), vec3(0.0, 0.35, 0.25)],
            footing: 0.0,
            ..STANDING
        },
    }
}

fn idle(eased: &Eased) -> Stance {
    let (breath, sway) = ((eased.clock * 2.0).sin(), (eased.clock * 0.7).sin());
    Stance {
        hips: STANDING.hips + vec3(sway * 0.015, breath * 0.006, 0.0),
        chest: vec3(breath * -0.02, 0.0, sway * 0.025),
        head: vec3(breath * 0.015, (eased.clock * 0.43).sin() * 0.1, 0.0),
        hands: STANDING.hands.map(|hand| hand + Vec3::X * breath * 0.015),
        ..STANDING
    }
}

/// `effort` goes from a stroll to a sprint. The left foot is ahead as the stride begins.
fn striding(movement: &Movement, eased: &Eased, effort: f32) -> Stance {
    let swing = (movement.stride * TAU + 0.3).cos();
    let bounce = -(movement.stride * 2.0 * TAU - 2.0).cos();
    let hand = |outward: f32| {
        let ahead = swing * outward;
        let stroll = vec3(0.36, -0.8 + 0.1 * ahead.max(0.0), -0.12 - 0.4 * ahead);
        stroll.lerp(vec3(0.3 - 0.1 * ahead, -0.48 + 0.2 * ahead, -0.18 - 0.45 * ahead), effort)
    };
    let bank = -eased.turning * (0.04 + 0.12 * effort);
    Stance {
        hips: vec3(0.0, -0.06 + bounce * (0.015 + 0.025 * effort), 0.0),
        pelvis: vec3(0.03 + 0.15 * effort, eased.twist - swing * 0.1, bank),
        chest: vec3(0.02 + 0.1 * effort, swing * (0.2 + 0.14 * effort) - eased.twist * 0.7, 0.0),
        head: vec3(0.05 * effort, 0.0, bank * 0.5),
        hands: sides(hand),
        feet: [Vec3::ZERO; 2],
        footing: 1.0,
        grip: 0.35 + 0.65 * effort,
    }
}

/// Side on and crouched, with the arms out for balance.
fn sliding(eased: &Eased) -> Stance {
    let wobble = (eased.clock * 9.0).sin();
    Stance {
        hips: vec3(0.0, -0.24, 0.06),
        pelvis: vec3(0.2, -0.7, 0.0),
        chest: vec3(0.08, 0.25, wobble * 0.1),
        head: vec3(0.1, 0.0, 0.0),
        hands: sides(|outward| vec3(0.88, -0.05 + wobble * outward * 0.22, -0.15)),
        feet: [vec3(0.3, 0.0, -0.06), vec3(0.3, 0.0, 0.04)],
        footing: 1.0,
        grip: 0.0,
    }
}

/// Off its feet, and reeling.
fn knocked_back(eased: &Eased) -> Stance {
    let flail = (eased.clock * 22.0).sin();
    Stance {
        hips: vec3(0.0, 0.1, 0.1),
        pelvis: vec3(-0.25, 0.0, flail * 0.08),
        chest: vec3(-0.4, 0.0, 0.0),
        head: vec3(-0.4, 0.0, 0.0),
        hands: sides(|outward| vec3(0.6, 0.1 + flail * outward * 0.3, -0.6)),
        feet: sides(|outward| vec3(0.12, 0.16, 0.1 + flail * outward * 0.25)),
        footing: 0.0,
        grip: 0.0,
    }
}

fn falling(eased: &Eased) -> Stance {
    let (sin, cos) = (eased.clock * 14.0).sin_cos();
    Stance {
        pelvis: vec3(0.12, 0.0, 0.0),
        head: vec3(0.3, 0.0, 0.0),
        hands: sides(|outward| vec3(0.78, 0.4 + sin * outward * 0.15, cos * outward * 0.25)),
        feet: sides(|outward| vec3(0.08, 0.25 + cos * outward * 0.12, sin * outward * 0.25)),
        footing: 0.0,
        grip: 0.0,
        ..STANDING
    }
}

/// Low and coiled, with the hands drawn back. The legs go on as they were.
fn winding_up(stance: Stance, eased: &Eased) -> Stance {
    let strain = (eased.clock * 40.0).sin() * 0.02;
    Stance {
        hips: vec3(0.0, -0.2, 0.12),
        pelvis: stance.pelvis.with_x(0.25),
        chest: vec3(0.2 + strain, stance.chest.y, 0.0),
        head: vec3(-0.1, 0.0, 0.0),
        hands: [vec3(0.4, -0.25, 0.6); 2],
        grip: 1.0,
        ..stance
    }
}

/// Stretched on the way up, and tucked at the top.
fn jumping(movement: &Movement) -> Stance {
    let tuck = 1.0 - (movement.velocity.y.abs() / 9.0).min(1.0);
    Stance {
        pelvis: vec3(0.2 * tuck, 0.0, 0.0),
        hands: [vec3(0.4, 0.8, -0.2), vec3(0.55, -0.3, 0.35)],
        feet: [vec3(0.03, 0.35 + 0.2 * tuck, -0.25), vec3(0.03, 0.1 + 0.35 * tuck, 0.25)],
        footing: 0.0,
        grip: 1.0,
        ..STANDING
    }
}

/// Spread-eagled, and far over backward.
fn launched(eased: &Eased) -> Stance {
    let flail = (eased.clock * 18.0).sin();
    Stance {
        hips: vec3(0.0, 0.1, 0.0),
        pelvis: vec3(-1.0, 0.0, flail * 0.15),
        chest: vec3(-0.2, 0.0, 0.0),
        head: vec3(-0.7, 0.0, 0.0),
        hands: sides(|outward| vec3(0.88, 0.3 + flail * outward * 0.2, -0.1)),
        feet: sides(|outward| vec3(0.35, 0.5 + flail * outward * 0.12, -0.7)),
        footing: 0.0,
        grip: 0.0,
    }
}

fn applauding(stance: Stance, eased: &Eased) -> Stance {
    let apart = (eased.clock * 6.0).sin().abs();
    Stance { hands: [vec3(-0.2 + 0.25 * apart, -0.2, -0.6); 2], grip: 0.0, ..stance }
}

/// Both hands, at once, since the shove lands on its first tick. The legs go on as they were.
fn shoving(movement: &Movement, eased: &Eased) -> Stance {
    let thrust = (movement.action.max(0.3) * PI * 0.85).sin();
    Stance {
        hips: vec3(0.0, -0.14, -0.12 * thrust),
        pelvis: vec3(0.25 * thrust, eased.twist, 0.0),
        chest: vec3(0.15 * thrust, -eased.twist, 0.0),
        head: vec3(0.1, 0.0, 0.0),
        hands: [vec3(0.12, 0.33 * thrust, -0.45 - 0.48 * thrust); 2],
        feet: [vec3(0.05, 0.0, -0.25), vec3(0.05, 0.0, 0.25)].map(|foot| foot * (1.0 - eased.striding)),
        footing: 1.0,
        grip: 0.0,
    }
}

fn at_the_controls(cockpit: Cockpit, movement: &Movement, eased: &Eased) -> Stance {
    let jolt = movement.weight(Motion::Action) * 0.2 - f32::from(movement.is_hit) * 0.15;
    Stance {
        hips: Vec3::ZERO,
        pelvis: vec3(0.0, 0.0, -eased.turning * 0.1),
        chest: vec3(0.08 + jolt, 0.0, -eased.turning * 0.06),
        head: vec3(jolt, 0.0, -eased.turning * 0.12),
        hands: sides(|outward| vec3(0.1, -0.2 - eased.turning * outward * 0.16, -0.8)),
        feet: [if cockpit.is_standing { vec3(0.0, 0.05, 0.0) } else { vec3(0.0, 0.6, -0.86) }; 2],
        footing: 0.0,
        grip: 1.0,
    }
}

/// Arms up, over whatever the legs are doing. On the spot, it hops too.
fn cheering(stance: Stance, movement: &Movement, eased: &Eased) -> Stance {
    let beat = (eased.clock * 7.0).sin();
    let hop = if movement.cockpit.is_none() { movement.weight(Motion::Idle) } else { 0.0 };
    Stance {
        hips: stance.hips + Vec3::Y * hop * (beat.max(0.0) * 0.3 + beat.min(0.0) * 0.12),
        chest: stance.chest.with_x(-0.12),
        head: vec3(-0.18, 0.0, (eased.clock * 3.5).cos() * 0.14),
        hands: [vec3(0.68, 0.55 + beat * 0.15, -0.2); 2],
        footing: stance.footing * (1.0 - hop * (beat * 6.0).clamp(0.0, 1.0)),
        grip: 1.0,
        ..stance
    }
}
