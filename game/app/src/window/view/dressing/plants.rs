//! Rocks and plants that grow in more than one place.

use bevy::prelude::*;

use super::site::{ROOT, Random, Size, pick};
use crate::colours::rgb;
use crate::window::view::models::CREAM;
use crate::window::view::shape::{Shape, circle};

/// Where a stem ends, a little off the upright.
fn top(height: f32, random: Random) -> Vec3 {
    vec3(random() * 0.07, 1.0, random() * 0.07) * height
}

pub fn rock(Size { radius, height }: Size, random: Random) -> Shape {
    let colour = pick(&[0xb4b0b4, 0xc4b8a8, 0x9fa6b4], random);
    let ring = |(rise, spread): (f32, f32)| {
        let corner = |spoke: Vec3| {
            spoke * radius * (spread + random() * 0.07) + Vec3::Y * height * (rise + random() * 0.04)
        };
        circle(8).map(corner).collect()
    };
    let rings = [(-0.4, 0.9), (0.25, 1.08), (0.7, 0.86), (0.95, 0.42)].map(ring);
    let mut shape = Shape::default();
    shape.skin(&rings, rgb(colour));
    shape
}

pub fn mushroom(size: Size, random: Random) -> Shape {
    toadstool(size, rgb(0xe23f2e).lerp(rgb(0xf08b2d), random().abs()), random)
}

pub fn toadstool(Size { radius, height }: Size, colour: Vec3, random: Random) -> Shape {
    let (mut shape, cap) = (Shape::default(), radius * 3.4);
    let dome = [(0.76, 0.92), (0.8, 1.0), (0.9, 0.78), (0.98, 0.38), (1.0, 0.0)];
    let mut profile = vec![(ROOT.y, radius * 1.15, CREAM), (height * 0.79, radius * 0.7, CREAM * 0.9)];
    profile.extend(dome.map(|(up, out)| (height * up, cap * out, colour)));
    shape.turned(Vec3::ZERO, &profile, if radius > 2.0 { 18 } else { 10 });
    for spoke in circle(6) {
        let along = random().abs() * 0.8;
        let (up, out) = (dome[2].0.lerp(dome[3].0, along), dome[2].1.lerp(dome[3].1, along));
        let spot = spoke * cap * out + Vec3::Y * height * up;
        let outward = (spoke * height * 0.08 + Vec3::Y * cap * 0.4).normalize() * cap * 0.05;
        shape.lathe(spot - outward, spot + outward, &[(0.0, cap * 0.19), (1.0, cap * 0.1)], 6, CREAM);
    }
    shape
}

pub fn blade(shape: &mut Shape, foot: Vec3, lean: Vec3, height: f32, half_width: f32, colour: Vec3) {
    let at = |along: f32| foot + lean * height * along * along + Vec3::Y * height * along;
    let spine = [(at(-0.05), half_width * 0.8), (at(0.5), half_width), (at(1.0), 0.0)];
    shape.leaf(&spine, lean.cross(Vec3::Y).normalize_or(Vec3::X), colour);
}

/// Wide in the middle. `reach` is from its stalk to its tip.
pub fn broad_leaf(shape: &mut Shape, stalk: Vec3, reach: Vec3, half_width: f32, colour: Vec3) {
    let arch = Vec3::Y * reach.length() * 0.14;
    let at = |along: f32, width: f32| (stalk + reach * along + arch * width, half_width * width);
    let across = reach.cross(Vec3::Y).normalize_or(Vec3::X);
    shape.leaf(&[at(0.0, 0.08), at(0.35, 0.95), at(0.72, 0.85), at(1.0, 0.12)], across, colour);
}

pub fn grass(Size { radius, height }: Size, leaf: Vec3, random: Random) -> Shape {
    let mut shape = Shape::default();
    for spoke in circle(7) {
        let (lean, tall) = (spoke * (0.26 + random() * 0.14), height * (0.8 + random() * 0.2));
        blade(&mut shape, spoke * radius * 0.6, lean, tall, radius * 0.55, leaf * (1.1 + random() * 0.15));
    }
    shape
}

/// Three blades of a lawn.
pub fn lawn(height: f32, leaf: Vec3, random: Random) -> Shape {
    let mut shape = Shape::default();
    for spoke in circle(3) {
        let (lean, tall) = (spoke * (0.22 + random() * 0.15), height * (0.75 + random() * 0.25));
        blade(&mut shape, spoke * 1.6, lean, tall, height * 0.055, leaf * (1.1 + random() * 0.2));
    }
    shape
}

pub fn flower(size: Size, leaf: Vec3, random: Random) -> Shape {
    let petals = pick(&[0xfffaf0, 0xf79ac0, 0xffd24a], random);
    bloom(size, rgb(petals), leaf, random)
}

/// It nods toward +Z.
pub fn bloom(Size { radius, height }: Size, petals: Vec3, leaf: Vec3, random: Random) -> Shape {
    let (mut shape, mut head, top) = (Shape::default(), Shape::default(), top(height, random));
    shape.lathe(ROOT, top, &[(0.0, radius * 1.1), (0.3, radius * 0.7), (1.0, radius * 0.45)], 5, leaf);
    let heart = rgb(0xf2a81c);
    head.turned(
        Vec3::ZERO,
        &[(-0.3, 0.0, leaf), (0.0, 0.75, heart), (0.3, 0.5, heart), (0.4, 0.0, heart)],
        8,
    );
    for spoke in circle(9) {
        broad_leaf(&mut head, spoke * 0.5, spoke * 1.9, 0.45, petals * 0.92);
    }
    let nod = Quat::from_scaled_axis(vec3(0.75 + random() * 0.3, 0.0, random() * 0.3));
    shape.add(&head, Transform { translation: top, rotation: nod, scale: Vec3::splat(height / 8.5) });
    for (spoke, along) in circle(2).zip([0.3, 0.48]) {
        broad_leaf(
            &mut shape,
            top * along,
            (spoke + Vec3::Y * 0.5) * height * 0.25,
            height * 0.06,
            leaf * 1.15,
        );
    }
    shape
}
