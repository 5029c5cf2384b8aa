//! The pond at dusk: reeds and glowing toadstools, lilies, a lantern and a frog.

use antics_sim::PropKind;
use bevy::prelude::*;

use super::plants::{self, broad_leaf};
use super::site::{ROOT, Random, Site, Size, pick};
use crate::colours::rgb;
use crate::window::view::materials::WATER_M;
use crate::window::view::models::{CREAM, DARK};
use crate::window::view::shape::{Shape, arc, circle, sectors};

const LEAF: Vec3 = rgb(0x4aa872);
const LAMPLIGHT: Vec3 = rgb(0xffdc82);

pub fn prop(kind: PropKind, size: Size, random: Random) -> Shape {
    match kind {
        PropKind::Rock => plants::rock(size, random),
        PropKind::Grass => reeds(size, random),
        PropKind::Flower => plants::bloom(size, rgb(0xc8a4ff), LEAF, random),
        PropKind::Mushroom => {
            let mut shape = plants::toadstool(size, rgb(pick(&[0x52e0d4, 0xf58ad8], random)), random);
            let cap = shape.corners.iter_mut().filter(|corner| corner.position.y > size.height * 0.7);
            cap.for_each(|corner| corner.normal = Vec3::ZERO);
            shape
        }
    }
}

fn reeds(size: Size, random: Random) -> Shape {
    let (mut shape, brown) = (plants::grass(size, LEAF, random), rgb(0x8a5236));
    let top = vec3(random() * 0.1, 1.35, random() * 0.1) * size.height;
    shape.lathe(ROOT, top, &[(0.0, size.radius * 0.3), (1.0, size.radius * 0.1)], 4, LEAF);
    let head =
        [(0.0, 0.2), (0.12, 0.5), (0.88, 0.5), (1.0, 0.2)].map(|(along, out)| (along, out * size.radius));
    shape.lathe(top * 0.7, top * 0.93, &head, 6, brown);
    shape
}

pub fn surround(site: &mut Site) {
    // On the water, a line of pads shows where the map ends.
    site.border(44, [3.5, 4.5], |height, random| match height < WATER_M {
        true => pad(3.6 + random() * 0.7),
        false => plants::rock(Size { radius: 2.6, height: 1.6 }, random),
    });
    site.border(16, [16.0, 70.0], |height, random| match height < WATER_M && random() < 0.2 {
        true => lily(random),
        false => reeds(Size { radius: 3.2, height: 36.0 + random() * 10.0 }, random),
    });
    site.stand(&frog(), [9.0, -175.0], 0.75, 0.0);
    site.stand(&lantern(), [13.0, 152.0], 0.75, 0.4);
    site.stand(&paper_boat(), [159.0, -63.0], 0.75, 0.4);
    let mut giant = Shape::default();
    giant.add(&lily(&mut || 0.0), Transform::from_translation(Vec3::Y * 0.4));
    site.stand(&giant, [-161.0, -66.0], 2.25, 0.0);
}

fn pad(radius: f32) -> Shape {
    let (mut shape, centre) = (Shape::default(), Vec3::Y * (0.15 + radius * 0.03));
    for (from, to) in sectors(14).skip(1) {
        let colours = [LEAF * 1.3, LEAF, LEAF].map(|colour| colour.extend(1.0));
        shape.shaded_triangle([centre, centre + from * radius, centre + to * radius], colours);
    }
    shape
}

fn lily(random: Random) -> Shape {
    let mut shape = pad(13.0 + random() * 2.0);
    shape.glowing(|shape| {
        for (petals, rise, colour) in [(9, 0.4, 0xe884b8), (7, 1.3, 0xf8b8d8)] {
            for spoke in circle(petals) {
                broad_leaf(
                    shape,
                    Vec3::Y,
                    (spoke + Vec3::Y * rise).normalize() * 9.0,
                    2.2,
                    rgb(colour) * 0.88,
                );
            }
        }
        shape.ball(Vec3::Y * 3.0, Vec3::splat(2.0), LAMPLIGHT);
    });
    shape
}

fn frog() -> Shape {
    let (mut shape, skin, belly) = (Shape::default(), rgb(0x6cd05a), rgb(0xf4f0b4));
    shape.add(&pad(1.0), Transform::from_xyz(0.0, 0.5, 0.0).with_scale(vec3(66.0, 6.0, 66.0)));
    shape.ball(vec3(0.0, 28.0, -8.0), vec3(38.0, 32.0, 40.0), skin).ball(
        vec3(0.0, 27.0, 8.0),
        vec3(29.0, 26.0, 28.0),
        belly,
    );
    shape.ball(vec3(0.0, 58.0, 10.0), vec3(38.0, 20.0, 30.0), skin);
    let smile: Vec<_> = arc(Vec3::ZERO, vec2(36.5, 29.0), 0.0)
        .iter()
        .map(|at| vec3(at.x, 58.0 - at.y * 0.17, 10.0 + at.y))
        .collect();
    shape.tube(&smile[1..10], Vec3::Y, [1.1; 2], DARK);
    for side in [-1.0, 1.0] {
        let mirror = vec3(side, 1.0, 1.0);
        shape.ball(vec3(21.0, 76.0, 13.0) * mirror, Vec3::splat(13.0), skin);
        shape.glowing(|shape| _ = shape.ball(vec3(21.0, 77.0, 19.0) * mirror, Vec3::splat(9.5), CREAM));
        shape.ball(vec3(20.0, 76.0, 25.5) * mirror, vec3(5.5, 5.0, 4.0), DARK);
        shape.ball(vec3(41.0, 17.0, -8.0) * mirror, vec3(16.0, 19.0, 28.0), skin);
        shape.rod(vec3(27.0, 36.0, 18.0) * mirror, vec3(24.0, 3.0, 34.0) * mirror, [7.5, 5.0], skin);
        for toe in [-7.0, 0.0, 7.0] {
            shape.ball(vec3(24.0 + toe, 4.0, 41.0) * mirror, vec3(3.6, 3.0, 4.9), skin);
        }
    }
    shape
}

fn lantern() -> Shape {
    let (mut shape, iron) = (Shape::default(), rgb(0x4a3c58));
    shape.turned(
        Vec3::ZERO,
        &[(0.0, 32.0, iron), (10.0, 30.0, iron), (14.0, 22.0, iron), (14.0, 0.0, iron)],
        6,
    );
    let glass = [
        (14.0, 22.0, rgb(0xffb45a)),
        (30.0, 24.0, LAMPLIGHT),
        (56.0, 27.0, rgb(0xffeab0)),
        (70.0, 28.0, LAMPLIGHT),
    ];
    shape.glowing(|shape| _ = shape.turned(Vec3::ZERO, &glass, 6));
    for spoke in circle(6) {
        shape.rod(spoke * 22.5 + Vec3::Y * 12.0, spoke * 28.5 + Vec3::Y * 71.0, [1.8; 2], iron);
    }
    shape.turned(
        Vec3::ZERO,
        &[(70.0, 0.0, iron), (70.0, 36.0, iron), (92.0, 8.0, iron), (98.0, 0.0, iron)],
        6,
    );
    shape.tube(&arc(Vec3::Y * 88.0, vec2(16.0, 26.0), 0.0), Vec3::Z, [1.8; 2], iron);
    shape
}

fn paper_boat() -> Shape {
    let mut shape = Shape::default();
    let ring = |length: f32, width: f32, y: f32, ends: f32| {
        vec![
            vec3(length, y + ends, 0.0),
            vec3(0.0, y, -width),
            vec3(-length, y + ends, 0.0),
            vec3(0.0, y, width),
        ]
    };
    shape.loft(&[ring(26.0, 10.0, 0.0, 0.0), ring(52.0, 20.0, 17.0, 12.0)], rgb(0xb4cce8));
    shape.loft(&[ring(26.0, 8.0, 18.0, 0.0), ring(0.1, 0.1, 58.0, 0.0)], CREAM * 0.85);
    shape
}
