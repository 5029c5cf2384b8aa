//! The ant: three segments, antennae, and six legs in a tripod gait.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::hats::hat;
use super::part::{CREAM, DARK, Joint, Part, part};
use crate::window::look::Look;
use crate::window::view::shape::Shape;

const NECK: Vec3 = vec3(0.0, 0.66, -0.3);

pub fn ant(look: Look) -> Vec<Part> {
    let colour = look.colour.rgb();
    let shade = colour.lerp(DARK, 0.35);
    let mut parts = vec![
        part(Joint::Fixed, Vec3::ZERO, |thorax| {
            thorax.ball(vec3(0.0, 0.56, -0.05), vec3(0.21, 0.21, 0.32), shade);
        }),
        part(Joint::Abdomen, vec3(0.0, 0.56, 0.2), |abdomen| {
            let (from, to) = (Vec3::ZERO, vec3(0.0, 0.16, 0.95));
            abdomen.lathe(from, to, &[(0.0, 0.08), (0.15, 0.27), (0.4, 0.37), (0.5, 0.365)], 8, colour);
            abdomen.lathe(from, to, &[(0.5, 0.365), (0.62, 0.34)], 8, shade);
            abdomen.lathe(from, to, &[(0.62, 0.34), (0.84, 0.22), (1.0, 0.02)], 8, colour);
        }),
        part(Joint::Head, NECK, |shape| {
            head(shape, look);
        }),
    ];
    for side in [-1.0, 1.0] {
        parts.push(part(Joint::Antenna { side }, NECK, |shape| {
            antenna(shape, side, colour);
        }));
        for (row, reach) in [-0.55, 0.05, 0.6].into_iter().enumerate() {
            // Front and back on one side step with the middle leg of the other.
            let phase = if (row == 1) == (side > 0.0) { 0.0 } else { PI };
            parts.push(part(
                Joint::Leg { side, phase },
                vec3(side * 0.14, 0.5, reach * 0.25 - 0.05),
                |leg| {
                    let (knee, foot) = (vec3(side * 0.36, 0.22, reach * 0.5), vec3(side * 0.66, -0.5, reach));
                    leg.rod(Vec3::ZERO, knee, [0.06, 0.05], shade).rod(knee, foot, [0.05, 0.025], DARK);
                },
            ));
        }
    }
    parts.into_iter().map(|part| Part { is_of_the_ant: true, ..part }).collect()
}

fn head(shape: &mut Shape, look: Look) {
    let colour = look.colour.rgb();
    shape.add(
        &hat(look.hat, colour),
        Transform::from_xyz(0.0, 0.35, -0.17).with_rotation(Quat::from_rotation_x(0.25)),
    );
    shape.ball(vec3(0.0, 0.1, -0.24), vec3(0.3, 0.27, 0.3), colour);
    for side in [-1.0, 1.0] {
        shape.ball(vec3(side * 0.17, 0.2, -0.4), Vec3::splat(0.125), CREAM).ball(
            vec3(side * 0.19, 0.21, -0.485),
            Vec3::splat(0.065),
            DARK,
        );
        let bend = vec3(side * 0.17, -0.06, -0.6);
        shape.rod(vec3(side * 0.13, -0.03, -0.44), bend, [0.05, 0.04], DARK).rod(
            bend,
            vec3(side * 0.03, -0.07, -0.7),
            [0.04, 0.0],
            DARK,
        );
    }
}

fn antenna(shape: &mut Shape, side: f32, colour: Vec3) {
    let (elbow, tip) = (vec3(side * 0.2, 0.66, -0.22), vec3(side * 0.36, 0.76, -0.55));
    shape
        .rod(vec3(side * 0.09, 0.3, -0.26), elbow, [0.028, 0.022], DARK)
        .rod(elbow, tip, [0.022, 0.018], DARK)
        .ball(tip, Vec3::splat(0.065), colour);
}

/// The ant's head looking out of a vehicle, so that a player is the same character in every form.
pub fn driver(joint: Joint, pivot: Vec3, neck: Vec3, look: Look) -> Part {
    let mut bust = Shape::default();
    head(&mut bust, look);
    [-1.0, 1.0].into_iter().for_each(|side| antenna(&mut bust, side, look.colour.rgb()));
    let place = Transform::from_translation(neck).with_scale(Vec3::splat(1.1));
    Part { is_of_the_ant: true, ..part(joint, pivot, |shape| _ = shape.add(&bust, place)) }
}
