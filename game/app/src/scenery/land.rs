//! The colour of a player's own map, which is painted as a landscape: by height, by slope, and with woods.

use bevy::math::{Vec2, Vec3};

use super::noise::noise;
use super::place::Place;
use crate::colours::rgb;

/// Layers of rock, from the lowest ground to the highest.
const STRATA: f32 = 9.0;

pub struct Land {
    /// From the lowest ground to the highest.
    level: [u32; 5],
    woods: u32,
    /// Too steep to drive on.
    slope: u32,
    /// Too steep to climb.
    strata: [u32; 2],
}

impl Land {
    pub fn of(place: Place) -> Self {
        match place {
            Place::Sandpit => Self {
                level: [0xc9b878, 0xe6c080, 0xe8b070, 0xefcd8c, 0xf7e2b0],
                woods: 0xa8ac62,
                slope: 0xd88c50,
                strata: [0xb4583a, 0xe0a068],
            },
            Place::Molehill => Self {
                level: [0xb8b04c, 0xe0a63c, 0xcc8a30, 0xc8a868, 0xeee0c0],
                woods: 0xb8502a,
                slope: 0x946a4c,
                strata: [0x644640, 0x8a685a],
            },
            _ => Self {
                level: [0x84c858, 0x68b84e, 0x5aa850, 0x92b464, 0xd4dcae],
                woods: 0x2f8048,
                slope: 0x8c9458,
                strata: [0x8a7c70, 0xb4a48c],
            },
        }
    }

    /// `share` is of the map's rise.
    pub fn paint(&self, at: Vec2, share: f32, gradient: f32) -> Vec3 {
        let bands = share.clamp(0.0, 0.999) * (self.level.len() - 1) as f32;
        let level = rgb(self.level[bands as usize]).lerp(rgb(self.level[bands as usize + 1]), bands.fract());
        let grown = level.lerp(rgb(self.woods), woodland(at, share) * 0.75);
        let layer = (share * STRATA * std::f32::consts::TAU + noise(at / 20.0)).sin();
        let rock = rgb(self.strata[0]).lerp(rgb(self.strata[1]), ramp(layer, -0.5, 0.5));
        grown.lerp(rgb(self.slope), ramp(gradient, 0.45, 0.8) * 0.7).lerp(rock, ramp(gradient, 0.95, 1.4))
    }
}

/// How thickly wooded a place is, from 0 to 1. Valleys are cleared, and summits bare.
pub fn woodland(at: Vec2, share: f32) -> f32 {
    let patches = noise(at / 23.0) + 0.4 * noise(at / 7.0);
    ramp(patches + share.min(0.3) - 0.2, 0.0, 0.25) * ramp(share, 0.85, 0.6)
}

fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
