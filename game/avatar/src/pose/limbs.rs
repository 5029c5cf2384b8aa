//! Bending one skeleton into a stance. Only the joints' places count, so any build and rest pose will do.

use glam::{EulerRot, Mat3, Quat, Vec3};

use super::JointPose;
use super::feet::Step;
use super::movement::Cockpit;
use super::stance::Stance;
use crate::model::{Bone, Drive, Side, Skeleton};

/// A limb never quite locks straight.
const FULL_REACH: f32 = 0.998;
const SHORTEST_M: f32 = 0.005;
/// The way that each points when it bends.
const KNEES: Vec3 = Vec3::NEG_Z;
const ELBOWS: Vec3 = Vec3::Z;

/// Two bones, from a shoulder or a hip.
#[derive(Clone, Copy)]
struct Limb {
    root: usize,
    /// Of its three joints.
    rest: [Vec3; 3],
    bends_toward: Vec3,
}

impl Limb {
    fn of(skeleton: &Skeleton, bones: [Bone; 3], bends_toward: Vec3) -> Self {
        let joints = bones.map(|bone| skeleton.find(bone).unwrap_or_default());
        Self { root: joints[0], rest: joints.map(|joint| skeleton.joints[joint].rest), bends_toward }
    }

    fn lengths(&self) -> [f32; 2] {
        [0, 1].map(|bone| self.rest[bone].distance(self.rest[bone + 1]).max(SHORTEST_M))
    }

    fn length(&self) -> f32 {
        self.lengths().iter().sum()
    }

    /// The rotations of its two bones that put its end at `reach` from its root, with its middle toward `pole`.
    fn solve(&self, reach: Vec3, pole: Vec3) -> [Quat; 2] {
        let [upper, lower] = self.lengths();
        let along = reach.normalize_or(Vec3::NEG_Y);
        let distance = reach.length().max((upper - lower).abs() + 1e-4).min((upper + lower) * FULL_REACH);
        let hinge = hinge(along, pole);
        let middle_along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
        let middle_aside = (upper * upper - middle_along * middle_along).max(0.0).sqrt();
        let middle = along * middle_along + hinge.cross(along) * middle_aside;
        let posed = [middle, along * distance - middle];
        [0, 1].map(|bone| {
            let rest = (self.rest[bone + 1] - self.rest[bone]).normalize_or(Vec3::NEG_Y);
            let from = frame(rest, self::hinge(rest, self.bends_toward));
            frame(posed[bone].normalize_or(along), hinge) * from.inverse()
        })
    }
}

fn hinge(along: Vec3, pole: Vec3) -> Vec3 {
    along.cross(pole).try_normalize().unwrap_or_else(|| along.any_orthonormal_vector())
}

fn frame(along: Vec3, hinge: Vec3) -> Quat {
    Quat::from_mat3(&Mat3::from_cols(along, hinge, along.cross(hinge))).normalize()
}

/// Of a stance's angles.
fn attitude(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, angles.y, -angles.x, angles.z)
}

/// How each bone has turned from rest.
#[derive(Default)]
struct Attitudes {
    pelvis: Quat,
    spine: Quat,
    chest: Quat,
    head: Quat,
    arms: [[Quat; 3]; 2],
    legs: [[Quat; 3]; 2],
    grip: f32,
}

impl Attitudes {
    fn of(&self, bone: Bone, parent: Quat) -> Quat {
        match bone {
            Bone::Hips => self.pelvis,
            Bone::Spine => self.spine,
            Bone::Chest => self.chest,
            Bone::Neck => parent.slerp(self.head, 0.5),
            Bone::Head => self.head,
            Bone::UpperArm(side) => self.arms[side as usize][0],
            Bone::LowerArm(side) => self.arms[side as usize][1],
            Bone::Hand(side) => self.arms[side as usize][2],
            Bone::Finger(side) => parent * Quat::from_rotation_z(-side.outward() * (0.1 + self.grip * 1.15)),
            Bone::Thumb(side) => parent * Quat::from_rotation_y(-side.outward() * self.grip * 0.55),
            Bone::UpperLeg(side) => self.legs[side as usize][0],
            Bone::LowerLeg(side) => self.legs[side as usize][1],
            Bone::Foot(side) => self.legs[side as usize][2],
        }
    }

    /// Places every joint from its parent. The first joint carries the whole by `shift`.
    fn apply(&self, skeleton: &Skeleton, shift: Vec3, poses: &mut [JointPose]) {
        poses[0] = JointPose { position: skeleton.joints[0].rest + shift, rotation: Quat::IDENTITY };
        for (index, joint) in skeleton.joints.iter().enumerate().skip(1) {
            let parent = poses[usize::from(joint.parent)];
            poses[index] = JointPose {
                position: parent.position
                    + parent.rotation * (joint.rest - skeleton.joints[usize::from(joint.parent)].rest),
                rotation: if let Drive::Bone(bone) = joint.drive {
                    self.of(bone, parent.rotation)
                } else {
                    parent.rotation
                },
            };
        }
    }
}

pub(super) struct Humanoid {
    arms: [Limb; 2],
    legs: [Limb; 2],
}

impl Humanoid {
    pub fn of(skeleton: &Skeleton) -> Self {
        Self {
            arms: Side::BOTH.map(|side| Limb::of(skeleton, Bone::arm(side), ELBOWS)),
            legs: Side::BOTH.map(|side| Limb::of(skeleton, Bone::leg(side), KNEES)),
        }
    }

    pub fn leg_length(&self) -> f32 {
        self.legs[0].length().min(self.legs[1].length())
    }

    /// Of a sole.
    pub fn standing_place(&self, side: Side) -> Vec3 {
        self.legs[side as usize].rest[2].with_y(0.0)
    }

    pub fn pose(
        &self,
        skeleton: &Skeleton,
        stance: &Stance,
        steps: [Step; 2],
        cockpit: Option<Cockpit>,
        poses: &mut [JointPose],
    ) {
        let mut attitudes = Attitudes {
            pelvis: attitude(stance.pelvis),
            spine: attitude(stance.pelvis + stance.chest / 2.0),
            chest: attitude(stance.pelvis + stance.chest),
            head: attitude(stance.head),
            grip: stance.grip,
            ..Attitudes::default()
        };
        let mut shift = stance.hips * self.leg_length();
        if let Some(cockpit) = cockpit {
            shift += cockpit.shoulders - self.arms[0].rest[0].midpoint(self.arms[1].rest[0]);
        }
        // The trunk first, to find where the limbs begin.
        attitudes.apply(skeleton, shift, poses);
        let hips = self.legs.map(|leg| poses[leg.root].position);
        let ankles = Side::BOTH.map(|side| {
            let step = steps[side as usize];
            step.sole + step.rotation * Vec3::Y * self.legs[side as usize].rest[2].y
        });
        let crouch = Vec3::NEG_Y * self.crouch(hips, ankles) * stance.footing;
        for side in Side::BOTH {
            let at = side as usize;
            attitudes.legs[at] = self.leg(side, stance, ankles[at] - (hips[at] + crouch), steps[at].rotation);
            attitudes.arms[at] = self.arm(side, stance, attitudes.chest);
        }
        attitudes.apply(skeleton, shift + crouch, poses);
    }

    /// How far the hips must sink for both feet to reach the ground.
    fn crouch(&self, hips: [Vec3; 2], ankles: [Vec3; 2]) -> f32 {
        let needed = |at: usize| {
            let (length, reach) = (self.legs[at].length() * FULL_REACH, ankles[at] - hips[at]);
            let highest =
                (length * length - reach.with_y(0.0).length_squared()).max(length * length * 0.1).sqrt();
            -reach.y - highest
        };
        needed(0).max(needed(1)).clamp(0.0, self.leg_length())
    }

    fn leg(&self, side: Side, stance: &Stance, to_ground: Vec3, on_ground: Quat) -> [Quat; 3] {
        let (limb, pelvis) = (&self.legs[side as usize], attitude(stance.pelvis));
        let raised = stance.feet[side as usize] * Vec3::new(side.outward(), 1.0, 1.0) * limb.length();
        let hanging = pelvis * (limb.rest[2] - limb.rest[0] + raised);
        let reach = hanging.lerp(to_ground, stance.footing);
        // Forward for a leg that hangs, and upward for one that is stretched out ahead.
        let across = Quat::from_rotation_y(stance.pelvis.y - side.outward() * 0.12) * Vec3::X;
        let [upper, lower] = limb.solve(reach, across.cross(reach));
        [upper, lower, (lower * Quat::from_rotation_x(-0.3)).slerp(on_ground, stance.footing)]
    }

    fn arm(&self, side: Side, stance: &Stance, chest: Quat) -> [Quat; 3] {
        let limb = &self.arms[side as usize];
        let reach = stance.hands[side as usize] * Vec3::new(side.outward(), 1.0, 1.0) * limb.length();
        // Where the elbow ends up if the arm swings there from the side by the shortest way, and sags a little.
        let swing = Quat::from_rotation_arc(Vec3::X * side.outward(), reach.normalize_or(Vec3::NEG_Y));
        let [upper, lower] = limb.solve(chest * reach, chest * (swing * ELBOWS + Vec3::NEG_Y * 0.6));
        [upper, lower, lower]
    }
}
