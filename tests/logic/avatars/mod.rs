//! Avatars, from a file to a pose and across a room.

mod decoding;
mod limits;
mod materials;
mod poses;
mod refusals;
mod rooms;
mod traits;

use antics_avatar::{Avatar, bake};
use antics_tests::vrm::{File, Version};

const VERSIONS: [Version; 2] = [Version::Zero, Version::One];
/// From the doll's height to the game's.
const DOLL_SCALE: f32 = 1.5 / 1.7;

/// As a peer gets it.
#[track_caller]
fn worn(file: &File) -> Avatar {
    Avatar::decode(&bake(&file.to_bytes()).unwrap().bytes).unwrap()
}

/// The doll's nose, which is green.
fn nose(avatar: &Avatar) -> usize {
    avatar.materials.iter().position(|material| material.paint.lit.truncate() == glam::Vec3::Y).unwrap()
}

/// The mean of a material's corners.
fn middle(avatar: &Avatar, material: usize, expressions: [f32; 5]) -> glam::Vec3 {
    let corners = &avatar.mesh.parts[material][0];
    corners.iter().map(|&corner| avatar.mesh.morphed(corner, &expressions)).sum::<glam::Vec3>()
        / corners.len() as f32
}
