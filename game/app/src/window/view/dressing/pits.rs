//! What looks over the rims of the meadow, the sandpit and the molehill.

use bevy::prelude::*;

use super::plants::{self, broad_leaf};
use super::site::{ROOT, Random, Site, Size, pick};
use crate::colours::rgb;
use crate::window::view::models::{CREAM, DARK};
use crate::window::view::shape::{Shape, arc, circle, sectors};

const LEAF: Vec3 = rgb(0x4aa23f);
const SKIN: Vec3 = rgb(0xffc4a4);

pub fn surround_the_meadow(site: &mut Site) {
    site.border(50, [-1.0, 14.0], |_, random| plants::lawn(22.0, LEAF, random));
    site.border(10, [-3.0, 8.0], |_, random| clover(random));
    site.border(4, [2.0, 20.0], |_, random| plants::flower(Size { radius: 1.4, height: 52.0 }, LEAF, random));
    site.stand(&gnome(), [15.0, 142.0], 0.80, 0.0);
    let daisy = plants::bloom(Size { radius: 2.0, height: 74.0 }, Vec3::ONE, LEAF, &mut || 0.3);
    for at in [[-128.0, 30.0], [20.0, -130.0], [130.0, -24.0]] {
        site.stand(&daisy, at, 1.0, 0.0);
    }
}

pub fn surround_the_sandpit(site: &mut Site) {
    site.border(10, [16.0, 40.0], |_, random| plants::lawn(34.0, rgb(0x8cb850), random));
    site.stand(&bucket(), [38.0, 149.0], 0.80, 0.0);
    site.stand(&spade(), [-49.0, 120.0], 0.80, 0.0);
    site.stand(&castle(), [149.0, -10.0], 0.80, 0.0);
    site.stand(&beach_ball(), [-19.0, -152.0], 0.80, 0.0);
    site.stand(&windmill(), [-124.0, 0.0], 0.80, 0.0);
}

pub fn surround_the_molehill(site: &mut Site) {
    site.border(44, [-4.0, 8.0], |_, random| {
        let (mut shape, colour) = (Shape::default(), pick(&[0xc8402a, 0xe8742a, 0xf4c040], random));
        broad_leaf(&mut shape, ROOT, vec3(13.0, 15.0 + random() * 7.0, 0.0), 6.0, rgb(colour));
        shape
    });
    site.border(4, [14.0, 30.0], |_, random| {
        let radius = 6.5 + random() * 2.0;
        plants::mushroom(Size { radius, height: radius * 7.5 }, random)
    });
    site.stand(&mole(), [0.0, -144.0], 0.80, 0.0);
    site.stand(&boot(), [19.0, 151.0], 0.80, 1.2);
}

fn clover(random: Random) -> Shape {
    let (mut shape, top) = (Shape::default(), vec3(random() * 3.0, 17.0 + random() * 5.0, random() * 3.0));
    shape.lathe(ROOT, top, &[(0.0, 0.6), (1.0, 0.4)], 4, LEAF);
    for spoke in circle(3) {
        broad_leaf(&mut shape, top, spoke * 10.0 + Vec3::Y * 2.0, 4.6, rgb(0x4cb460));
    }
    shape
}

fn eyes(shape: &mut Shape, right: Vec3, radius: f32) {
    for side in [-1.0, 1.0] {
        let eye = right * vec3(side, 1.0, 1.0);
        shape.ball(eye, Vec3::splat(radius), DARK).ball(
            eye + vec3(0.3, 0.4, 0.7) * radius,
            Vec3::splat(radius * 0.3),
            CREAM * 1.2,
        );
    }
}

fn gnome() -> Shape {
    let (mut shape, red, blue) = (Shape::default(), rgb(0xe83c34), rgb(0x3f84dc));
    shape.turned(
        Vec3::ZERO,
        &[(-10.0, 32.0, blue), (16.0, 33.0, blue), (38.0, 22.0, blue), (46.0, 0.0, blue)],
        16,
    );
    shape.ball(Vec3::Y * 56.0, Vec3::splat(21.0), SKIN).ball(
        vec3(0.0, 53.0, 21.0),
        vec3(7.0, 6.0, 6.0),
        rgb(0xff9c8c),
    );
    shape.lathe(
        vec3(0.0, 52.0, 10.0),
        vec3(0.0, 8.0, 36.0),
        &[(0.0, 17.0), (0.25, 20.0), (0.7, 11.0), (1.0, 0.0)],
        12,
        Vec3::ONE * 1.1,
    );
    shape.turned(
        Vec3::ZERO,
        &[(66.0, 0.0, red), (66.0, 24.0, red), (74.0, 21.0, red), (102.0, 9.0, red), (128.0, 0.0, red)],
        16,
    );
    eyes(&mut shape, vec3(8.5, 60.5, 17.5), 2.8);
    for side in [-1.0, 1.0] {
        let hand = vec3(side * 34.0, 5.0, 32.0);
        shape.rod(vec3(side * 22.0, 34.0, 2.0), hand, [9.0, 7.0], blue).ball(hand, Vec3::splat(8.5), SKIN);
    }
    shape
}

fn bucket() -> Shape {
    let (mut shape, yellow) = (Shape::default(), rgb(0xffc828));
    let profile = [
        (0.0, 30.0, yellow),
        (28.0, 34.0, CREAM),
        (40.0, 36.0, yellow),
        (68.0, 40.0, yellow),
        (68.0, 44.0, yellow),
        (74.0, 44.0, yellow),
        (74.0, 38.0, yellow * 0.8),
        (40.0, 0.0, yellow),
    ];
    shape.turned(Vec3::ZERO, &profile, 22).tube(
        &arc(Vec3::Y * 66.0, vec2(45.0, 48.0), 0.0),
        Vec3::Z,
        [2.4; 2],
        rgb(0xe8483c),
    );
    shape
}

fn spade() -> Shape {
    let (mut upright, green) = (Shape::default(), rgb(0x3fc46c));
    upright.block(Vec3::Y * 14.0, vec3(19.0, 22.0, 1.6), green).rod(
        Vec3::Y * 30.0,
        Vec3::Y * 88.0,
        [4.0; 2],
        green,
    );
    upright.tube(&arc(Vec3::Y * 104.0, vec2(13.0, 17.0), std::f32::consts::PI), Vec3::Z, [3.2; 2], green);
    upright.rod(vec3(-16.0, 104.0, 0.0), vec3(16.0, 104.0, 0.0), [3.8; 2], green);
    let mut shape = Shape::default();
    shape.add(&upright, Transform::from_rotation(Quat::from_rotation_z(0.22)));
    shape
}

fn castle() -> Shape {
    let (mut shape, sand) = (Shape::default(), rgb(0xf4d290));
    shape.block(Vec3::Y * 16.0, vec3(48.0, 18.0, 12.0), sand * 0.95).block(
        vec3(0.0, 12.0, 24.0),
        vec3(7.0, 14.0, 1.0),
        rgb(0x8a6238),
    );
    for (x, radius, height) in [(-50.0, 17.0, 52.0), (50.0, 17.0, 52.0), (0.0, 22.0, 80.0)] {
        let foot = Vec3::X * x;
        shape.turned(
            foot,
            &[(0.0, radius * 1.15, sand), (height, radius * 0.9, sand), (height, 0.0, sand)],
            14,
        );
        for spoke in circle(7) {
            shape.block(
                foot + spoke * radius * 0.72 + Vec3::Y * (height + 2.0),
                Vec3::splat(radius * 0.2),
                sand,
            );
        }
    }
    shape.rod(Vec3::Y * 80.0, Vec3::Y * 116.0, [0.9; 2], CREAM);
    shape.leaf(&[(Vec3::Y * 108.0, 7.0), (vec3(28.0, 108.0, 0.0), 0.0)], Vec3::Y, rgb(0xe8483c));
    shape
}

fn beach_ball() -> Shape {
    let (mut ball, mut shape) = (Shape::default(), Shape::default());
    let at = |spoke: Vec3, ring: u8| {
        let (sin, cos) = (f32::from(ring) * std::f32::consts::PI / 12.0).sin_cos();
        spoke * sin - Vec3::Y * cos
    };
    for (index, (from, to)) in sectors(24).enumerate() {
        let colour = rgb([0xe8483c, 0xffffff, 0x3f94e8, 0xffffff, 0xffc828, 0xffffff][index / 4]).extend(1.0);
        for ring in 0..12 {
            ball.band([at(from, ring), at(to, ring), at(to, ring + 1), at(from, ring + 1)], colour, colour);
        }
    }
    ball.corners.iter_mut().for_each(|corner| corner.normal = corner.position);
    shape.add(
        &ball,
        Transform {
            translation: Vec3::Y * 42.0,
            rotation: Quat::from_rotation_x(0.9),
            scale: Vec3::splat(44.0),
        },
    );
    shape
}

fn windmill() -> Shape {
    let (mut shape, hub) = (Shape::default(), vec3(0.0, 64.0, 3.0));
    shape.rod(ROOT, Vec3::Y * 64.0, [1.3; 2], CREAM).ball(hub, Vec3::splat(3.2), CREAM);
    for (index, (from, to)) in sectors(6).enumerate() {
        let colour = rgb([0xf0508c, 0xffc828, 0x3fb0f0][index % 3]) * 1.15;
        let corners = [hub, hub + from.xzy() * 30.0, hub + to.xzy() * 17.0 + Vec3::Z * 5.0];
        shape.triangle(corners, colour);
        shape.triangle([corners[0], corners[2], corners[1]], colour);
    }
    shape
}

fn mole() -> Shape {
    let (mut shape, fur, pink) = (Shape::default(), rgb(0x5e5470), rgb(0xff9ca8));
    shape.ball(Vec3::Y * 14.0, vec3(42.0, 58.0, 38.0), fur);
    let snout = vec3(0.0, 40.0, 56.0);
    shape.lathe(vec3(0.0, 42.0, 16.0), snout, &[(0.0, 23.0), (0.6, 13.0), (1.0, 6.0)], 12, fur * 1.3);
    shape.ball(snout, vec3(9.0, 7.5, 7.5), pink);
    eyes(&mut shape, vec3(14.0, 57.0, 21.0), 3.8);
    for side in [-1.0, 1.0] {
        let paw = vec3(side * 36.0, 7.0, 32.0);
        shape.ball(paw, vec3(14.0, 7.0, 11.0), pink);
        for claw in [-9.0, -3.0, 3.0, 9.0] {
            shape.rod(paw + vec3(claw, 1.0, 7.0), paw + vec3(claw * 1.3, -5.0, 19.0), [2.6, 0.4], CREAM);
        }
        shape.block(vec3(side * 2.6, 28.0, 46.0), vec3(2.2, 4.5, 1.0), CREAM);
    }
    shape
}

fn boot() -> Shape {
    let (mut shape, rubber) = (Shape::default(), rgb(0x2fa48c));
    let leg = [
        (0.0, 26.0, rubber),
        (40.0, 23.0, rubber),
        (96.0, 28.0, CREAM),
        (104.0, 29.0, CREAM),
        (104.0, 25.0, DARK),
        (80.0, 0.0, DARK),
    ];
    shape.turned(Vec3::ZERO, &leg, 18).ball(vec3(0.0, 14.0, 30.0), vec3(25.0, 24.0, 48.0), rubber);
    shape.ball(vec3(0.0, 2.0, 26.0), vec3(29.0, 7.0, 56.0), rgb(0xf4c040));
    shape
}
