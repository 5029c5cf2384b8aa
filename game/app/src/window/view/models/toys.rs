//! The pea, the pickups, and what they leave on a body.

use antics_sim::party::PickupKind;
use bevy::prelude::*;

use super::part::{CREAM, DARK};
use crate::colours::rgb;
use crate::window::view::shape::{Shape, arc, circle};

const AMBER: Vec3 = rgb(0xf0a020);
const CAP: Vec3 = rgb(0x7a4a24);

/// Of radius 1 about its centre, with spots that show it rolling.
pub fn pea() -> Shape {
    let mut shape = Shape::default();
    let profile: Vec<_> = (0..=10).map(|step| (step as f32 * 0.1 * std::f32::consts::PI).sin_cos()).collect();
    let profile: Vec<_> = profile.into_iter().map(|(sin, cos)| ((1.0 - cos) / 2.0, sin.max(0.0))).collect();
    shape.lathe(Vec3::NEG_Y, Vec3::Y, &profile, 16, rgb(0xa4ec4a));
    for (index, axis) in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).enumerate() {
        let colour = if index % 2 == 0 { CREAM } else { rgb(0x2f7a2a) };
        shape.lathe(
            axis * 0.86,
            axis * 1.02,
            &[(0.0, 0.42), (0.45, 0.41), (0.8, 0.27), (1.0, 0.0)],
            12,
            colour,
        );
    }
    shape
}

/// About a metre across, round its centre.
pub fn pickup(kind: PickupKind) -> Shape {
    let mut shape = Shape::default();
    match kind {
        PickupKind::Sugar => {
            shape.hull(0.0, &[[-0.42, 0.42, -0.42, 0.42], [0.42, 0.42, -0.42, 0.42]], Vec3::ONE)
        }
        PickupKind::Acorn => shape
            .lathe(
                Vec3::NEG_Y * 0.6,
                Vec3::Y * 0.2,
                &[(0.0, 0.03), (0.3, 0.32), (1.0, 0.42)],
                8,
                rgb(0xd49a4a),
            )
            .add(&helmet(), Transform::from_translation(Vec3::Y * 0.1).with_scale(Vec3::splat(1.2))),
        PickupKind::Peppercorn => {
            for spoke in circle(6).chain([Vec3::Y, Vec3::NEG_Y]) {
                shape.rod(spoke * 0.3, spoke * 0.68, [0.16, 0.0], rgb(0xff3b24));
            }
            shape.ball(Vec3::ZERO, Vec3::splat(0.44), DARK)
        }
        _ => shape.lathe(
            Vec3::NEG_Y * 0.5,
            Vec3::Y * 0.7,
            &[(0.0, 0.1), (0.12, 0.36), (0.35, 0.46), (0.65, 0.22), (1.0, 0.0)],
            8,
            AMBER,
        ),
    };
    shape
}

/// An acorn's cap, from its rim up.
pub fn helmet() -> Shape {
    let mut shape = Shape::default();
    shape.lathe(Vec3::ZERO, Vec3::Y * 0.3, &[(0.0, 0.42), (0.5, 0.38), (1.0, 0.14)], 8, CAP).rod(
        Vec3::Y * 0.28,
        vec3(0.05, 0.48, 0.0),
        [0.05, 0.04],
        DARK,
    );
    shape
}

/// Three stars on a ring of radius 1, to circle a dizzy head.
pub fn stars() -> Shape {
    let mut shape = Shape::default();
    for centre in circle(3) {
        for axis in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            shape.rod(centre, centre + axis * 0.28, [0.1, 0.0], rgb(0xffee66));
        }
    }
    shape
}

/// A step of the podium, from its top down into the ground.
pub fn podium_step(place: usize) -> Shape {
    let colour = [rgb(0xffc21f), rgb(0xd8dde6), rgb(0xcd7f45)][place];
    let mut shape = Shape::default();
    shape.lathe(Vec3::NEG_Y * 4.0, Vec3::NEG_Y * 0.18, &[(0.0, 0.95), (1.0, 0.95)], 12, CREAM).lathe(
        Vec3::NEG_Y * 0.2,
        Vec3::ZERO,
        &[(0.0, 1.08), (1.0, 1.08)],
        12,
        colour,
    );
    shape
}

/// Over the winner of a match, and over whoever leads a round. From its rim up.
pub fn crown() -> Shape {
    let (mut shape, gold) = (Shape::default(), rgb(0xffc21f));
    shape.turned(Vec3::ZERO, &[(0.0, 0.0, gold), (0.0, 0.26, gold), (0.16, 0.3, gold), (0.1, 0.0, gold)], 10);
    for spoke in circle(5) {
        let tip = spoke * 0.36 + Vec3::Y * 0.42;
        shape.rod(spoke * 0.22 + Vec3::Y * 0.1, tip, [0.11, 0.02], gold).ball(tip, Vec3::splat(0.055), CREAM);
    }
    shape
}

/// From its foot up, about 2 m.
pub fn trophy() -> Shape {
    let (mut shape, gold) = (Shape::default(), rgb(0xffc21f));
    let profile = [
        (0.0, 0.0),
        (0.0, 0.5),
        (0.15, 0.45),
        (0.3, 0.12),
        (0.75, 0.12),
        (1.0, 0.55),
        (1.7, 0.75),
        (1.2, 0.0),
    ];
    shape.turned(Vec3::ZERO, &profile.map(|(up, out)| (up, out, gold)), 14);
    for side in [-1.0, 1.0] {
        let handle = arc(vec3(side * 0.6, 1.28, 0.0), vec2(0.48, 0.27), -side * std::f32::consts::FRAC_PI_2);
        shape.tube(&handle, Vec3::Z, [0.07; 2], gold);
    }
    shape
}

/// A string of flags between two poles, to stand behind the podium.
pub fn bunting() -> Shape {
    let mut shape = Shape::default();
    let string = |step: i8| vec3(f32::from(step), 6.2 + f32::from(step).powi(2) * 0.025, 0.0);
    for end in [-8, 8] {
        shape.rod(string(end).with_y(-4.0), string(end), [0.14; 2], CREAM).ball(
            string(end),
            Vec3::splat(0.3),
            AMBER,
        );
    }
    for step in -8..8 {
        let (from, to) = (string(step), string(step + 1));
        let colour = rgb([0xf0483c, 0xffc828, 0x3fa9f0, 0x58c860][step.rem_euclid(4) as usize]);
        shape.leaf(
            &[(from.midpoint(to), 0.45), (from.midpoint(to) - Vec3::Y * 1.1, 0.0)],
            (to - from).normalize(),
            colour,
        );
    }
    shape
}

/// A team's flag on a pole. One is round and the other pointed, so that colour is not all that tells them apart.
pub fn pennant(team: usize, colour: Vec3) -> Shape {
    let (mut shape, top) = (Shape::default(), Vec3::Y * 1.2);
    shape.rod(Vec3::ZERO, top, [0.03; 2], DARK);
    shape.glowing(|shape| match team {
        0 => _ = shape.ball(top, Vec3::splat(0.24), colour),
        _ => {
            _ = shape.lathe(top - Vec3::Y * 0.3, top + Vec3::Y * 0.45, &[(0.0, 0.36), (1.0, 0.0)], 4, colour)
        }
    });
    shape
}
