//! The shape, in the integers in which it travels. Every bit pattern is a finite number within reach.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::PRESETS;

/// Levels of detail, from the finest.
pub const LEVELS: usize = 3;
/// Nothing is further than this from [`MIDDLE`] along any axis.
pub(crate) const REACH_M: f32 = 2.0;
const MIDDLE: Vec3 = Vec3::Y;
/// An eighth of a millimetre. Coarser steps would sink an iris into its eye.
const STEPS_PER_M: f32 = 8192.0;
const POSITION_MASK: u16 = 0x7fff;
const STEPS_PER_UV: f32 = 8192.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize)]
pub struct Vertex {
    position: [u16; 3],
    /// A point of an octahedron, folded flat.
    normal: [i8; 2],
    uv: [i32; 2],
    pub joints: [u8; 4],
    /// In proportion. Not all are 0.
    pub(crate) weights: [u8; 4],
    /// Linear.
    colour: [u8; 3],
    is_of_head: u8,
}

impl Vertex {
    pub(crate) fn is_within_reach(position: Vec3) -> bool {
        (position - MIDDLE).abs().cmplt(Vec3::splat(REACH_M)).all()
    }

    pub(crate) fn new(position: Vec3, normal: Vec3, uv: Vec2, colour: Vec3, is_of_head: bool) -> Self {
        let steps = ((position - MIDDLE + REACH_M) * STEPS_PER_M).round();
        let on_octahedron = normal / normal.abs().element_sum();
        let flat = if normal.z < 0.0 { fold(on_octahedron.xy()) } else { on_octahedron.xy() };
        Self {
            position: steps.to_array().map(|steps| (steps as u16).min(POSITION_MASK)),
            normal: (flat * 127.0).round().to_array().map(|value| value as i8),
            uv: (uv * STEPS_PER_UV).round().to_array().map(|value| value as i32),
            colour: (colour * 255.0).round().to_array().map(|value| value as u8),
            is_of_head: is_of_head.into(),
            ..Self::default()
        }
    }

    pub fn position(&self) -> Vec3 {
        Vec3::from(self.position.map(|steps| f32::from(steps & POSITION_MASK))) / STEPS_PER_M - REACH_M
            + MIDDLE
    }

    pub fn normal(&self) -> Vec3 {
        let flat = Vec2::from(self.normal.map(f32::from)) / 127.0;
        let z = 1.0 - flat.abs().element_sum();
        (if z < 0.0 { fold(flat) } else { flat }).extend(z).normalize()
    }

    pub fn uv(&self) -> Vec2 {
        Vec2::from(self.uv.map(|steps| steps as f32)) / STEPS_PER_UV
    }

    /// They sum to 1.
    pub fn weights(&self) -> [f32; 4] {
        let sum: f32 = self.weights.map(f32::from).iter().sum();
        self.weights.map(|weight| f32::from(weight) / sum)
    }

    pub fn colour(&self) -> Vec3 {
        Vec3::from(self.colour.map(f32::from)) / 255.0
    }

    /// Its wearer does not see it in first person.
    pub fn is_of_head(&self) -> bool {
        self.is_of_head != 0
    }
}

fn fold(point: Vec2) -> Vec2 {
    (Vec2::ONE - Vec2::new(point.y, point.x).abs()) * point.signum()
}

/// The fourth number is padding, which the codec needs.
pub(crate) fn pack_offset(offset: Vec3) -> [i16; 4] {
    (offset * STEPS_PER_M).round().extend(0.0).to_array().map(|steps| steps as i16)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// By material and level of detail: corners, anticlockwise in threes.
    pub parts: Vec<[Vec<u32>; LEVELS]>,
    /// By expression: how far each vertex moves, or nothing if none does.
    pub(crate) morphs: [Vec<[i16; 4]>; PRESETS],
}

impl Mesh {
    pub fn triangles(&self, level: usize) -> usize {
        self.parts.iter().map(|part| part[level].len() / 3).sum()
    }

    /// Where a vertex is under expressions of these weights.
    pub fn morphed(&self, vertex: u32, weights: &[f32; PRESETS]) -> Vec3 {
        let mut position = self.vertices[vertex as usize].position();
        for (morph, weight) in self.morphs.iter().zip(weights) {
            if let Some(&[x, y, z, _]) = morph.get(vertex as usize) {
                position += Vec3::from([x, y, z].map(f32::from)) / STEPS_PER_M * *weight;
            }
        }
        position
    }

    /// Whether any expression moves a vertex of this material.
    pub fn is_morphed(&self, material: usize) -> bool {
        let moves =
            |morph: &Vec<[i16; 4]>| self.parts[material][0].iter().any(|&at| morph[at as usize] != [0; 4]);
        self.morphs.iter().filter(|morph| !morph.is_empty()).any(moves)
    }

    pub(crate) fn surface_m2(&self, level: usize) -> f32 {
        let triangles = self.parts.iter().flat_map(|part| part[level].as_chunks::<3>().0);
        let area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| self.vertices[corner as usize].position());
            (b - a).cross(c - a).length() / 2.0
        };
        triangles.map(area).sum()
    }
}
