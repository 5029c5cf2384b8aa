//! The joints that follow the humanoid: constraints, and springs stepped at a fixed rate.
//!
//! Springs live in the body's own frame and are told its simulated velocity. So a correction or a
//! respawn, which only moves the frame, does not stir them.

use glam::{Quat, Vec3, Vec4};

use super::JointPose;
use super::movement::Movement;
use crate::model::{Drive, Skeleton, Spring};

const STEP_S: f32 = 1.0 / 60.0;
/// A slow frame lets them lag, and does not make itself slower still.
const MOST_STEPS: f32 = 4.0;
/// Authors tune for a stroll. No speed or turn is felt as more than this, or hair would stand out straight.
const FELT_M_S: f32 = 1.8;
const FELT_RAD_S: f32 = 3.0;

#[derive(Clone, Copy, Default)]
struct Swing {
    /// The tail, and where it was a step before. None until the first step.
    tails: Option<[Vec3; 2]>,
    /// From its parent.
    rotation: Quat,
}

struct Capsule {
    from: Vec3,
    to: Vec3,
    radius: f32,
}

/// How the frame moves in one step.
#[derive(Clone, Copy)]
struct Drift {
    shift: Vec3,
    turn: Quat,
}

pub(super) struct Secondary {
    /// By joint.
    swings: Vec<Swing>,
    due_s: f32,
}

impl Secondary {
    pub fn new(skeleton: &Skeleton) -> Self {
        Self { swings: vec![Swing::default(); skeleton.joints.len()], due_s: 0.0 }
    }

    pub fn advance(
        &mut self,
        skeleton: &Skeleton,
        movement: &Movement,
        seconds: f32,
        poses: &mut [JointPose],
    ) {
        let velocity = movement.place.rotation.inverse() * movement.velocity;
        let felt = velocity.normalize_or_zero() * FELT_M_S * (velocity.length() / (3.0 * FELT_M_S)).tanh();
        let turn = Quat::from_rotation_y(movement.turn_rate.clamp(-FELT_RAD_S, FELT_RAD_S) * STEP_S);
        let drift = Drift { shift: -felt * STEP_S, turn };
        let capsules = capsules(skeleton, poses);

        self.due_s = (self.due_s + seconds).min(MOST_STEPS * STEP_S);
        if self.due_s < STEP_S {
            self.pass(skeleton, None, &capsules, poses);
        }
        while self.due_s >= STEP_S {
            self.due_s -= STEP_S;
            self.pass(skeleton, Some(drift), &capsules, poses);
        }
    }

    /// From the root outward. Without a drift, springs keep the bend that they had.
    fn pass(
        &mut self,
        skeleton: &Skeleton,
        drift: Option<Drift>,
        capsules: &[Capsule],
        poses: &mut [JointPose],
    ) {
        for (index, joint) in skeleton.joints.iter().enumerate().skip(1) {
            let parent = poses[usize::from(joint.parent)];
            let position = parent.position
                + parent.rotation * (joint.rest - skeleton.joints[usize::from(joint.parent)].rest);
            let at_rest = JointPose { position, rotation: parent.rotation };
            let rotation = match joint.drive {
                Drive::Bone(_) => continue,
                Drive::Spring(spring) => {
                    if let Some(drift) = drift {
                        self.swings[index].step(&spring, at_rest, drift, capsules);
                    }
                    self.swings[index].rotation
                }
                constraint => constrained(constraint, at_rest, skeleton, poses),
            };
            poses[index] = JointPose { position, rotation: (parent.rotation * rotation).normalize() };
        }
    }
}

fn capsules(skeleton: &Skeleton, poses: &[JointPose]) -> Vec<Capsule> {
    let place = |collider: &crate::model::Collider| {
        let joint = poses[usize::from(collider.joint)];
        let [from, to] = collider.ends.map(|end| joint.position + joint.rotation * end);
        Capsule { from, to, radius: collider.radius }
    };
    skeleton.colliders.iter().map(place).collect()
}

impl Swing {
    fn step(&mut self, spring: &Spring, at_rest: JointPose, drift: Drift, capsules: &[Capsule]) {
        let (rest_axis, length) = (spring.tail.normalize(), spring.tail.length());
        let axis = at_rest.rotation * rest_axis;
        let on_sphere = |tail: Vec3| at_rest.position + (tail - at_rest.position).normalize_or(axis) * length;
        let [tail, before] = match self.tails {
            Some(tails) => tails.map(|tail| drift.turn * tail + drift.shift),
            None => [at_rest.position + axis * length; 2],
        };
        let inertia = (tail - before) * (1.0 - spring.drag);
        let mut next = on_sphere(tail + inertia + (axis * spring.stiffness + spring.gravity) * STEP_S);
        for (_, capsule) in capsules.iter().enumerate().filter(|(bit, _)| spring.colliders >> bit & 1 == 1) {
            let along = capsule.to - capsule.from;
            let share = (next - capsule.from).dot(along) / along.length_squared().max(1e-9);
            let nearest = capsule.from + along * share.clamp(0.0, 1.0);
            let clearance = capsule.radius + spring.radius;
            if next.distance_squared(nearest) < clearance * clearance {
                next = on_sphere(nearest + (next - nearest).normalize_or(axis) * clearance);
            }
        }
        self.tails = Some([next, tail]);
        let bent = at_rest.rotation.inverse() * (next - at_rest.position);
        self.rotation = Quat::from_rotation_arc(rest_axis, bent.normalize_or(rest_axis));
    }
}

/// A joint's rotation from its parent.
fn constrained(drive: Drive, at_rest: JointPose, skeleton: &Skeleton, poses: &[JointPose]) -> Quat {
    let bend_of = |joint: u8| {
        let parent = skeleton.joints[usize::from(joint)].parent;
        poses[usize::from(parent)].rotation.inverse() * poses[usize::from(joint)].rotation
    };
    let (whole, weight) = match drive {
        Drive::Roll { source, weight, axis } => {
            let bend = bend_of(source);
            let twist = bend.xyz().project_onto_normalized(axis).extend(bend.w);
            (Quat::from_vec4(twist.normalize_or(Vec4::W)), weight)
        }
        Drive::Aim { source, weight, axis } => {
            let toward =
                at_rest.rotation.inverse() * (poses[usize::from(source)].position - at_rest.position);
            (Quat::from_rotation_arc(axis, toward.normalize_or(axis)), weight)
        }
        Drive::Copy { source, weight, turn } => (turn * bend_of(source) * turn.inverse(), weight),
        Drive::Fixed | Drive::Bone(_) | Drive::Spring(_) => return Quat::IDENTITY,
    };
    Quat::IDENTITY.slerp(whole.normalize(), weight)
}
