//! Where the feet are on the ground. A planted foot keeps its place in the world, whatever the body does.

use std::f32::consts::PI;

use antics_sim::Motion;
use glam::{Quat, Vec3};

use super::closing;
use super::limbs::Humanoid;
use super::movement::Movement;
use super::stance::Stance;
use crate::model::Side;

/// How far a planted foot passes under the body, in leg lengths. Short legs spend more of a stride in the air.
const SWEEP: f32 = 0.9;
/// A planted foot further than this from where it belongs lets go, and catches up.
const SLACK: f32 = 0.5;
/// One that is this many metres away has been left behind by a respawn or a correction.
const LOST_M: f32 = 1.5;
/// In leg lengths a second. A change of rhythm may find a foot high in the air.
const LIFT_RATE: f32 = 9.0;
/// At rest, a foot this far from where it belongs takes a step.
const UNTIDY: f32 = 0.09;
const STEP_S: f32 = 0.17;
/// The steepest slope that a sole lies flat on.
const STEEPEST: f32 = 1.0;

/// A sole's place and attitude, in the body's frame.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub sole: Vec3,
    pub rotation: Quat,
}

#[derive(Clone, Copy, Default)]
struct Foot {
    /// In the world, and level: the ground gives the height.
    place: Vec3,
    heading: Quat,
    /// In the air: how far it still is from its path.
    stray: Vec3,
    lift: f32,
    is_planted: bool,
    is_catching_up: bool,
    /// How far through a step on the spot it is.
    shuffle: Option<f32>,
    /// What it was following in the last frame.
    rhythm: Option<Rhythm>,
}

#[derive(Clone, Copy, PartialEq)]
enum Rhythm {
    /// It skids or hangs, and takes no steps.
    Carried,
    Resting,
    Striding {
        is_backward: bool,
    },
}

/// Where a foot belongs now.
struct Path {
    /// In the body's frame.
    place: Vec3,
    /// How far through its swing it is, unless it is to be planted.
    swing: Option<f32>,
    lift: f32,
}

#[derive(Default)]
pub(super) struct Feet([Foot; 2]);

impl Feet {
    pub fn is_planted(&self, side: Side) -> bool {
        self.0[side as usize].is_planted
    }

    pub fn advance(
        &mut self,
        humanoid: &Humanoid,
        movement: &Movement,
        stance: &Stance,
        ground: &dyn Fn(Vec3) -> f32,
        seconds: f32,
    ) -> [Step; 2] {
        let rhythm = match movement.stride_axis() {
            _ if stance.footing < 0.5 || movement.weight(Motion::Slide) > 0.5 => Rhythm::Carried,
            Some(_) => Rhythm::Striding { is_backward: movement.pace.y < 0.0 },
            None => Rhythm::Resting,
        };
        let leg = humanoid.leg_length();
        let facing = Quat::from_rotation_y(stance.pelvis.y);
        let to_world = |place: Vec3| (movement.place.position + movement.place.rotation * place).with_y(0.0);
        Side::BOTH.map(|side| {
            let spread = stance.feet[side as usize] * Vec3::new(side.outward(), 0.0, 1.0) * leg;
            let home = facing * (humanoid.standing_place(side) + spread);
            let may_shuffle = self.0[1 - side as usize].shuffle.is_none_or(|progress| progress > 0.7);
            let foot = &mut self.0[side as usize];
            let path = match rhythm {
                Rhythm::Striding { .. } => stride(movement, side, home, leg),
                Rhythm::Resting => foot.rest(home, to_world(home), leg, may_shuffle, seconds),
                Rhythm::Carried => Path { place: home, swing: Some(0.0), lift: 0.0 },
            };
            foot.follow(&path, to_world(path.place), rhythm, leg, seconds);
            foot.turn(movement.place.rotation * facing, seconds);
            foot.step(movement, path.swing.filter(|_| rhythm != Rhythm::Resting), ground)
        })
    }
}

/// While it is planted, the path goes back exactly as fast as the body goes on.
fn stride(movement: &Movement, side: Side, home: Vec3, leg: f32) -> Path {
    let axis = movement.stride_axis().unwrap_or_default();
    let sweep = (SWEEP * leg).min(movement.stride_m / 2.0);
    let planted_share = sweep / movement.stride_m;
    let phase = (movement.stride + f32::from(side as u8) / 2.0).fract();
    if phase < planted_share {
        return Path {
            place: home + axis * (sweep / 2.0 - phase * movement.stride_m),
            swing: None,
            lift: 0.0,
        };
    }
    let swing = (phase - planted_share) / (1.0 - planted_share);
    let effort = movement.weight(Motion::Run);
    // It trails behind before it comes through, and reaches past where it lands.
    let ahead = -(swing * PI).cos() / 2.0 - (swing * 2.0 * PI).sin() * (0.12 + 0.14 * effort);
    let lift = (swing.powf(0.7) * PI).sin().max(0.0) * leg * (0.2 + 0.24 * effort);
    Path { place: home + axis * sweep * ahead, swing: Some(swing), lift }
}

impl Foot {
    fn rest(&mut self, home: Vec3, home_in_world: Vec3, leg: f32, may_shuffle: bool, seconds: f32) -> Path {
        let is_untidy = self.place.distance(home_in_world) > UNTIDY * leg;
        self.shuffle = match self.shuffle {
            Some(progress) => Some(progress + seconds / STEP_S).filter(|progress| *progress < 1.0),
            // It was in the air as the body stopped, and comes down from there.
            None if !self.is_planted => Some(0.5),
            None => (is_untidy && may_shuffle).then_some(0.0),
        };
        let was_striding = matches!(self.rhythm, Some(Rhythm::Striding { .. }));
        let arc = self.shuffle.map_or(0.0, |progress| (progress * PI).sin() * leg * 0.1);
        let is_fresh = !was_striding && self.rhythm != Some(Rhythm::Resting);
        self.shuffle.take_if(|_| is_fresh);
        Path { place: home, swing: self.shuffle, lift: if is_fresh { 0.0 } else { arc } }
    }

    fn follow(&mut self, path: &Path, on_path: Vec3, rhythm: Rhythm, leg: f32, seconds: f32) {
        let is_first = self.rhythm.is_none();
        let has_changed = self.rhythm.replace(rhythm) != Some(rhythm);
        if rhythm != Rhythm::Resting {
            self.shuffle = None;
        }
        if self.is_planted || has_changed {
            self.stray = self.place - on_path;
        }
        if is_first || self.stray.length() > LOST_M {
            self.stray = Vec3::ZERO;
        }
        self.is_catching_up = self.stray.length() > if self.is_catching_up { UNTIDY } else { SLACK } * leg;
        self.is_planted = path.swing.is_none() && !self.is_catching_up;
        if !self.is_planted {
            self.stray *= 1.0 - closing(22.0, seconds);
        }
        self.place = on_path + self.stray;

        let lift = if self.is_catching_up { path.lift.max(leg * 0.1) } else { path.lift };
        let most = LIFT_RATE * leg * seconds;
        self.lift = if self.is_planted { 0.0 } else { lift.clamp(self.lift - most, self.lift + most) };
    }

    /// A planted foot pivots slowly, so that a turn on the spot shows in the steps.
    fn turn(&mut self, wanted: Quat, seconds: f32) {
        let eased = self.heading.slerp(wanted, closing(if self.is_planted { 4.0 } else { 25.0 }, seconds));
        self.heading = wanted.rotate_towards(eased, 0.6).normalize();
    }

    fn step(&self, movement: &Movement, swing: Option<f32>, ground: &dyn Fn(Vec3) -> f32) -> Step {
        const SPAN_M: f32 = 0.1;
        let height = ground(self.place);
        let slope = |along: Vec3| {
            (ground(self.place + along * SPAN_M) - ground(self.place - along * SPAN_M)) / (2.0 * SPAN_M)
        };
        let downhill = Vec3::new(-slope(Vec3::X), 0.0, -slope(Vec3::Z)).clamp_length_max(STEEPEST);
        let tilt = Quat::from_rotation_arc(Vec3::Y, (downhill + Vec3::Y).normalize());
        // The toes point down as it leaves the ground, and up before it lands.
        let pointing = swing.map_or(0.0, |swing| (swing * PI).sin() * (1.7 - swing * 2.3));
        let to_body = movement.place.rotation.inverse();
        Step {
            sole: to_body * (self.place.with_y(height + self.lift) - movement.place.position),
            rotation: to_body * tilt * self.heading * Quat::from_rotation_x(-pointing),
        }
    }
}
