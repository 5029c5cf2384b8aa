//! A map from above, with where each mode is played.

use antics_content::Level;
use antics_sim::party::Arena;
use antics_sim::{Fx, Vec2};

use super::overhead::overhead;

const PROP: [u8; 3] = [60, 50, 40];
const GATE: [u8; 3] = [40, 110, 255];
const PITCH: [u8; 3] = [235, 60, 70];
const RING: [u8; 3] = [255, 200, 40];
const SPAWN: [u8; 3] = [255, 255, 255];

/// As [`overhead`] gives it.
pub fn plan(level: &Level, arena: &Arena, longest_side: usize) -> (usize, usize, Vec<u8>) {
    let (width, height, mut pixels) = overhead(level, longest_side);
    let (map, size) = (arena.world().map(), level.map.terrain().size());
    let scale = width as f32 / size.x.to_num::<f32>();
    let mut circle = |centre: Vec2, radius: Fx, thickness: f32, colour: [u8; 3]| {
        let x = (centre.x + size.x / 2).to_num::<f32>() * scale;
        let y = (size.z / 2 - centre.z).to_num::<f32>() * scale;
        let radius = (radius.to_num::<f32>() * scale).max(2.0);
        for row in (y - radius) as usize..((y + radius) as usize + 1).min(height) {
            for column in (x - radius) as usize..((x + radius) as usize + 1).min(width) {
                if (radius - thickness..=radius).contains(&(column as f32 - x).hypot(row as f32 - y)) {
                    pixels.as_chunks_mut().0[row * width + column] = colour;
                }
            }
        }
    };
    map.props().iter().for_each(|prop| circle(prop.position, prop.radius, f32::INFINITY, PROP));
    for gate in arena.course().iter().flat_map(|course| course.gates()) {
        circle(gate.position, gate.radius, 2.0, GATE);
    }
    arena.pitch().iter().for_each(|pitch| circle(pitch.centre, pitch.radius, 2.0, PITCH));
    map.sites()
        .iter()
        .for_each(|site| circle(site.position, arena.world().tuning().hill.radius_m, 3.0, RING));
    map.spawns().iter().for_each(|&spawn| circle(spawn, Fx::from_num(1.5), f32::INFINITY, SPAWN));
    (width, height, pixels)
}
