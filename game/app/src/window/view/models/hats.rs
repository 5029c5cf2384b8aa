//! Hats. Each has an outline of its own, so that colour is not all that tells two players apart.

use bevy::prelude::*;

use super::part::{CREAM, DARK};
use crate::colours::rgb;
use crate::window::look::Hat;
use crate::window::view::shape::{Shape, circle};

const GOLD: Vec3 = rgb(0xffc21f);

/// From the top of an ant's head up.
pub fn hat(hat: Hat, colour: Vec3) -> Shape {
    let mut shape = Shape::default();
    let mut turned = |profile: &[(f32, f32, Vec3)]| _ = shape.turned(Vec3::ZERO, profile, 10);
    match hat {
        Hat::Any | Hat::Bare => {}
        Hat::Party => {
            turned(&[
                (-0.06, 0.2, GOLD),
                (0.08, 0.155, CREAM),
                (0.22, 0.11, colour),
                (0.36, 0.06, CREAM),
                (0.52, 0.0, CREAM),
            ]);
            shape.ball(Vec3::Y * 0.53, Vec3::splat(0.075), GOLD);
        }
        Hat::Straw => {
            let straw = rgb(0xeccb7a);
            turned(&[
                (-0.01, 0.0, straw),
                (-0.03, 0.46, straw),
                (0.03, 0.21, rgb(0xd8382c)),
                (0.1, 0.2, straw),
                (0.2, 0.17, straw),
                (0.22, 0.0, straw),
            ]);
        }
        Hat::Horns => {
            let steel = rgb(0xa8b0bc);
            turned(&[(-0.1, 0.27, GOLD), (-0.03, 0.27, steel), (0.1, 0.19, steel), (0.16, 0.0, steel)]);
            for side in [-1.0, 1.0] {
                let path =
                    [vec3(0.2, 0.0, 0.0), vec3(0.4, 0.06, 0.0), vec3(0.48, 0.22, 0.0), vec3(0.45, 0.42, 0.0)];
                shape.tube(&path.map(|point| point * vec3(side, 1.0, 1.0)), Vec3::Z, [0.09, 0.01], CREAM);
            }
        }
        Hat::Daisy => {
            let heart = vec3(0.0, 0.34, 0.04);
            shape.rod(Vec3::ZERO, heart, [0.03; 2], rgb(0x4aa23f)).ball(heart, Vec3::splat(0.1), GOLD);
            for spoke in circle(8).map(|spoke| Quat::from_rotation_x(1.2) * spoke) {
                shape.lathe(
                    heart,
                    heart + spoke * 0.3,
                    &[(0.0, 0.02), (0.7, 0.075), (1.0, 0.02)],
                    4,
                    Vec3::ONE,
                );
            }
        }
        Hat::Propeller => {
            let red = rgb(0xf0483c);
            turned(&[
                (-0.07, 0.25, GOLD),
                (0.05, 0.21, red),
                (0.14, 0.03, DARK),
                (0.32, 0.02, DARK),
                (0.33, 0.0, DARK),
            ]);
            for (side, blade) in [(-1.0, red), (1.0, GOLD)] {
                shape.ball(vec3(side * 0.21, 0.32, 0.0), vec3(0.22, 0.035, 0.08), blade);
            }
        }
        Hat::Topper => {
            turned(&[
                (-0.02, 0.0, DARK),
                (-0.02, 0.32, DARK),
                (0.02, 0.18, rgb(0xd8382c)),
                (0.12, 0.18, DARK),
                (0.46, 0.21, DARK),
                (0.46, 0.0, DARK),
            ]);
        }
        Hat::Chef => {
            turned(&[(-0.05, 0.19, Vec3::ONE), (0.28, 0.19, Vec3::ONE)]);
            for spoke in circle(3) {
                shape.ball(spoke * 0.12 + Vec3::Y * 0.36, Vec3::splat(0.19), Vec3::ONE);
            }
        }
        Hat::Bow => {
            let (knot, ribbon) = (Vec3::Y * 0.1, rgb(0xff8ac8));
            for side in [-1.0, 1.0] {
                shape.lathe(
                    knot,
                    knot + vec3(side * 0.42, 0.14, 0.0),
                    &[(0.0, 0.04), (0.8, 0.19), (1.0, 0.12)],
                    7,
                    ribbon,
                );
            }
            shape.ball(knot, Vec3::splat(0.09), CREAM);
        }
    }
    shape
}
