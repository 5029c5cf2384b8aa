//! Puts things round a map.

use std::f32::consts::FRAC_PI_2;

use antics_feel::ground_height;
use antics_sim::Terrain;
use bevy::prelude::*;

use crate::window::view::shape::{Shape, dice};

/// From the middle of a shipped map to its edge.
pub const EDGE_M: f32 = 110.0;
/// Stems start under the ground, so that none floats on a slope.
pub const ROOT: Vec3 = vec3(0.0, -0.8, 0.0);

/// Gives numbers from −1 to 1.
pub type Random<'a> = &'a mut dyn FnMut() -> f32;

#[derive(Clone, Copy)]
pub struct Size {
    pub radius: f32,
    pub height: f32,
}

pub fn pick<T: Copy>(choices: &[T], random: Random) -> T {
    choices[(random().abs() * choices.len() as f32) as usize % choices.len()]
}

pub struct Site<'a> {
    terrain: &'a Terrain,
    is_low: bool,
    pub pieces: Vec<Shape>,
}

impl<'a> Site<'a> {
    pub fn new(terrain: &'a Terrain, is_low: bool) -> Self {
        Self { terrain, is_low, pieces: Vec::new() }
    }

    /// A model that faces +Z, turned to face the middle and then by `turn` radians more.
    pub fn stand(&mut self, model: &Shape, [east, north]: [f32; 2], scale: f32, turn: f32) {
        let foot = vec3(east, 0.0, -north);
        let place = Transform {
            translation: foot.with_y(ground_height(self.terrain, foot) - 1.0),
            rotation: Quat::from_rotation_y((-foot.x).atan2(-foot.z) + turn),
            scale: Vec3::splat(scale),
        };
        let mut piece = Shape::default();
        piece.add(model, place);
        self.pieces.push(piece);
    }

    /// The same along each side. It is built along the north edge.
    pub fn frame(&mut self, side: &Shape) {
        for quarter in 0..4 {
            let mut piece = Shape::default();
            piece.add(side, Transform::from_rotation(Quat::from_rotation_y(quarter as f32 * FRAC_PI_2)));
            self.pieces.push(piece);
        }
    }

    /// So many along each side, and half as many at the low level, between two distances outside the edge.
    /// `model` is told the ground's height.
    pub fn border(
        &mut self,
        count: usize,
        [near, far]: [f32; 2],
        mut model: impl FnMut(f32, Random) -> Shape,
    ) {
        let (count, mut random) =
            (if self.is_low { count / 2 } else { count }, dice(self.pieces.len() as u64));
        for quarter in 0..4 {
            let mut piece = Shape::default();
            for index in 0..count {
                let out = EDGE_M + near.lerp(far, random().abs());
                let along = ((index as f32 + 0.5 + random() * 0.4) / count as f32 * 2.0 - 1.0) * out;
                let foot = Quat::from_rotation_y(quarter as f32 * FRAC_PI_2) * vec3(along, 0.0, -out);
                let height = ground_height(self.terrain, foot);
                let place = Transform::from_translation(foot.with_y(height))
                    .with_rotation(Quat::from_rotation_y(random() * 3.2));
                piece.add(&model(height, &mut random), place);
            }
            self.pieces.extend((!piece.corners.is_empty()).then_some(piece));
        }
    }
}
