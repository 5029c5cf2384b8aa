//! Humanoid poses for any skeleton.
//!
//! A [`Movement`] says what the body is doing. That becomes a stance, which says where hands and feet should be
//! and knows no skeleton. The limbs then reach for those places, and hair and skirts follow.

mod face;
mod feet;
mod limbs;
mod movement;
mod secondary;
mod stance;

use face::Face;
use feet::Feet;
use glam::{Quat, Vec3};
use limbs::Humanoid;
pub use movement::{Cockpit, Movement};
use secondary::Secondary;
use stance::Stance;

use crate::model::{Avatar, Bone, PRESETS, Side, Skeleton};

/// Where a joint is, and how it has turned from rest, in the frame of [`Movement::place`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointPose {
    pub position: Vec3,
    pub rotation: Quat,
}

/// Poses one avatar, frame after frame.
pub struct Animator {
    humanoid: Humanoid,
    feet: Feet,
    secondary: Secondary,
    face: Face,
    /// What follows the movement with a short delay.
    eased: stance::Eased,
    joints: Vec<JointPose>,
}

impl Animator {
    /// Animators with different seeds do not blink together.
    pub fn new(avatar: &Avatar, seed: u32) -> Self {
        let at_rest = avatar
            .skeleton
            .joints
            .iter()
            .map(|joint| JointPose { position: joint.rest, ..JointPose::default() });
        Self {
            humanoid: Humanoid::of(&avatar.skeleton),
            feet: Feet::default(),
            secondary: Secondary::new(&avatar.skeleton),
            face: Face::new(seed),
            eased: stance::Eased::new(seed),
            joints: at_rest.collect(),
        }
    }

    /// `ground` gives the height below a point of the world.
    pub fn advance(
        &mut self,
        avatar: &Avatar,
        movement: &Movement,
        ground: &dyn Fn(Vec3) -> f32,
        seconds: f32,
    ) {
        self.eased.follow(movement, seconds);
        let stance = Stance::of(movement, &self.eased);
        let steps = self.feet.advance(&self.humanoid, movement, &stance, ground, seconds);
        self.humanoid.pose(&avatar.skeleton, &stance, steps, movement.cockpit, &mut self.joints);
        self.secondary.advance(&avatar.skeleton, movement, seconds, &mut self.joints);
        self.face.advance(&avatar.expressions, movement, seconds);
    }

    /// In the skeleton's order.
    pub fn joints(&self) -> &[JointPose] {
        &self.joints
    }

    /// Of a bone that every skeleton has.
    pub fn bone(&self, skeleton: &Skeleton, bone: Bone) -> JointPose {
        self.joints[skeleton.find(bone).unwrap_or_default()]
    }

    /// The weight of each expression.
    pub fn expressions(&self) -> [f32; PRESETS] {
        self.face.weights
    }

    /// Whether a foot is meant to be standing on the ground.
    pub fn is_planted(&self, side: Side) -> bool {
        self.feet.is_planted(side)
    }
}

/// The share of a gap that closes in this time.
fn closing(per_second: f32, seconds: f32) -> f32 {
    1.0 - (-per_second * seconds).exp()
}
