//! The square of the world, as the sun sees it, that a view has shadows in.

use bevy::prelude::*;

pub const MAP_PX: u32 = 1536;
/// Together these hold all of a view of ordinary width, out to where the shader fades shadows away.
const AHEAD_M: f32 = 42.0;
const HALF_SIDE_M: f32 = 56.0;
const HALF_DEPTH_M: f32 = 160.0;
pub const TEXEL_M: f32 = 2.0 * HALF_SIDE_M / MAP_PX as f32;

/// `sun` is toward it. As in the views, what is nearer has the greater depth.
pub fn clip_from_world(sun: Vec3, eye: &Transform) -> Mat4 {
    let sun_from_world = Mat4::look_to_rh(Vec3::ZERO, -sun.normalize(), Vec3::Y);
    let middle = sun_from_world.transform_point3(eye.translation + eye.forward() * AHEAD_M);
    // By whole texels, or the edges of shadows would crawl as the eye moves.
    let middle = (middle / TEXEL_M).round() * TEXEL_M;
    let (side, depth) = (HALF_SIDE_M, HALF_DEPTH_M);
    Mat4::orthographic_rh(-side, side, -side, side, depth, -depth)
        * Mat4::from_translation(-middle)
        * sun_from_world
}
