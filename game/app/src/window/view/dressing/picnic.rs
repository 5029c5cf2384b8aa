//! The picnic: party food on the blanket, and the basket and the tea things on the lawn.

use antics_sim::PropKind;
use bevy::prelude::*;

use super::plants::{self, broad_leaf};
use super::site::{EDGE_M, ROOT, Random, Site, Size, pick};
use crate::colours::rgb;
use crate::window::view::models::{CREAM, DARK};
use crate::window::view::shape::{Shape, arc, circle, sectors};

const LEAF: Vec3 = rgb(0x4aa23f);
const WOOD: Vec3 = rgb(0xe8c48a);
const PARTY: [u32; 4] = [0x3fa9f0, 0xffc828, 0x58c860, 0xb070e0];

pub fn prop(kind: PropKind, size: Size, random: Random) -> Shape {
    let colour = rgb(pick(&PARTY, random));
    match kind {
        PropKind::Rock => strawberry(size),
        PropKind::Mushroom => parasol(size, colour),
        PropKind::Grass => candle(size, colour),
        PropKind::Flower => flag(size, colour),
    }
}

fn strawberry(Size { radius, height }: Size) -> Shape {
    let (mut shape, red) = (Shape::default(), rgb(0xe8283c));
    let profile = [(-0.2, 0.8), (0.12, 1.05), (0.4, 1.0), (0.75, 0.66), (1.0, 0.25), (1.05, 0.0)];
    shape.turned(Vec3::ZERO, &profile.map(|(up, out)| (up * height, out * radius, red)), 10);
    for (row, (up, out)) in [(0.26, 1.0), (0.55, 0.83), (0.82, 0.53)].into_iter().enumerate() {
        for spoke in circle(12).skip(row % 2).step_by(2) {
            let seed = spoke * radius * out + Vec3::Y * height * up;
            shape.turned(seed, &[(-0.18, 0.0, WOOD), (0.0, 0.11, WOOD), (0.18, 0.0, WOOD)], 3);
        }
    }
    for spoke in circle(6) {
        broad_leaf(&mut shape, spoke * radius * 0.8, spoke * radius * 0.9 + Vec3::Y * 0.25, 0.45, LEAF);
    }
    shape
}

/// Stuck in an olive.
fn parasol(Size { radius, height }: Size, colour: Vec3) -> Shape {
    let (mut shape, top) = (Shape::default(), Vec3::Y * height);
    shape.ball(Vec3::Y * radius * 0.8, vec3(1.1, 1.35, 1.1) * radius, rgb(0x8aa838));
    shape.rod(ROOT, top + Vec3::Y * 0.4, [0.13; 2], WOOD);
    for (index, (from, to)) in sectors(12).enumerate() {
        let [from, to] = [from, to].map(|spoke| top + spoke * 3.2 - Vec3::Y * 1.3);
        let paper = if index % 2 == 0 { colour } else { CREAM };
        shape.triangle([top, from, to], paper);
        shape.triangle([top, to, from], paper * 1.15);
    }
    shape
}

fn candle(Size { radius, height }: Size, colour: Vec3) -> Shape {
    let (mut shape, top) = (Shape::default(), height * 0.8);
    let stripe = |index: usize| (ROOT.y.lerp(top, index as f32 / 7.0), radius, [colour, CREAM][index % 2]);
    let profile: Vec<_> = (0..=7).map(stripe).chain([(top + 0.1, 0.0, CREAM)]).collect();
    shape.turned(Vec3::ZERO, &profile, 9).rod(Vec3::Y * top, Vec3::Y * (top + 0.5), [0.07; 2], DARK);
    let (orange, yellow) = (rgb(0xff9a28), rgb(0xffe060));
    let flame = [(0.35, 0.0, orange), (0.8, 0.45, yellow), (1.3, 0.34, yellow), (2.1, 0.0, yellow)];
    shape.glowing(|shape| _ = shape.turned(Vec3::Y * top, &flame, 6));
    shape
}

fn flag(Size { radius, height }: Size, colour: Vec3) -> Shape {
    let mut shape = Shape::default();
    shape.rod(ROOT, Vec3::Y * height, [radius, radius * 0.4], WOOD);
    let at = |out: f32, wave: f32| vec3(out, height - 1.3, wave);
    shape.leaf(
        &[(at(0.0, 0.0), 1.1), (at(1.4, 0.4), 0.8), (at(2.8, -0.2), 0.45), (at(4.2, 0.2), 0.0)],
        Vec3::Y,
        colour,
    );
    shape
}

pub fn surround(site: &mut Site) {
    site.frame(&hem());
    site.border(70, [16.0, 60.0], |_, random| plants::lawn(19.0, LEAF, random));
    site.border(4, [24.0, 60.0], |_, random| {
        plants::flower(Size { radius: 0.9, height: 36.0 }, LEAF, random)
    });
    site.stand(&basket(), [9.0, 168.0], 0.68, 0.0);
    site.stand(&teapot(), [166.0, -19.0], 0.68, 0.0);
    site.stand(&bottle(), [-152.0, 13.0], 0.68, 0.0);
    site.stand(&apple(rgb(0x8cc83a)), [-144.0, -106.0], 0.61, 0.0);
    site.stand(&apple(rgb(0xe03a34)), [-29.0, -149.0], 0.68, 0.0);
    site.stand(&cup(), [67.0, -152.0], 0.68, 0.0);
}

/// It shows where the blanket, and so the map, ends.
fn hem() -> Shape {
    let (mut shape, out) = (Shape::default(), EDGE_M + 0.9);
    shape.rod(vec3(-out, 1.3, -out), vec3(out, 1.3, -out), [1.0; 2], rgb(0xc23c44));
    for index in -30..=30 {
        let root = vec3(index as f32 * out / 30.0, 1.5, -out);
        shape.leaf(&[(root, 0.4), (root + vec3((index as f32).sin(), 0.2, -7.0), 0.9)], Vec3::X, CREAM * 0.9);
    }
    shape
}

fn basket() -> Shape {
    let (mut shape, light, dark) = (Shape::default(), rgb(0xe0a858), rgb(0xb87838));
    for row in 0..7 {
        let at = |spoke: Vec3, row: i32| {
            spoke * vec3(62.0, 0.0, 36.0) * (1.0 + row as f32 * 0.03) + Vec3::Y * row as f32 * 8.0
        };
        for (index, (from, to)) in sectors(32).enumerate() {
            let cane = if (index as i32 + row) % 2 == 0 { light } else { dark };
            shape.band(
                [at(from, row), at(to, row), at(to, row + 1), at(from, row + 1)],
                (cane * 0.85).extend(1.0),
                cane.extend(1.0),
            );
        }
    }
    let rim: Vec<_> =
        circle(24).cycle().take(25).map(|spoke| spoke * vec3(76.0, 0.0, 44.0) + Vec3::Y * 57.0).collect();
    shape.tube(&rim, Vec3::Y, [4.0; 2], dark).tube(
        &arc(Vec3::Y * 57.0, vec2(74.0, 72.0), 0.0),
        Vec3::Z,
        [4.5; 2],
        light,
    );
    shape.ball(Vec3::Y * 56.0, vec3(72.0, 16.0, 41.0), rgb(0x6cb4ea));
    shape.lathe(
        vec3(14.0, 50.0, 0.0),
        vec3(52.0, 112.0, 14.0),
        &[(0.0, 11.0), (0.8, 12.0), (0.95, 8.0), (1.0, 2.0)],
        10,
        rgb(0xe8b060),
    );
    shape.add(&apple(rgb(0xf89a28)), Transform::from_xyz(-30.0, 58.0, 14.0).with_scale(Vec3::splat(0.7)));
    shape
}

fn teapot() -> Shape {
    let (mut shape, blue) = (Shape::default(), rgb(0x4a9ae0));
    let profile = [
        (0.0, 26.0, blue),
        (10.0, 39.0, blue),
        (24.0, 45.0, CREAM),
        (34.0, 46.0, blue),
        (48.0, 41.0, blue),
        (62.0, 27.0, CREAM),
        (66.0, 25.0, blue),
        (74.0, 12.0, blue),
        (76.0, 0.0, blue),
    ];
    shape.turned(Vec3::ZERO, &profile, 24).ball(Vec3::Y * 80.0, Vec3::splat(7.0), CREAM);
    let spout = [vec3(38.0, 20.0, 0.0), vec3(56.0, 28.0, 0.0), vec3(64.0, 48.0, 0.0), vec3(78.0, 64.0, 0.0)];
    shape.tube(&spout, Vec3::Z, [12.0, 5.0], blue).tube(
        &arc(vec3(-38.0, 36.0, 0.0), vec2(34.0, 19.0), 1.57),
        Vec3::Z,
        [4.5; 2],
        CREAM,
    );
    shape
}

fn bottle() -> Shape {
    let (mut shape, drink, cap) = (Shape::default(), rgb(0xffdc4a), rgb(0xe8483c));
    let profile = [
        (0.0, 21.0, drink),
        (4.0, 24.0, drink),
        (26.0, 24.0, CREAM),
        (36.0, 24.2, rgb(0x58b848)),
        (48.0, 24.2, CREAM),
        (58.0, 24.0, drink),
        (76.0, 23.0, drink),
        (98.0, 10.0, rgb(0xe4f4ea)),
        (118.0, 8.0, cap),
        (119.0, 9.5, cap),
        (127.0, 9.5, cap),
        (128.0, 0.0, cap),
    ];
    shape.turned(Vec3::ZERO, &profile, 18);
    shape
}

fn cup() -> Shape {
    let (mut shape, pink, tea) = (Shape::default(), rgb(0xf58ab4), rgb(0x9a5a2c));
    let profile = [
        (0.0, 22.0, CREAM),
        (6.0, 38.0, CREAM),
        (5.0, 14.0, pink),
        (18.0, 24.0, pink),
        (36.0, 28.0, CREAM),
        (42.0, 28.5, CREAM),
        (42.0, 26.0, CREAM),
        (36.0, 25.0, tea),
        (36.0, 0.0, tea),
    ];
    shape.turned(Vec3::ZERO, &profile, 20).tube(
        &arc(vec3(-25.0, 25.0, 0.0), vec2(17.0, 10.0), 1.57),
        Vec3::Z,
        [2.6; 2],
        CREAM,
    );
    shape
}

fn apple(skin: Vec3) -> Shape {
    let mut shape = Shape::default();
    let profile =
        [(0.0, 10.0), (7.0, 19.0), (19.0, 25.0), (31.0, 25.0), (40.0, 19.0), (44.0, 10.0), (40.0, 0.0)];
    shape.turned(Vec3::ZERO, &profile.map(|(up, out)| (up, out, skin)), 16);
    shape.rod(Vec3::Y * 40.0, vec3(3.0, 55.0, 0.0), [1.2, 1.8], rgb(0x6a4428));
    broad_leaf(&mut shape, vec3(2.0, 49.0, 0.0), vec3(-18.0, 9.0, -8.0), 6.0, LEAF);
    shape
}
