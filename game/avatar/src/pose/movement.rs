//! What a body is doing, as far as its animation cares.

use std::f32::consts::TAU;

use antics_feel::{Drawn, Flourish, Pose, radians};
use antics_sim::{Form, Motion, World};
use glam::{Quat, Vec2, Vec3};

/// How long the pose of an action lasts.
const ACTION_TICKS: f32 = 18.0;
/// A body that is knocked faster than this has just been hit.
const HIT_M_S: f32 = 2.5;
const MOTIONS: [Motion; Motion::COUNT] = [
    Motion::Idle,
    Motion::Walk,
    Motion::Run,
    Motion::Back,
    Motion::Turn,
    Motion::Sidestep,
    Motion::Slide,
    Motion::Tumble,
    Motion::Fall,
    Motion::Action,
    Motion::Changing,
];

/// A place at a vehicle's controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cockpit {
    /// The point between the shoulders, so that every build shows as much of itself above the hull.
    pub shoulders: Vec3,
    /// As in a hatch.
    pub is_standing: bool,
}

/// The default stands still at the origin.
#[derive(Clone, Copy, Debug)]
pub struct Movement {
    /// Of the avatar on foot, or else of the part of the vehicle that it rides in.
    pub place: Pose,
    pub cockpit: Option<Cockpit>,
    /// By [`Motion`]. They sum to 1.
    pub weights: [f32; Motion::COUNT],
    /// From 0 to 1, once for each two steps. It runs backward when the body does.
    pub stride: f32,
    pub stride_m: f32,
    /// Its own, to the right and ahead, in m/s.
    pub pace: Vec2,
    /// In the world, with shoves and slides, and without corrections.
    pub velocity: Vec3,
    /// Clockwise, in radians a second.
    pub turn_rate: f32,
    /// Where its player looks. Positive up.
    pub aim_pitch: f32,
    /// From 0 to 1.
    pub action: f32,
    pub is_hit: bool,
    pub is_cheering: bool,
    pub flourish: Flourish,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            place: Pose::default(),
            cockpit: None,
            weights: Self::only(Motion::Idle),
            stride: 0.0,
            stride_m: 1.7,
            pace: Vec2::ZERO,
            velocity: Vec3::ZERO,
            turn_rate: 0.0,
            aim_pitch: 0.0,
            action: 0.0,
            is_hit: false,
            is_cheering: false,
            flourish: Flourish::default(),
        }
    }
}

impl Movement {
    /// On foot, in a frame that lasts `seconds`. An ant leans with the slope, and a person stays upright.
    pub fn of(drawn: &Drawn, world: &World, seconds: f32) -> Self {
        let body = &drawn.body;
        let is_lunging = drawn.flourish.wind_up > 0.0 || body.action_ticks > 0;
        Self {
            place: Pose {
                position: drawn.pose.position,
                rotation: Quat::from_rotation_y(-drawn.pose.heading()),
            },
            cockpit: None,
            weights: MOTIONS.map(|motion| drawn.weight(motion)),
            stride: (drawn.stride / TAU).rem_euclid(1.0),
            stride_m: Form::Ant.hull(world.tuning()).stride_m.to_num(),
            pace: Vec2::new(body.side_speed.to_num(), body.speed.to_num()),
            velocity: if seconds > 0.0 { drawn.simulated_motion / seconds } else { Vec3::ZERO },
            turn_rate: body.turn_rate.to_num::<f32>().to_radians(),
            aim_pitch: radians(body.view_pitch),
            action: (1.0 - f32::from(body.action_ticks) / ACTION_TICKS).max(0.0),
            is_hit: body.tumble_ticks > 0 || !is_lunging && body.knock.length().to_num::<f32>() > HIT_M_S,
            is_cheering: drawn.flourish.cheer > 0.0,
            flourish: drawn.flourish,
        }
    }

    /// Weights with nothing faded in.
    pub fn only(motion: Motion) -> [f32; Motion::COUNT] {
        MOTIONS.map(|other| f32::from(other == motion))
    }

    pub(super) fn weight(&self, motion: Motion) -> f32 {
        self.weights[motion as usize]
    }

    pub(super) fn motions(&self) -> impl Iterator<Item = (Motion, f32)> {
        MOTIONS.into_iter().zip(self.weights).filter(|(_, weight)| *weight > 0.0)
    }

    /// Which way the body goes as its stride advances, in its own frame. None at rest.
    pub(super) fn stride_axis(&self) -> Option<Vec3> {
        let along = Vec3::new(self.pace.x, 0.0, -self.pace.y).try_normalize()?;
        Some(if self.pace.y < 0.0 { -along } else { along })
    }
}
