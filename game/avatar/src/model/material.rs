//! How surfaces are coloured, and how expressions change that.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::Picture;
use crate::format::at_most;
use crate::limits;

/// In the order in which they are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Pass {
    #[default]
    Opaque,
    Cutout,
    BlendWithDepth,
    Blend,
}

/// What an expression can change in a material. Colours are linear, and multiply the texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paint {
    /// With opacity.
    pub lit: Vec4,
    pub shade: Vec3,
    /// The scale of texture coordinates, then their offset.
    pub uv: Vec4,
}

impl Paint {
    pub const WHITE: Self = Self { lit: Vec4::ONE, shade: Vec3::ONE, uv: Vec4::new(1.0, 1.0, 0.0, 0.0) };

    pub(crate) fn plus(self, change: &Self, weight: f32) -> Self {
        Self {
            lit: self.lit + change.lit * weight,
            shade: self.shade + change.shade * weight,
            uv: self.uv + change.uv * weight,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub pass: Pass,
    pub is_two_sided: bool,
    pub texture: Option<u8>,
    pub paint: Paint,
    /// The opacity below which a cutout is not drawn.
    pub cutoff: f32,
    /// From −1 to 1: how far the light reaches round.
    pub shift: f32,
    /// From 0 to 1: how sharp its edge is.
    pub sharpness: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    /// Its mipmaps, from the largest down to one texel.
    pub levels: Vec<Picture>,
    pub wrap: [Wrap; 2],
    /// Pixel art, which is not to be smoothed.
    pub is_blocky: bool,
}

/// Its part in the shape is in [`Mesh::morphs`](super::Mesh::morphs).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Expression {
    /// It shows wholly or not at all.
    pub is_binary: bool,
    /// It moves the eyelids itself.
    pub stops_blinking: bool,
    /// What it adds to which material.
    #[serde(deserialize_with = "at_most::<_, _, { limits::MATERIALS }>")]
    pub paints: Vec<(u8, Paint)>,
}
