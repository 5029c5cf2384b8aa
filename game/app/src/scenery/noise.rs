//! Repeatable unevenness.

use bevy::math::Vec2;

fn hash(cell: Vec2) -> f32 {
    let bits =
        (cell.x as i32 as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as i32 as u32).wrapping_mul(0x85eb_ca77);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    ((bits ^ bits >> 13) & 0xffff) as f32 / 32_767.5 - 1.0
}

/// Smooth, from −1 to 1, with features about 1 across.
pub fn noise(at: Vec2) -> f32 {
    // Askew, so that its lattice does not show.
    let at = at.rotate(Vec2::new(0.8, 0.6));
    let (cell, within) = (at.floor(), at - at.floor());
    let share = within * within * (3.0 - 2.0 * within);
    let row = |north| {
        let [west, east] = [0.0, 1.0].map(|east| hash(cell + Vec2::new(east, north)));
        west + (east - west) * share.x
    };
    row(0.0) + (row(1.0) - row(0.0)) * share.y
}

/// Whether a point is on one of a scattering of dots, about `apart` from each other.
pub fn is_on_a_dot(at: Vec2, apart: f32, radius: f32) -> bool {
    let cell = (at / apart).floor();
    let jitter = Vec2::new(hash(cell), hash(cell + 99.0)) * (apart / 2.0 - radius);
    at.distance((cell + 0.5) * apart + jitter) < radius
}
