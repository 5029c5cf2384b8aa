//! The material of everything but avatars: vertex colours, lit by the sun and the sky.

use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;

use super::scene::RasterState;
use crate::scenery::Palette;

#[derive(Component, Clone, Copy, Default)]
pub struct Flat {
    pub shading: Shading,
    pub finish: Finish,
}

/// Colours are linear. The light is as in [`Palette`].
#[derive(Clone, Copy, Default, PartialEq, ShaderType)]
pub struct Shading {
    /// Its colour, and its density per metre.
    pub fog: Vec4,
    pub sun: Vec3,
    /// How speckled a fine surface is.
    pub grain: f32,
    pub sunlight: Vec3,
    /// How much it shows threads.
    pub weave: f32,
    pub skylight: Vec3,
    /// How much it shines.
    pub gloss: f32,
    pub bounce: Vec3,
    /// What is lower than this is water.
    pub water_m: f32,
}

impl Shading {
    /// Matte, dry and in clear air.
    pub fn under(Palette { sun, sunlight, skylight, bounce, .. }: Palette) -> Self {
        let fog = Vec4::ZERO;
        Self { fog, sun, grain: 0.0, sunlight, weave: 0.0, skylight, gloss: 0.0, bounce, water_m: f32::MIN }
    }
}

/// Each is a shader of its own, since a software renderer takes both ways of every branch.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Finish {
    /// Lit at its corners, so that a pixel costs next to nothing. A colour's alpha is its share of the sunshine.
    #[default]
    Plain,
    /// Likewise, but fine: lit at every pixel, and with shadows. So are the next three.
    Glossy,
    /// With grain.
    Soil,
    /// With threads too.
    Cloth,
    /// With water.
    Shore,
    /// Unlit, see-through and two-sided.
    Glass,
}

impl Finish {
    pub const ALL: [Self; 6] = [Self::Plain, Self::Glossy, Self::Soil, Self::Cloth, Self::Shore, Self::Glass];

    pub fn is_fine(self) -> bool {
        !matches!(self, Self::Plain | Self::Glass)
    }

    pub(super) fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &[],
            Self::Glossy => &["IS_FINE", "HAS_GLOSS"],
            Self::Soil => &["IS_FINE", "HAS_GRAIN"],
            Self::Cloth => &["IS_FINE", "HAS_GRAIN", "HAS_THREADS"],
            Self::Shore => &["IS_FINE", "HAS_GRAIN", "HAS_WATER"],
            Self::Glass => &["IS_GLASS"],
        }
    }

    pub(super) fn state(self) -> RasterState {
        let is_glass = self == Self::Glass;
        RasterState { is_blended: is_glass, writes_depth: !is_glass, is_two_sided: is_glass }
    }
}
