//! Small things underfoot. They show speed and scale, and none is higher than an ant's knee.

use antics_feel::{ground_height, to_map};
use antics_sim::Terrain;
use bevy::prelude::*;

use super::country;
use super::plants::{blade, broad_leaf};
use super::site::{Random, pick};
use crate::colours::rgb;
use crate::scenery::{Place, Scenery, noise, woodland};
use crate::window::view::materials::WATER_M;
use crate::window::view::models::CREAM;
use crate::window::view::shape::{Shape, circle, dice, sectors};

/// The side of a shipped map's chunk.
const CHUNK_M: f32 = 54.0;
const TREES_IN_A_GROVE: usize = 5;
/// Places to try on such a chunk, at the low level and at the high one.
const TRIES: [usize; 2] = [130, 520];
/// A site's own colours are left bare, and so is the ring.
const BARE_M: f32 = 13.0;

/// `area` is in the view's X and Z.
pub fn clutter(scenery: &Scenery, terrain: &Terrain, area: Rect, is_low: bool) -> Shape {
    let (mut shape, mut random) =
        (Shape::default(), dice((area.min.x * 1000.0 + area.min.y).to_bits().into()));
    let share = (area.width() * area.height() / CHUNK_M.powi(2)).min(1.0);
    for _ in 0..(TRIES[usize::from(!is_low)] as f32 * share).ceil() as usize {
        let at = area.center() + area.half_size() * vec2(random(), random());
        let foot = vec3(at.x, ground_height(terrain, vec3(at.x, 0.0, at.y)), at.y);
        let gradient = terrain.gradient(to_map(foot));
        if !scenery.is_shipped()
            && gradient.length() < 1
            && random().abs() < woodland(vec2(at.x, -at.y), foot.y / scenery.rise_m)
        {
            grove(&mut shape, scenery.place, terrain, foot, &mut random);
            continue;
        }
        let is_on_a_site = scenery.sites.iter().any(|site| site.distance(vec2(at.x, -at.y)) < BARE_M);
        // Things gather in drifts.
        if gradient.length() > 0.4 || is_on_a_site || noise(at / 9.0) < random() * 0.8 - 0.1 {
            continue;
        }
        let up = vec3(-gradient.x.to_num::<f32>(), 1.0, gradient.z.to_num()).normalize();
        let rotation = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(random() * 3.2);
        let place = Transform { translation: foot, rotation, scale: Vec3::splat(1.0 + random() * 0.3) };
        shape.add(&thing(scenery.place, foot, &mut random), place);
    }
    // A mesh may not be empty.
    shape.add(&pebble(CREAM), Transform::from_translation(vec3(area.min.x, -5.0, area.min.y)));
    shape
}

/// A real place is played on as a model of itself, with trees to match.
fn grove(shape: &mut Shape, place: Place, terrain: &Terrain, middle: Vec3, random: Random) {
    for _ in 0..TREES_IN_A_GROVE {
        let at = middle + vec3(random(), 0.0, random()) * 1.6;
        let tree = country::tree(place, 0.55 + random() * 0.15, 4, random);
        shape.add(&tree, Transform::from_translation(at.with_y(ground_height(terrain, at) - 0.05)));
    }
}

fn thing(place: Place, foot: Vec3, random: Random) -> Shape {
    let (leaf, roll) = (place.palette().leaf, random().abs());
    match place {
        Place::Picnic if roll < 0.6 => pebble(rgb(pick(&[0xe0aa62, 0xf3d59a, 0xc98a48], random))),
        Place::Picnic => sprinkle(rgb(pick(&[0x4ab8f0, 0xffd23f, 0x72d060, 0xb070e0], random))),
        Place::Vegetables if roll < 0.6 => sprout(rgb(0x8ad658)),
        Place::Vegetables => pebble(rgb(pick(&[0x6e4a34, 0xb9a48c], random))),
        Place::Pond if foot.y < WATER_M => pad(rgb(pick(&[0x6cc878, 0x8ad884], random))),
        Place::Pond if roll < 0.2 => glow_cap(),
        Place::Sandpit if roll < 0.25 => star(rgb(pick(&[0xf88a6a, 0xfff0e8], random)), CREAM),
        Place::Sandpit => pebble(rgb(pick(&[0xd2a262, 0xfff0d8, 0xb8a898], random))),
        Place::Molehill if roll < 0.7 => fallen_leaf(rgb(pick(&[0xc8402a, 0xe8742a, 0xf4cc4a], random))),
        Place::Meadow if roll < 0.15 => star(rgb(pick(&[0xffffff, 0xf9b0d0], random)), rgb(0xffc828)),
        Place::Meadow if roll < 0.45 => sprout(rgb(0x3f9a4c)),
        _ => tuft(leaf * 1.3, random),
    }
}

fn pebble(colour: Vec3) -> Shape {
    let mut shape = Shape::default();
    shape.turned(Vec3::ZERO, &[(-0.03, 0.2, colour), (0.12, 0.15, colour), (0.18, 0.0, colour)], 5);
    shape
}

fn sprinkle(colour: Vec3) -> Shape {
    let mut shape = Shape::default();
    shape.lathe(vec3(-0.3, 0.07, 0.0), vec3(0.3, 0.07, 0.0), &[(0.0, 0.08), (1.0, 0.08)], 4, colour);
    shape
}

fn sprout(colour: Vec3) -> Shape {
    let mut shape = Shape::default();
    for spoke in circle(3) {
        shape.leaf(
            &[(Vec3::ZERO, 0.0), (spoke * 0.3 + Vec3::Y * 0.26, 0.2), (spoke * 0.58 + Vec3::Y * 0.3, 0.06)],
            spoke.cross(Vec3::Y),
            colour,
        );
    }
    shape
}

fn tuft(colour: Vec3, random: Random) -> Shape {
    let mut shape = Shape::default();
    for spoke in circle(3) {
        blade(&mut shape, spoke * 0.08, spoke * 0.5, 0.55 + random() * 0.15, 0.07, colour);
    }
    shape
}

fn fallen_leaf(colour: Vec3) -> Shape {
    let mut shape = Shape::default();
    broad_leaf(&mut shape, vec3(-0.6, 0.04, 0.0), Vec3::X * 1.3, 0.4, colour);
    shape
}

/// With a notch, as a lily's has.
fn pad(colour: Vec3) -> Shape {
    let (mut shape, centre) = (Shape::default(), Vec3::Y * 0.04);
    for (from, to) in sectors(9).skip(1) {
        shape.triangle([centre, centre + from * 0.5, centre + to * 0.5], colour);
    }
    shape
}

fn star(petals: Vec3, heart: Vec3) -> Shape {
    let (mut shape, centre) = (Shape::default(), Vec3::Y * 0.14);
    let colours = [heart, petals, petals].map(|colour| colour.extend(1.0));
    for spoke in circle(5) {
        let (tip, side) = (spoke * 0.4 + Vec3::Y * 0.08, spoke.cross(Vec3::Y) * 0.14);
        shape.shaded_triangle([centre, tip + side, tip - side], colours);
    }
    shape
}

fn glow_cap() -> Shape {
    let (mut shape, light) = (Shape::default(), rgb(0x9cf5e6));
    let profile = [(0.0, 0.05, CREAM), (0.28, 0.04, light), (0.28, 0.2, light), (0.44, 0.0, light)];
    shape.glowing(|shape| _ = shape.turned(Vec3::ZERO, &profile, 5));
    shape
}
