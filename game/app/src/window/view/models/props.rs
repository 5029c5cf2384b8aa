//! Rocks and giant plants. At the ground each fills the circle that bodies collide with.

use antics_sim::{Prop, PropKind, Rng};
use bevy::prelude::*;

use super::CREAM;
use crate::relief::{Palette, rgb};
use crate::window::view::shape::{Shape, circle};

pub fn prop(prop: &Prop, palette: &Palette, rng: &mut Rng) -> Shape {
    let (radius, height): (f32, f32) = (prop.radius.to_num(), prop.height.to_num::<f32>().max(0.5));
    let mut random = || rng.signed_unit().to_num::<f32>();
    let (mut shape, root) = (Shape::default(), Vec3::NEG_Y * 0.8);
    let top = vec3(random() * 0.07, 1.0, random() * 0.07) * height;
    match prop.kind {
        PropKind::Rock => {
            let mut ring = |(rise, spread): (f32, f32)| {
                circle(7)
                    .map(|spoke| {
                        spoke * radius * (spread + random() * 0.12)
                            + Vec3::Y * height * (rise + random() * 0.08)
                    })
                    .collect()
            };
            let rings = [(-0.4, 0.95), (0.3, 1.05), (0.72, 0.82), (0.97, 0.42)].map(&mut ring);
            shape.loft(&rings, rgb(0xa59d96).lerp(palette.slope, 0.25 + random() * 0.2));
        }
        PropKind::Mushroom => {
            shape.lathe(
                root,
                top,
                &[(0.0, radius * 1.15), (0.3, radius * 0.95), (0.85, radius * 0.7)],
                7,
                CREAM,
            );
            let (cap, rim) = (radius * 3.4, top * 0.76);
            shape.lathe(
                rim,
                top,
                &[(0.0, cap * 0.92), (0.15, cap), (0.6, cap * 0.74), (0.92, cap * 0.36), (1.0, 0.0)],
                9,
                rgb(0xd9442e).lerp(rgb(0xe88b2d), random().abs()),
            );
            for spoke in circle(6) {
                let along = 0.62 + random() * 0.2;
                shape.ball(
                    rim.lerp(top, along) + spoke * cap * (1.3 - along * 1.02),
                    vec3(0.14, 0.07, 0.14) * cap,
                    CREAM,
                );
            }
        }
        PropKind::Grass => {
            for spoke in circle(6) {
                let (reach, lean) = (height * (0.8 + random() * 0.2), height * (0.22 + random() * 0.12));
                let across = spoke.cross(Vec3::Y);
                let section = |along: f32| {
                    let centre =
                        spoke * (radius * 0.6 + lean * along * along) + Vec3::Y * (along * reach - 0.5);
                    let half = radius * 0.62 * (1.0 - along * along);
                    vec![centre + across * half, centre + spoke * half * 0.5, centre - across * half]
                };
                shape.loft(&[0.0, 0.4, 0.75, 1.0].map(section), palette.leaf * (1.1 + random() * 0.2));
            }
        }
        PropKind::Flower => {
            shape.lathe(
                root,
                top,
                &[(0.0, radius * 1.1), (0.3, radius * 0.7), (1.0, radius * 0.45)],
                5,
                palette.leaf,
            );
            let petal = [CREAM, rgb(0xf59ab5), rgb(0xffd24a)][(random().abs() * 2.99) as usize];
            let mut bloom = Shape::default();
            bloom.ball(Vec3::ZERO, vec3(0.7, 0.35, 0.7), rgb(0xe89a1c));
            for spoke in circle(7) {
                bloom.lathe(
                    spoke * 0.4,
                    spoke * 2.3 + Vec3::Y * 0.4,
                    &[(0.0, 0.1), (0.6, 0.5), (1.0, 0.08)],
                    4,
                    petal,
                );
            }
            shape.add(
                &bloom,
                Transform::from_translation(top)
                    .with_rotation(Quat::from_scaled_axis(vec3(random(), 0.0, random()) * 0.5)),
            );
            for (spoke, along) in circle(3).zip([0.3, 0.42, 0.55]) {
                shape.lathe(
                    top * along,
                    top * along + spoke * 2.0 + Vec3::Y,
                    &[(0.0, 0.05), (0.5, 0.4), (1.0, 0.0)],
                    4,
                    palette.leaf * 1.2,
                );
            }
        }
    }
    shape
}
