//! The car, the tank and the aeroplane.

use bevy::prelude::*;

use super::ant::driver;
use super::part::{CREAM, DARK, Joint, Part, part};
use crate::colours::rgb;
use crate::window::look::Look;
use crate::window::view::shape::Shape;

pub const TURRET: Vec3 = vec3(0.0, 1.12, 0.0);
const STEEL: Vec3 = rgb(0x8d8781);
const GLASS: Vec3 = rgb(0xbfe6f2);
const TYRE: Vec3 = rgb(0x3a3432);

fn wheel(shape: &mut Shape, radius: f32, half_width: f32, hub: Vec3) {
    let axle = Vec3::X * half_width;
    shape.lathe(
        -axle,
        axle,
        &[(0.0, radius * 0.8), (0.2, radius), (0.8, radius), (1.0, radius * 0.8)],
        10,
        TYRE,
    );
    shape.lathe(-axle * 1.1, axle * 1.1, &[(0.0, radius * 0.5), (1.0, radius * 0.5)], 5, hub);
}

pub fn car(look: Look) -> Vec<Part> {
    let colour = look.colour.rgb();
    let mut parts = vec![part(Joint::Fixed, Vec3::ZERO, |body| {
        body.hull(
            0.0,
            &[
                [-1.45, 0.4, 0.42, 0.66],
                [-1.15, 0.6, 0.34, 0.86],
                [-0.3, 0.66, 0.32, 0.98],
                [0.85, 0.66, 0.32, 1.0],
                [1.35, 0.52, 0.44, 0.9],
            ],
            colour,
        );
        body.hull(0.0, &[[-1.46, 0.12, 0.6, 0.68], [-1.15, 0.14, 0.8, 0.88], [-0.4, 0.14, 0.9, 0.99]], CREAM);
        body.hull(0.0, &[[-0.5, 0.5, 0.92, 1.0], [-0.28, 0.5, 0.95, 1.3], [-0.24, 0.5, 0.95, 1.3]], GLASS);
        body.hull(0.0, &[[-0.22, 0.48, 0.9, 1.02], [0.7, 0.48, 0.9, 1.03]], DARK);
        body.hull(0.0, &[[1.15, 0.8, 1.27, 1.31], [1.55, 0.8, 1.33, 1.41]], CREAM);
        body.rod(vec3(-0.7, 0.46, -1.5), vec3(0.7, 0.46, -1.5), [0.1; 2], STEEL);
        for side in [-1.0, 1.0] {
            body.ball(vec3(side * 0.42, 0.78, -1.27), Vec3::splat(0.14), rgb(0xfff6b0));
            body.ball(vec3(side * 0.36, 0.74, 1.35), vec3(0.12, 0.08, 0.06), rgb(0xe2382b));
            body.rod(vec3(side * 0.4, 0.9, 1.15), vec3(side * 0.4, 1.3, 1.33), [0.04; 2], DARK);
            body.rod(vec3(side * 0.22, 0.46, 1.2), vec3(side * 0.22, 0.5, 1.55), [0.07, 0.09], STEEL);
        }
    })];
    parts.push(driver(Joint::Fixed, Vec3::ZERO, vec3(0.0, 1.18, 0.5), look));
    for (x, z) in [(-0.8, -0.9), (0.8, -0.9), (-0.8, 0.9), (0.8, 0.9)] {
        parts.push(part(Joint::Wheel { radius: 0.45, steers: z < 0.0 }, vec3(x, 0.45, z), |shape| {
            wheel(shape, 0.45, 0.19, CREAM)
        }));
    }
    parts
}

fn tank_hull(shape: &mut Shape, colour: Vec3) {
    let body =
        [[-1.55, 0.7, 0.55, 0.75], [-0.95, 0.85, 0.3, 1.15], [1.15, 0.85, 0.3, 1.15], [1.5, 0.75, 0.5, 1.0]];
    shape.hull(0.0, &body, colour.lerp(DARK, 0.3));
    let fender =
        [[-1.6, 0.34, 0.74, 0.82], [-1.2, 0.36, 0.9, 1.02], [1.3, 0.36, 0.9, 1.02], [1.6, 0.34, 0.78, 0.86]];
    for side in [-1.0, 1.0] {
        shape.hull(side, &fender, colour);
        shape.rod(vec3(side * 0.45, 1.0, 1.25), vec3(side * 0.45, 1.5, 1.45), [0.08, 0.1], STEEL);
    }
}

fn tank_turret(shape: &mut Shape, colour: Vec3) {
    shape.lathe(Vec3::ZERO, Vec3::Y * 0.62, &[(0.0, 0.7), (0.3, 0.84), (0.8, 0.7), (1.0, 0.45)], 8, colour);
    shape.lathe(Vec3::Y * 0.6, Vec3::Y * 0.7, &[(0.0, 0.42), (1.0, 0.42)], 8, CREAM);
    let (breech, muzzle) = (vec3(0.0, 0.3, -0.55), vec3(0.0, 0.62, -2.1));
    let barrel = [(0.0, 0.24), (0.25, 0.22), (0.27, 0.14), (0.85, 0.13), (0.86, 0.2), (1.0, 0.2)];
    shape.lathe(breech, muzzle, &barrel, 8, STEEL);
}

pub fn tank(look: Look) -> Vec<Part> {
    let colour = look.colour.rgb();
    let mut parts = vec![
        part(Joint::Fixed, Vec3::ZERO, |shape| tank_hull(shape, colour)),
        part(Joint::Turret, TURRET, |shape| tank_turret(shape, colour)),
        driver(Joint::Turret, TURRET, vec3(0.0, 0.8, 0.25), look),
    ];
    for side in [-1.0, 1.0] {
        parts.push(part(Joint::Track { half_length: 1.1 }, vec3(side, 0.0, 0.0), |track| {
            track.hull(
                0.0,
                &[
                    [-1.55, 0.27, 0.35, 0.7],
                    [-1.1, 0.27, 0.0, 0.86],
                    [1.1, 0.27, 0.0, 0.86],
                    [1.55, 0.27, 0.35, 0.7],
                ],
                TYRE,
            );
        }));
        for z in [-0.9, 0.0, 0.9] {
            parts.push(part(
                Joint::Wheel { radius: 0.37, steers: false },
                vec3(side * 1.2, 0.37, z),
                |shape| wheel(shape, 0.35, 0.12, STEEL),
            ));
        }
    }
    parts
}

pub fn plane(look: Look) -> Vec<Part> {
    let colour = look.colour.rgb();
    let wing = |shape: &mut Shape, half_span: f32, y: f32, z: f32, colour: Vec3| {
        shape.hull(
            0.0,
            &[
                [z - 0.45, half_span - 0.25, y, y + 0.05],
                [z - 0.2, half_span, y - 0.04, y + 0.11],
                [z + 0.45, half_span - 0.12, y, y + 0.04],
            ],
            colour,
        );
    };
    vec![
        part(Joint::Fixed, Vec3::ZERO, |body| {
            let (nose, tail) = (vec3(0.0, 0.55, -1.6), vec3(0.0, 0.7, 1.9));
            body.lathe(nose, tail, &[(0.0, 0.32), (0.04, 0.45), (0.14, 0.48)], 8, CREAM);
            body.lathe(nose, tail, &[(0.14, 0.48), (0.5, 0.44), (1.0, 0.1)], 8, colour);
            body.hull(0.0, &[[-0.15, 0.3, 0.85, 1.06], [0.62, 0.27, 0.85, 1.03]], DARK);
            wing(body, 2.0, 0.25, -0.45, CREAM);
            wing(body, 2.35, 1.4, -0.75, colour);
            body.hull(0.0, &[[1.25, 0.25, 0.68, 0.73], [1.7, 0.9, 0.67, 0.74]], CREAM);
            body.hull(0.0, &[[1.1, 0.04, 0.7, 0.85], [1.7, 0.05, 0.7, 1.5]], colour);
            for side in [-1.0, 1.0] {
                for z in [-0.2, 0.2] {
                    body.rod(
                        vec3(side * 1.5, 0.28, z - 0.45),
                        vec3(side * 1.6, 1.42, z - 0.75),
                        [0.035; 2],
                        DARK,
                    );
                }
                body.lathe(
                    vec3(side * 1.75, 1.45, -0.8),
                    vec3(side * 1.75, 1.52, -0.8),
                    &[(0.0, 0.27), (1.0, 0.27)],
                    8,
                    CREAM,
                );
                body.rod(vec3(side * 0.25, 0.25, -0.8), vec3(side * 0.55, -0.2, -0.9), [0.04; 2], DARK).ball(
                    vec3(side * 0.58, -0.22, -0.9),
                    vec3(0.09, 0.22, 0.22),
                    TYRE,
                );
            }
        }),
        driver(Joint::Fixed, Vec3::ZERO, vec3(0.0, 1.05, 0.5), look),
        part(Joint::Propeller, vec3(0.0, 0.55, -1.66), |propeller| {
            propeller.rod(Vec3::Z * 0.05, Vec3::NEG_Z * 0.3, [0.17, 0.02], STEEL).ball(
                Vec3::ZERO,
                vec3(0.95, 0.11, 0.03),
                DARK,
            );
        }),
        part(Joint::Rudder, vec3(0.0, 0.7, 1.7), |rudder| {
            rudder.hull(0.0, &[[0.0, 0.045, 0.05, 0.8], [0.4, 0.02, 0.12, 0.7]], CREAM);
        }),
        part(Joint::Elevator, vec3(0.0, 0.7, 1.7), |elevator| {
            elevator.hull(0.0, &[[0.0, 0.9, -0.03, 0.04], [0.35, 0.8, -0.01, 0.02]], colour);
        }),
    ]
}
