//! What must hold before an avatar is posed or drawn. A comparison with NaN fails, so each range also refuses that.

use glam::{Vec3, Vec4};

use crate::error::{Result, damaged};
use crate::limits;
use crate::model::{Avatar, Bone, Collider, Drive, LEVELS, Material, Paint, REACH_M, Skeleton, Spring};

/// For a place, or the way from one to another.
const FAR_M: f32 = 4.0 * REACH_M;

pub(super) fn avatar(avatar: &Avatar) -> Result<()> {
    let Avatar { skeleton, mesh, materials, textures, expressions, .. } = avatar;
    let is_joint = |joint: &u8| usize::from(*joint) < skeleton.joints.len();
    let is_material = |material: u8| usize::from(material) < materials.len();
    let mut bound = expressions.iter().flat_map(|expression| &expression.paints);
    let findings = [
        ("skeleton", is_sound_skeleton(skeleton)),
        (
            "skin",
            mesh.vertices.iter().all(|vertex| vertex.joints.iter().all(is_joint) && vertex.weights != [0; 4]),
        ),
        ("list of parts", mesh.parts.len() == materials.len() && mesh.triangles(0) > 0),
        ("surface", (0..LEVELS).all(|level| mesh.surface_m2(level) <= limits::SURFACE_M2)),
        ("material", materials.iter().all(|material| is_sound_material(material, textures.len()))),
        ("expression", bound.all(|(material, paint)| is_material(*material) && is_sound_paint(paint))),
    ];
    match findings.into_iter().find(|(_, is_sound)| !is_sound) {
        Some((what, _)) => Err(damaged(format!("its {what} is out of range"))),
        None => Ok(()),
    }
}

fn is_sound_skeleton(skeleton: &Skeleton) -> bool {
    let count = skeleton.joints.len();
    let are_joints_sound = skeleton.joints.iter().enumerate().all(|(index, joint)| {
        usize::from(joint.parent) < index.max(1) && is_near(joint.rest) && is_sound_drive(joint.drive, count)
    });
    let is_sound_collider = |&Collider { joint, ends, radius }: &Collider| {
        usize::from(joint) < count && ends.into_iter().all(is_near) && is_share(radius)
    };
    are_joints_sound
        && skeleton.springs() <= limits::SPRINGS
        && skeleton.colliders.iter().all(is_sound_collider)
        && Bone::required().all(|bone| skeleton.find(bone).is_some())
}

fn is_sound_drive(drive: Drive, joints: usize) -> bool {
    match drive {
        Drive::Fixed | Drive::Bone(_) => true,
        Drive::Spring(Spring { tail, stiffness, drag, gravity, radius, .. }) => {
            let are_forces_sound = (0.0..=100.0).contains(&stiffness) && gravity.length() <= 100.0;
            is_near(tail) && tail.length() >= 1e-4 && are_forces_sound && is_share(drag) && is_share(radius)
        }
        Drive::Roll { source, weight, axis } | Drive::Aim { source, weight, axis } => {
            usize::from(source) < joints && is_share(weight) && axis.is_normalized()
        }
        Drive::Copy { source, weight, turn } => {
            usize::from(source) < joints && is_share(weight) && turn.is_normalized()
        }
    }
}

fn is_sound_material(material: &Material, textures: usize) -> bool {
    material.texture.is_none_or(|texture| usize::from(texture) < textures)
        && is_sound_paint(&material.paint)
        && [material.cutoff, material.sharpness, material.shift.abs()].into_iter().all(is_share)
}

fn is_sound_paint(paint: &Paint) -> bool {
    let is_within = |values: Vec4, limit| values.abs().cmple(Vec4::splat(limit)).all();
    is_within(paint.lit, 4.0) && is_within(paint.shade.extend(0.0), 4.0) && is_within(paint.uv, 4000.0)
}

fn is_near(place: Vec3) -> bool {
    place.length() <= FAR_M
}

fn is_share(value: f32) -> bool {
    (0.0..=1.0).contains(&value)
}
