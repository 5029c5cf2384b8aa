//! Rocks and giant plants. At the ground each fills the circle that bodies collide with.

use antics_sim::{Prop, PropKind, Rng};
use bevy::prelude::*;

use super::part::CREAM;
use crate::relief::{Palette, rgb};
use crate::window::view::shape::{Shape, circle};

/// Stems start under the ground, so that none floats on a slope.
const ROOT: Vec3 = vec3(0.0, -0.8, 0.0);

#[derive(Clone, Copy)]
struct Size {
    radius: f32,
    height: f32,
    /// Where a stem ends, a little off the upright.
    top: Vec3,
}

pub fn prop(prop: &Prop, palette: &Palette, rng: &mut Rng) -> Shape {
    let mut random = || rng.signed_unit().to_num::<f32>();
    let height = prop.height.to_num::<f32>().max(0.5);
    let top = vec3(random() * 0.07, 1.0, random() * 0.07) * height;
    let size = Size { radius: prop.radius.to_num(), height, top };
    match prop.kind {
        PropKind::Rock => rock(size, palette, random),
        PropKind::Mushroom => mushroom(size, random),
        PropKind::Grass => grass(size, palette, random),
        PropKind::Flower => flower(size, palette, random),
    }
}

fn rock(Size { radius, height, .. }: Size, palette: &Palette, mut random: impl FnMut() -> f32) -> Shape {
    let ring = |(rise, spread): (f32, f32)| {
        let corner = |spoke: Vec3| {
            spoke * radius * (spread + random() * 0.12) + Vec3::Y * height * (rise + random() * 0.08)
        };
        circle(7).map(corner).collect()
    };
    let rings = [(-0.4, 0.95), (0.3, 1.05), (0.72, 0.82), (0.97, 0.42)].map(ring);
    let mut shape = Shape::default();
    shape.loft(&rings, rgb(0xa59d96).lerp(palette.slope, 0.25 + random() * 0.2));
    shape
}

fn mushroom(Size { radius, top, .. }: Size, mut random: impl FnMut() -> f32) -> Shape {
    let mut shape = Shape::default();
    let stem = [(0.0, radius * 1.15), (0.3, radius * 0.95), (0.85, radius * 0.7)];
    shape.lathe(ROOT, top, &stem, 7, CREAM);
    let (cap, rim) = (radius * 3.4, top * 0.76);
    let dome = [(0.0, cap * 0.92), (0.15, cap), (0.6, cap * 0.74), (0.92, cap * 0.36), (1.0, 0.0)];
    shape.lathe(rim, top, &dome, 9, rgb(0xd9442e).lerp(rgb(0xe88b2d), random().abs()));
    for spoke in circle(6) {
        let along = 0.62 + random() * 0.2;
        let spot = rim.lerp(top, along) + spoke * cap * (1.3 - along * 1.02);
        shape.ball(spot, vec3(0.14, 0.07, 0.14) * cap, CREAM);
    }
    shape
}

fn grass(Size { radius, height, .. }: Size, palette: &Palette, mut random: impl FnMut() -> f32) -> Shape {
    let mut shape = Shape::default();
    for spoke in circle(6) {
        let (reach, lean) = (height * (0.8 + random() * 0.2), height * (0.22 + random() * 0.12));
        let across = spoke.cross(Vec3::Y);
        let section = |along: f32| {
            let centre = spoke * (radius * 0.6 + lean * along * along) + Vec3::Y * (along * reach - 0.5);
            let half = radius * 0.62 * (1.0 - along * along);
            vec![centre + across * half, centre + spoke * half * 0.5, centre - across * half]
        };
        shape.loft(&[0.0, 0.4, 0.75, 1.0].map(section), palette.leaf * (1.1 + random() * 0.2));
    }
    shape
}

fn flower(Size { radius, top, .. }: Size, palette: &Palette, mut random: impl FnMut() -> f32) -> Shape {
    let mut shape = Shape::default();
    let stem = [(0.0, radius * 1.1), (0.3, radius * 0.7), (1.0, radius * 0.45)];
    shape.lathe(ROOT, top, &stem, 5, palette.leaf);

    let colour = [CREAM, rgb(0xf59ab5), rgb(0xffd24a)][(random().abs() * 2.99) as usize];
    let mut bloom = Shape::default();
    bloom.ball(Vec3::ZERO, vec3(0.7, 0.35, 0.7), rgb(0xe89a1c));
    for spoke in circle(7) {
        let petal = [(0.0, 0.1), (0.6, 0.5), (1.0, 0.08)];
        bloom.lathe(spoke * 0.4, spoke * 2.3 + Vec3::Y * 0.4, &petal, 4, colour);
    }
    let nod = Quat::from_scaled_axis(vec3(random(), 0.0, random()) * 0.5);
    shape.add(&bloom, Transform::from_translation(top).with_rotation(nod));

    for (spoke, along) in circle(3).zip([0.3, 0.42, 0.55]) {
        let leaf = [(0.0, 0.05), (0.5, 0.4), (1.0, 0.0)];
        shape.lathe(top * along, top * along + spoke * 2.0 + Vec3::Y, &leaf, 4, palette.leaf * 1.2);
    }
    shape
}
