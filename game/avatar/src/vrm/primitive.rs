//! One primitive's triangles and vertices.

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec4Swizzles};
use serde_json::Value;

use super::Document;
use super::accessor::Accessor;
use super::json::Lenient;
use super::materials::SourceMaterial;
use crate::error::Result;
use crate::model::PRESETS;

#[derive(Clone, Copy)]
pub(crate) struct SourceVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub colour: Vec3,
    /// Nodes and their weights, heaviest first.
    pub skin: [(u32, f32); 4],
    /// An index into the surface's morphs.
    pub morph: u32,
    pub is_third_person_only: bool,
}

/// A node that shows a mesh.
pub(super) struct Instance<'a> {
    pub node: usize,
    pub primitives: &'a [Value],
    /// Each joint's node, and what takes a vertex to where that joint has it at rest.
    pub skin: &'a [(u32, Affine3A)],
    pub world: Affine3A,
    pub binds: Vec<Bind>,
    pub is_third_person_only: bool,
}

pub(super) struct Bind {
    pub target: usize,
    pub weight: f32,
    /// None if the mesh always has it.
    pub preset: Option<usize>,
}

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

fn mode(primitive: &Value) -> usize {
    primitive["mode"].index().unwrap_or(TRIANGLES)
}

/// Points and lines are not drawn.
fn triangles_among(corners: usize, mode: usize) -> usize {
    match mode {
        TRIANGLES => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        _ => 0,
    }
}

pub(super) fn count_triangles(document: Document, primitive: &Value) -> usize {
    let indices = &primitive["indices"];
    let counted = if indices.index().is_some() { indices } else { &primitive["attributes"]["POSITION"] };
    triangles_among(document.json["accessors"].at(counted)["count"].index().unwrap_or(0), mode(primitive))
}

pub(super) struct Primitive<'a> {
    instance: &'a Instance<'a>,
    material: &'a SourceMaterial,
    indices: Option<Accessor<'a>>,
    pub positions: Accessor<'a>,
    pub normals: Option<Accessor<'a>>,
    uvs: Option<Accessor<'a>>,
    colours: Option<Accessor<'a>>,
    /// Sets of four joints, and their weights.
    influences: Vec<(Accessor<'a>, Accessor<'a>)>,
    morphs: Vec<(&'a Bind, Accessor<'a>)>,
}

impl<'a> Primitive<'a> {
    /// None if it has no positions.
    pub fn open(
        document: Document<'a>,
        instance: &'a Instance,
        json: &Value,
        material: &'a SourceMaterial,
    ) -> Result<Option<Self>> {
        let attribute = |name: &str| Accessor::open(document.glb, &json["attributes"][name]);
        let Some(positions) = attribute("POSITION")? else { return Ok(None) };
        let mut influences = Vec::new();
        for set in 0..2 {
            influences
                .extend(attribute(&format!("JOINTS_{set}"))?.zip(attribute(&format!("WEIGHTS_{set}"))?));
        }
        let mut morphs = Vec::new();
        for bind in &instance.binds {
            let offsets = Accessor::open(document.glb, &json["targets"][bind.target]["POSITION"])?;
            morphs.extend(offsets.map(|offsets| (bind, offsets)));
        }
        Ok(Some(Self {
            instance,
            material,
            indices: Accessor::open(document.glb, &json["indices"])?,
            positions,
            normals: attribute("NORMAL")?,
            uvs: attribute(&format!("TEXCOORD_{}", material.uv_set))?,
            colours: if material.takes_vertex_colours { attribute("COLOR_0")? } else { None },
            influences,
            morphs,
        }))
    }

    pub fn triangles(&self, json: &Value) -> impl Iterator<Item = [usize; 3]> {
        let (corners, mode) = (self.indices.as_ref().unwrap_or(&self.positions).count, mode(json));
        (0..triangles_among(corners, mode)).map(move |at| {
            let places = match mode {
                STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
                FAN => [at + 1, at + 2, 0],
                _ => [at * 3, at * 3 + 1, at * 3 + 2],
            };
            places.map(|place| {
                self.indices.as_ref().map_or(place, |indices| indices.get::<1>(place)[0] as usize)
            })
        })
    }

    /// Also returns whether it has been mirrored.
    pub fn vertex(&self, index: usize, morphs: &mut Vec<[Vec3; PRESETS]>) -> (SourceVertex, bool) {
        let (skin, world) = self.skin(index);
        let mut position = Vec3::from(self.positions.get(index));
        let mut offsets = [Vec3::ZERO; PRESETS];
        for (bind, moves) in &self.morphs {
            let offset = Vec3::from(moves.get(index)) * bind.weight;
            match bind.preset {
                Some(preset) => offsets[preset] += world.transform_vector3(offset),
                None => position += offset,
            }
        }
        let is_morphed = offsets != morphs[0];
        if is_morphed {
            morphs.push(offsets);
        }
        let is_mirrored = world.matrix3.determinant() < 0.0;
        let normal = self.normals.as_ref().map_or(Vec3::ZERO, |normals| normals.get(index).into());
        let facing = if is_mirrored == self.material.shows_back_only { 1.0 } else { -1.0 };
        let vertex = SourceVertex {
            position: world.transform_point3(position),
            normal: cofactors(world.matrix3) * normal * facing,
            uv: self.uv(index),
            colour: self.colours.as_ref().map_or(Vec3::ONE, |colours| colours.get(index).into()),
            skin,
            morph: if is_morphed { morphs.len() as u32 - 1 } else { 0 },
            is_third_person_only: self.instance.is_third_person_only,
        };
        (vertex, is_mirrored)
    }

    /// A vertex's four heaviest joints, and where they put it. With none, it is rigid on its node.
    fn skin(&self, index: usize) -> ([(u32, f32); 4], Affine3A) {
        let mut found = [((0, Affine3A::ZERO), 0.0); 8];
        for ((joints, weights), slots) in self.influences.iter().zip(found.chunks_mut(4)) {
            for ((joint, weight), slot) in
                joints.get::<4>(index).into_iter().zip(weights.get::<4>(index)).zip(slots)
            {
                let known = self.instance.skin.get(joint as usize).filter(|(node, _)| *node != u32::MAX);
                if let Some(&joint) = known.filter(|_| weight > 0.0 && weight.is_finite()) {
                    *slot = (joint, weight);
                }
            }
        }
        let total: f32 = found.iter().map(|(_, weight)| weight).sum();
        if total == 0.0 {
            return ([(self.instance.node as u32, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)], self.instance.world);
        }
        let mut world = Affine3A::ZERO;
        for ((_, place), weight) in found.iter().filter(|(_, weight)| *weight > 0.0) {
            world.matrix3 += place.matrix3 * (weight / total);
            world.translation += place.translation * (weight / total);
        }
        let mut skin = found.map(|((node, _), weight)| (node, weight / total));
        skin.sort_by(|one, other| other.1.total_cmp(&one.1));
        ([skin[0], skin[1], skin[2], skin[3]], world)
    }

    /// A baked material has a scale and an offset but no rotation, so that goes into the coordinates.
    fn uv(&self, index: usize) -> Vec2 {
        let uv = self.uvs.as_ref().map_or(Vec2::ZERO, |uvs| uvs.get(index).into());
        let scale = self.material.material.paint.uv.xy();
        let uv = match self.material.uv_rotation {
            0.0 => uv,
            angle => Vec2::from_angle(-angle).rotate(uv * scale) / scale,
        };
        if uv.is_finite() { uv } else { Vec2::ZERO }
    }
}

/// What turns normals. Unlike the inverse's transpose it always exists, and a mirror negates it.
fn cofactors(matrix: Mat3A) -> Mat3A {
    let (x, y, z) = (matrix.x_axis, matrix.y_axis, matrix.z_axis);
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y))
}
