//! The sky, and the giant garden on the horizon. Both move with the eye, and so never come nearer.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::shape::{Corner, Shape, circle, dice, sectors};
use crate::colours::rgb;
use crate::scenery::{Palette, Place};

const DOME_M: f32 = 2800.0;
const FENCE_M: f32 = 1500.0;
/// The garden stands this far below the eye, so that no gap shows under it from a plane.
const FOOT_M: f32 = -90.0;

pub fn sky(place: Place) -> Shape {
    let palette = place.palette();
    // Near things first, so that what they hide is never painted.
    let mut shape = garden(place);
    clouds(&mut shape, &palette);
    drop_the_far_sides(&mut shape);
    seen_from_afar(&mut shape, &palette);
    shape.glowing(|shape| {
        if place == Place::Pond {
            night(shape);
        }
        sun(shape, &palette);
        dome(shape, &palette);
    });
    shape
}

fn dome(shape: &mut Shape, palette: &Palette) {
    let rings = [
        (0.0, palette.horizon),
        (0.17, palette.low_sky),
        (0.62, palette.zenith),
        (FRAC_PI_2, palette.zenith),
    ];
    for (&(low, below), &(high, above)) in rings.iter().zip(&rings[1..]) {
        let at = |spoke: Vec3, angle: f32| (spoke * angle.cos() + Vec3::Y * angle.sin()) * DOME_M;
        for (from, to) in sectors(20) {
            shape.band(
                [at(to, low), at(from, low), at(from, high), at(to, high)],
                below.extend(1.0),
                above.extend(1.0),
            );
        }
    }
}

fn disc(shape: &mut Shape, toward: Vec3, radius: f32, sides: usize, colour: Vec3) {
    let (centre, turn) = (toward * DOME_M * 0.93, Quat::from_rotation_arc(Vec3::NEG_Y, toward));
    for (from, to) in sectors(sides) {
        shape.triangle([centre, centre + turn * from * radius, centre + turn * to * radius], colour);
    }
}

fn sun(shape: &mut Shape, palette: &Palette) {
    disc(shape, palette.sun.normalize(), 150.0, 24, rgb(0xfffbe0).lerp(palette.horizon, 0.2));
}

fn night(shape: &mut Shape) {
    disc(shape, vec3(0.5, 0.45, -0.74).normalize(), 120.0, 24, rgb(0xfff6dc));
    let mut random = dice(3);
    for _ in 0..140 {
        let toward = vec3(random(), 0.36 + random().abs() * 0.6, random()).normalize();
        disc(shape, toward, 5.0 + random() * 2.0, 4, rgb(0xfff0e0));
    }
}

fn clouds(shape: &mut Shape, palette: &Palette) {
    let (mut puff, mut random) = (Shape::default(), dice(7));
    puff.ball(Vec3::ZERO, Vec3::ONE, Vec3::ONE.lerp(palette.horizon, 0.25) * 1.12);
    for spoke in circle(9) {
        let centre = spoke * 2250.0 + Vec3::Y * (700.0 + random() * 280.0);
        for along in [-1.0f32, 0.0, 1.0] {
            let size = 150.0 - 50.0 * along.abs() + random() * 25.0;
            let place = centre + spoke.cross(Vec3::Y) * along * 150.0 + Vec3::Y * size * 0.3;
            shape.add(&puff, Transform::from_translation(place).with_scale(vec3(size, size * 0.5, size)));
        }
    }
}

/// The eye never gets behind anything, and each view would pay for those triangles.
fn drop_the_far_sides(shape: &mut Shape) {
    let faces_the_eye = |triangle: &&[Corner; 3]| {
        let [a, b, c] = triangle.map(|corner| corner.position);
        (b - a).cross(c - a).dot(a) < 0.0
    };
    shape.corners = shape.corners.as_chunks().0.iter().filter(faces_the_eye).flatten().copied().collect();
}

/// Paints the light and the haze in, since the sky's material has neither.
fn seen_from_afar(shape: &mut Shape, palette: &Palette) {
    for corner in &mut shape.corners {
        if corner.normal != Vec3::ZERO {
            let lit = corner.colour.truncate() * palette.light(corner.normal).powf(0.45);
            let clearness = ((corner.position.y + 20.0) / 260.0).clamp(0.0, 1.0).sqrt();
            let haze = palette.horizon.lerp(palette.low_sky, clearness * 0.6);
            corner.colour = haze.lerp(lit, 0.2 + 0.45 * clearness).extend(1.0);
            corner.normal = Vec3::ZERO;
        }
    }
}

fn garden(place: Place) -> Shape {
    let (mut shape, mut random) = (Shape::default(), dice(11));
    let facing_the_eye = |turns: f32, metres: f32| {
        let turn = Quat::from_rotation_y(turns * TAU);
        Transform::from_translation(turn * vec3(0.0, FOOT_M, -metres)).with_rotation(turn)
    };
    let picket = picket();
    for index in 0..110 {
        shape.add(&picket, facing_the_eye(index as f32 / 110.0, FENCE_M));
    }
    shape.add(&house(place == Place::Pond), facing_the_eye(0.1, 2000.0).with_scale(Vec3::splat(0.75)));
    let leaves = if place == Place::Molehill { rgb(0xe07a28) } else { rgb(0x3f9a48) };
    for turns in [0.24, 0.37, 0.56, 0.71, 0.93] {
        let size = Vec3::splat(0.8 + random() * 0.2);
        shape.add(
            &tree(leaves * (1.0 + random() * 0.15), &mut random),
            facing_the_eye(turns, 2000.0).with_scale(size),
        );
    }
    let mut shrub = Shape::default();
    shrub.ball(Vec3::ZERO, Vec3::ONE, leaves * 0.85);
    for index in 0..22 {
        let size = vec3(330.0, 270.0 + random() * 70.0, 60.0);
        shape.add(&shrub, facing_the_eye(index as f32 / 22.0, 1700.0).with_scale(size));
    }
    shape
}

/// Only the face that is seen, with its share of the rail.
fn picket() -> Shape {
    let (mut shape, white) = (Shape::default(), rgb(0xffffff).extend(1.0));
    shape.band(
        [vec3(-26.0, 0.0, 0.0), vec3(26.0, 0.0, 0.0), vec3(26.0, 215.0, 0.0), vec3(-26.0, 215.0, 0.0)],
        white,
        white,
    );
    shape.shaded_triangle(
        [vec3(-26.0, 215.0, 0.0), vec3(26.0, 215.0, 0.0), vec3(0.0, 250.0, 0.0)],
        [white; 3],
    );
    let rail =
        [vec3(26.0, 165.0, -4.0), vec3(61.0, 165.0, -4.0), vec3(61.0, 190.0, -4.0), vec3(26.0, 190.0, -4.0)];
    shape.band(rail, white * 0.9, white * 0.9);
    shape
}

fn tree(leaves: Vec3, random: &mut impl FnMut() -> f32) -> Shape {
    let (mut shape, mut clump) = (Shape::default(), Shape::default());
    clump.ball(Vec3::ZERO, Vec3::ONE, leaves);
    for (x, y, size) in [(0.0, 920.0, 290.0), (-250.0, 720.0, 230.0), (250.0, 740.0, 240.0)] {
        let centre = vec3(x + random() * 40.0, y + random() * 40.0, 60.0);
        shape
            .add(&clump, Transform::from_translation(centre).with_scale(vec3(size, size * 0.85, size * 0.5)));
    }
    shape.lathe(Vec3::ZERO, Vec3::Y * 760.0, &[(0.0, 90.0), (0.3, 58.0), (1.0, 48.0)], 7, rgb(0x8a5f42));
    shape
}

fn house(has_its_lamps_lit: bool) -> Shape {
    let mut shape = Shape::default();
    for (x, y) in [(-240.0, 370.0), (240.0, 370.0), (-240.0, 610.0), (0.0, 610.0), (240.0, 610.0)] {
        for pane in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
            let (centre, half) = (vec3(x + pane.x * 34.0, y + pane.y * 39.0, 4.0), vec3(28.0, 33.0, 4.0));
            match has_its_lamps_lit {
                true => shape.glowing(|shape| _ = shape.block(centre, half, rgb(0xffd978))),
                false => shape.block(centre, half, rgb(0x5c8fc4)),
            };
        }
    }
    shape.block(vec3(0.0, 230.0, 4.0), vec3(70.0, 230.0, 4.0), rgb(0x2f7fa8));
    shape.block(vec3(0.0, 380.0, -150.0), vec3(400.0, 380.0, 150.0), rgb(0xfff0d8));
    shape.block(vec3(250.0, 1000.0, -100.0), vec3(40.0, 110.0, 40.0), rgb(0xb8584a));
    let gable = |x: f32| vec![vec3(x, 750.0, 50.0), vec3(x, 750.0, -350.0), vec3(x * 0.85, 1040.0, -150.0)];
    shape.loft(&[gable(-460.0), gable(460.0)], rgb(0xd2503e));
    shape
}
