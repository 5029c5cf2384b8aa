//! Turning, scaling and moving the data to the game's one facing and height.

use glam::{Quat, Vec3};

use super::Reductions;
use crate::error::{Result, refusal};
use crate::model::{Bone, HEIGHT_M, Side, Vertex};
use crate::vrm::{Source, Surface, Version};

/// A head may be this many times the height of the rest. Whatever rises higher is a hat, or a stray vertex.
const TALLEST_HEAD: f32 = 4.0;

pub(super) struct Fit {
    origin: Vec3,
    /// Half a turn about Y, or none, as a factor on each axis. That is exact.
    turn: Vec3,
    pub scale: f32,
}

impl Fit {
    pub fn of(source: &Source) -> Result<Self> {
        let place = |bone| source.nodes.position(source.node_of(bone));
        let ground = ground(source);
        let neck_height = place(Bone::Head).y - ground;
        let heights = source.surface.vertices.iter().map(|vertex| vertex.position.y - ground);
        let top = heights.filter(|height| *height < neck_height * (1.0 + TALLEST_HEAD)).fold(0.0, f32::max);
        let scale = HEIGHT_M / top.max(neck_height * 1.08);
        if !(neck_height > 0.0 && scale.is_normal()) {
            return Err(refusal("it does not stand upright: its head is not above its feet"));
        }

        // Which side is left tells the facing, even of a file that has it wrong for its version.
        let rightward = |bone: fn(Side) -> Bone| place(bone(Side::Right)).x - place(bone(Side::Left)).x;
        let rightward = (rightward(Bone::UpperLeg) + rightward(Bone::Hand)) * scale;
        let is_backward =
            if rightward.abs() > 0.05 { rightward < 0.0 } else { source.version == Version::One };
        let turn = if is_backward { Vec3::new(-1.0, 1.0, -1.0) } else { Vec3::ONE };
        Ok(Self { origin: place(Bone::Hips).with_y(ground), turn, scale })
    }

    pub fn point(&self, point: Vec3) -> Vec3 {
        self.vector(point - self.origin)
    }

    pub fn vector(&self, vector: Vec3) -> Vec3 {
        vector * self.turn * self.scale
    }

    pub fn rotation(&self, rotation: Quat) -> Quat {
        if self.turn.x < 0.0 { Quat::from_xyzw(0.0, 1.0, 0.0, 0.0) * rotation } else { rotation }
    }

    /// Also drops the triangles that are then out of reach.
    pub fn apply(&self, surface: &mut Surface, reductions: &mut Reductions) {
        for vertex in &mut surface.vertices {
            vertex.position = self.point(vertex.position);
            vertex.normal *= self.turn;
        }
        surface.morphs.iter_mut().flatten().for_each(|offset| *offset = self.vector(*offset));

        let count = |surface: &Surface| surface.triangles.iter().map(Vec::len).sum();
        let before = count(surface);
        let is_near = |&corner: &u32| Vertex::is_within_reach(surface.vertices[corner as usize].position);
        surface
            .triangles
            .iter_mut()
            .for_each(|triangles| triangles.retain(|corners| corners.iter().all(is_near)));
        reductions.note("triangles, without those far from the body", before, count(surface));
    }
}

/// The height of the soles.
fn ground(source: &Source) -> f32 {
    let height = |bone| source.nodes.position(source.node_of(bone)).y;
    let ankle = height(Bone::Foot(Side::Left)).min(height(Bone::Foot(Side::Right)));
    let leg = (height(Bone::UpperLeg(Side::Left)) - ankle).abs();
    let is_plausible = |sole: &f32| (ankle - leg..=ankle).contains(sole);

    let [left, right] = Side::BOTH.map(|side| source.nodes.subtree(source.node_of(Bone::LowerLeg(side))));
    let of_shins = source.surface.vertices.iter().filter(|vertex| {
        let (node, _) = vertex.skin[0];
        left[node as usize] || right[node as usize]
    });
    let lowest = of_shins.map(|vertex| vertex.position.y).filter(is_plausible).reduce(f32::min);
    lowest.or(Some(0.0).filter(is_plausible)).unwrap_or(ankle - leg * 0.1)
}
