//! The vegetable bed: crops in their rows, a frame of planks, tomatoes, and the watering can.

use antics_sim::PropKind;
use bevy::prelude::*;

use super::plants::{self, blade, broad_leaf};
use super::site::{EDGE_M, ROOT, Random, Site, Size};
use crate::colours::rgb;
use crate::window::view::models::{CREAM, DARK};
use crate::window::view::shape::{Shape, arc, circle};

/// Where the can drips from, in the view's axes. It is by the puddle, and higher than any plane.
pub const SPOUT: Vec3 = vec3(-0.5, 54.0, -81.0);
const LEAF: Vec3 = rgb(0x55b043);
const CANE: Vec3 = rgb(0xdcc07a);

pub fn prop(kind: PropKind, Size { radius, height }: Size, random: Random) -> Shape {
    let mut shape = Shape::default();
    let mut leaves = |shape: &mut Shape, from: f32, length: f32, half_width: f32, spread: f32| {
        for spoke in circle(5) {
            let reach = (spoke * (spread + random() * 0.15) + Vec3::Y).normalize() * length;
            broad_leaf(shape, Vec3::Y * from, reach, half_width, LEAF * (1.05 + random() * 0.15));
        }
    };
    match kind {
        PropKind::Rock => {
            let (red, top) = (rgb(0xe0306a), height * 0.8);
            let radish = [
                (ROOT.y, 0.7, CREAM),
                (top * 0.2, 1.0, red),
                (top * 0.55, 1.04, red),
                (top * 0.88, 0.66, red),
                (top, 0.0, red),
            ];
            shape.turned(Vec3::ZERO, &radish.map(|(up, out, colour)| (up, out * radius, colour)), 10);
            leaves(&mut shape, top - 0.1, 4.2, 0.95, 0.6);
        }
        PropKind::Grass => {
            let (orange, dark) = (rgb(0xff8a1e), rgb(0xea7016));
            let carrot = [
                (ROOT.y, 0.95, orange),
                (0.9, 1.1, dark),
                (1.1, 1.12, orange),
                (2.2, 1.2, orange),
                (2.8, 0.8, orange),
                (2.9, 0.0, orange),
            ];
            shape.turned(Vec3::ZERO, &carrot.map(|(up, out, colour)| (up, out * radius, colour)), 9);
            leaves(&mut shape, 2.8, height - 2.0, 0.6, 0.35);
        }
        PropKind::Mushroom => {
            let leek = [
                (ROOT.y, 1.2, CREAM),
                (0.8, 1.1, CREAM),
                (2.4, 0.85, rgb(0xc8e69a)),
                (4.0, 0.8, LEAF),
                (4.4, 0.0, LEAF),
            ];
            shape.turned(Vec3::ZERO, &leek.map(|(up, out, colour)| (up, out * radius, colour)), 8);
            for spoke in circle(4) {
                blade(
                    &mut shape,
                    spoke * radius * 0.6 + Vec3::Y * 3.4,
                    spoke * 0.4,
                    height * 0.75,
                    0.55,
                    rgb(0x3f9a6c),
                );
            }
        }
        PropKind::Flower => return plants::bloom(Size { radius, height }, rgb(0xffa81e), LEAF, random),
    }
    shape
}

pub fn surround(site: &mut Site) {
    site.frame(&planks());
    site.border(6, [16.0, 50.0], |_, random| tomato_plant(random));
    site.border(24, [20.0, 70.0], |_, random| plants::lawn(30.0, LEAF, random));
    site.stand(&watering_can(), [46.0, 150.0], 0.72, -0.32);
    site.stand(&fork(), [-40.0, -135.0], 1.0, 0.3);
    site.stand(&seed_packet(), [128.0, -10.0], 1.0, 0.2);
}

/// Low, and with no outer face, so that it never hides a player from a camera behind it.
fn planks() -> Shape {
    let mut shape = Shape::default();
    for (row, colour) in [(0.0, 0xc9985c), (1.0, 0xe0b474)] {
        let (wood, [low, high]) = (rgb(colour), [row * 4.0 - 1.0, row * 4.0 + 3.0]);
        let at = |x: f32, y: f32| vec3(x * (EDGE_M + 0.3), y, -EDGE_M - 0.3);
        shape.band(
            [at(-1.0, low), at(1.0, low), at(1.0, high), at(-1.0, high)],
            (wood * 0.8).extend(1.0),
            wood.extend(1.0),
        );
    }
    for x in [-1.0, -0.5, 0.0, 0.5] {
        shape.block(vec3(x * (EDGE_M + 2.0), 4.0, -EDGE_M - 2.0), vec3(2.0, 6.0, 2.0), rgb(0xb07c48));
    }
    shape
}

fn tomato_plant(random: Random) -> Shape {
    let (mut shape, mut tomato, height) = (Shape::default(), Shape::default(), 50.0 + random() * 12.0);
    shape.rod(ROOT, Vec3::Y * (height + 10.0), [1.0; 2], CANE);
    for (index, spoke) in circle(5).cycle().step_by(2).take(9).enumerate() {
        let joint = Vec3::Y * height * (0.2 + index as f32 * 0.09);
        broad_leaf(
            &mut shape,
            joint,
            spoke * 19.0 + Vec3::Y * random() * 7.0,
            5.5,
            LEAF * (0.95 + random() * 0.15),
        );
        if index % 2 == 1 {
            tomato.corners.clear();
            tomato.ball(Vec3::ZERO, Vec3::ONE, rgb(0xee3a2a).lerp(rgb(0xffa030), random().max(0.0)));
            shape.add(
                &tomato,
                Transform::from_translation(joint - spoke * 5.5).with_scale(vec3(5.5, 4.8, 5.5)),
            );
        }
    }
    shape
}

fn watering_can() -> Shape {
    let (mut can, teal, brass) = (Shape::default(), rgb(0x2fb4b0), rgb(0xf2c24a));
    let body = [
        (0.0, 46.0, brass),
        (5.0, 46.0, teal),
        (30.0, 44.5, CREAM),
        (38.0, 44.0, teal),
        (82.0, 41.0, brass),
        (88.0, 41.0, teal),
        (96.0, 22.0, DARK),
        (90.0, 0.0, DARK),
    ];
    can.turned(Vec3::ZERO, &body, 24);
    let rose = vec3(108.0, 84.0, 0.0);
    can.tube(
        &[vec3(36.0, 16.0, 0.0), vec3(72.0, 62.0, 0.0), vec3(92.0, 84.0, 0.0), rose],
        Vec3::Z,
        [10.0, 4.5],
        teal,
    );
    can.lathe(
        rose - vec3(3.0, -1.0, 0.0),
        rose + vec3(11.0, -9.0, 0.0),
        &[(0.0, 4.5), (0.8, 14.0), (1.0, 13.0)],
        14,
        brass,
    );
    can.tube(&arc(vec3(-40.0, 50.0, 0.0), vec2(38.0, 30.0), 1.57), Vec3::Z, [4.0; 2], teal);
    can.tube(&arc(Vec3::Y * 88.0, vec2(36.0, 40.0), 0.0), Vec3::Z, [3.5; 2], teal);
    let mut shape = Shape::default();
    shape.add(&can, Transform::from_rotation(Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2)));
    shape
}

fn fork() -> Shape {
    let (mut shape, steel) = (Shape::default(), rgb(0xb8c2cc));
    for x in [-16.0, 0.0, 16.0] {
        shape.rod(vec3(x, -2.0, 0.0), vec3(x, 42.0, 0.0), [1.6, 3.2], steel);
    }
    shape.block(Vec3::Y * 44.0, vec3(19.5, 4.0, 3.0), steel).rod(
        Vec3::Y * 44.0,
        Vec3::Y * 70.0,
        [3.5; 2],
        steel,
    );
    shape.lathe(
        Vec3::Y * 66.0,
        Vec3::Y * 132.0,
        &[(0.0, 5.5), (0.6, 8.5), (0.93, 7.5), (1.0, 3.0)],
        12,
        rgb(0xe8503c),
    );
    shape
}

/// On a stick, with a carrot on it.
fn seed_packet() -> Shape {
    let mut shape = Shape::default();
    shape.block(vec3(0.0, 20.0, -1.5), vec3(2.5, 22.0, 0.6), CANE).block(
        Vec3::Y * 52.0,
        vec3(20.0, 27.0, 0.8),
        CREAM * 1.1,
    );
    shape.block(vec3(0.0, 72.0, 0.4), vec3(20.2, 5.0, 0.8), rgb(0x3f9ad8));
    shape.lathe(
        vec3(-8.0, 29.0, 1.0),
        vec3(4.0, 55.0, 1.0),
        &[(0.0, 0.3), (0.9, 5.0), (1.0, 3.0)],
        8,
        rgb(0xff8a1e),
    );
    for x in [-2.0, 4.0, 10.0] {
        shape.rod(vec3(4.0, 54.0, 1.5), vec3(4.0 + x, 65.0, 1.5), [1.0, 2.0], LEAF);
    }
    shape
}
