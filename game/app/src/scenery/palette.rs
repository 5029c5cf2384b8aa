//! Each place's light and sky.

use bevy::math::{Vec3, vec3};

use super::place::{Place, Scenery};
use crate::colours::rgb;

#[derive(Clone, Copy)]
pub struct Palette {
    /// Toward it, in the view's axes.
    pub sun: Vec3,
    /// Linear factors: from the sun, from above and from below.
    pub sunlight: Vec3,
    pub skylight: Vec3,
    pub bounce: Vec3,
    /// The haze is the horizon's colour too.
    pub horizon: Vec3,
    pub low_sky: Vec3,
    pub zenith: Vec3,
    /// What lies round the map.
    pub beyond: Vec3,
    pub leaf: Vec3,
    pub dust: Vec3,
}

impl Palette {
    /// How a surface is lit, as factors on linear colour.
    pub fn light(&self, normal: Vec3) -> Vec3 {
        self.bounce.lerp(self.skylight, normal.y * 0.5 + 0.5) + self.sunlight * normal.dot(self.sun).max(0.0)
    }
}

impl Place {
    pub fn palette(self) -> Palette {
        let noon = Palette {
            sun: vec3(-0.45, 0.78, 0.43),
            sunlight: vec3(0.72, 0.65, 0.48),
            skylight: vec3(0.46, 0.52, 0.66),
            bounce: vec3(0.54, 0.48, 0.42),
            horizon: rgb(0xdff1f2),
            low_sky: rgb(0x9fd8f5),
            zenith: rgb(0x3f97e8),
            beyond: rgb(0x58a844),
            leaf: rgb(0x4aa23f),
            dust: rgb(0xfff4e0),
        };
        match self {
            Self::Picnic => noon,
            Self::Vegetables => Palette {
                sun: vec3(0.68, 0.58, 0.45),
                sunlight: vec3(0.86, 0.74, 0.48),
                skylight: vec3(0.54, 0.60, 0.72),
                horizon: rgb(0xfdf3cf),
                low_sky: rgb(0xc9eedc),
                zenith: rgb(0x62c2d8),
                leaf: rgb(0x55b043),
                dust: rgb(0xd8b48c),
                ..noon
            },
            Self::Pond => Palette {
                sun: vec3(-0.79, 0.40, 0.46),
                sunlight: vec3(1.05, 0.58, 0.30),
                skylight: vec3(0.52, 0.54, 0.82),
                bounce: vec3(0.40, 0.34, 0.56),
                horizon: rgb(0xf7a98c),
                low_sky: rgb(0xb872ad),
                zenith: rgb(0x2b2a72),
                beyond: rgb(0x3f8a62),
                leaf: rgb(0x3f9a6a),
                dust: rgb(0xdcd6ff),
            },
            Self::Meadow => Palette { sun: vec3(0.35, 0.80, 0.49), dust: rgb(0xeef3c4), ..noon },
            Self::Sandpit => Palette {
                sun: vec3(-0.30, 0.84, -0.45),
                sunlight: vec3(0.66, 0.58, 0.42),
                bounce: vec3(0.66, 0.54, 0.40),
                horizon: rgb(0xfff0d0),
                low_sky: rgb(0xa4e4ee),
                zenith: rgb(0x22a8dc),
                beyond: rgb(0xe3c283),
                leaf: rgb(0x7cab4c),
                dust: rgb(0xfff0cc),
                ..noon
            },
            Self::Molehill => Palette {
                sun: vec3(-0.66, 0.56, -0.50),
                sunlight: vec3(0.88, 0.68, 0.38),
                skylight: vec3(0.56, 0.54, 0.68),
                bounce: vec3(0.60, 0.45, 0.38),
                horizon: rgb(0xffe2b4),
                low_sky: rgb(0xe6c4c8),
                zenith: rgb(0x7f8fdc),
                beyond: rgb(0xc9832f),
                leaf: rgb(0xd9772a),
                dust: rgb(0xf3d9a8),
            },
        }
    }
}

impl Scenery {
    pub fn palette(&self) -> Palette {
        self.place.palette()
    }
}
