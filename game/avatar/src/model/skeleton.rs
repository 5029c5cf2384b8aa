//! The joints, and what turns each. Places and directions are those of the rest pose.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::format::at_most;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Away from the body, along X.
    pub fn outward(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }
}

/// The humanoid bones that the game moves. The others stay fixed to their parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bone {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    UpperArm(Side),
    LowerArm(Side),
    Hand(Side),
    /// Any joint of the four fingers. They all curl alike.
    Finger(Side),
    /// Either of its outer joints.
    Thumb(Side),
    UpperLeg(Side),
    LowerLeg(Side),
    Foot(Side),
}

impl Bone {
    pub fn arm(side: Side) -> [Self; 3] {
        [Self::UpperArm(side), Self::LowerArm(side), Self::Hand(side)]
    }

    pub fn leg(side: Side) -> [Self; 3] {
        [Self::UpperLeg(side), Self::LowerLeg(side), Self::Foot(side)]
    }

    /// Every skeleton has these.
    pub(crate) fn required() -> impl Iterator<Item = Self> {
        let limbs = Side::BOTH.into_iter().flat_map(|side| [Self::arm(side), Self::leg(side)]).flatten();
        [Self::Hips, Self::Head].into_iter().chain(limbs)
    }
}

/// Hair, a skirt or a tail. Its numbers mean what they do in VRM.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spring {
    /// From the joint.
    pub tail: Vec3,
    pub stiffness: f32,
    pub drag: f32,
    pub gravity: Vec3,
    pub radius: f32,
    /// A bit for each collider that it keeps out of.
    pub colliders: u64,
}

/// A capsule, or a sphere if its ends are one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collider {
    pub joint: u8,
    /// From the joint.
    pub ends: [Vec3; 2],
    pub radius: f32,
}

/// What turns a joint. The last three are VRM's node constraints.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Drive {
    Fixed,
    Bone(Bone),
    Spring(Spring),
    /// It twists about `axis` as the source does.
    Roll {
        source: u8,
        weight: f32,
        axis: Vec3,
    },
    /// It points `axis` at the source.
    Aim {
        source: u8,
        weight: f32,
        axis: Vec3,
    },
    /// It turns as the source does, about axes that differ from the source's by `turn`.
    Copy {
        source: u8,
        weight: f32,
        turn: Quat,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    /// It comes earlier. The first joint is its own.
    pub parent: u8,
    pub rest: Vec3,
    pub drive: Drive,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skeleton {
    #[serde(deserialize_with = "at_most::<_, _, { limits::JOINTS }>")]
    pub joints: Vec<Joint>,
    #[serde(deserialize_with = "at_most::<_, _, { limits::COLLIDERS }>")]
    pub colliders: Vec<Collider>,
}

impl Skeleton {
    pub fn find(&self, bone: Bone) -> Option<usize> {
        self.joints.iter().position(|joint| joint.drive == Drive::Bone(bone))
    }

    pub fn springs(&self) -> usize {
        self.joints.iter().filter(|joint| matches!(joint.drive, Drive::Spring(_))).count()
    }
}
