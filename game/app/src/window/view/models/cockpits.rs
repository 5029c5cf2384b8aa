//! Where an avatar sits in each vehicle, and what it holds.

use antics_avatar::pose::Cockpit;
use antics_sim::Form;
use bevy::prelude::*;

use super::part::{CREAM, DARK, Joint};
use super::vehicles::TURRET;
use crate::window::view::shape::{Shape, circle};

/// A cockpit, within the part of the vehicle that carries it.
pub struct Seat {
    pub joint: Joint,
    pub pivot: Vec3,
    pub cockpit: Cockpit,
}

pub fn seat(form: Form) -> Option<Seat> {
    let (joint, pivot, shoulders) = match form {
        Form::Ant => return None,
        Form::Car => (Joint::Fixed, Vec3::ZERO, vec3(0.0, 1.25, 0.32)),
        Form::Tank => (Joint::Turret, TURRET, vec3(0.0, 1.0, 0.12)),
        Form::Plane => (Joint::Fixed, Vec3::ZERO, vec3(0.0, 1.24, 0.36)),
    };
    Some(Seat { joint, pivot, cockpit: Cockpit { shoulders, is_standing: form == Form::Tank } })
}

/// Its grips are at X = ±1.
pub fn controls(form: Form) -> Option<Shape> {
    let mut shape = Shape::default();
    let column_foot = match form {
        Form::Ant => return None,
        Form::Car => {
            let rim: Vec<_> = circle(10).map(|spoke| spoke.xzy()).collect();
            for (from, to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
                shape.rod(*from, *to, [0.13; 2], DARK);
            }
            vec3(0.0, -1.2, -2.0)
        }
        Form::Tank | Form::Plane => {
            for side in [-1.0, 1.0] {
                shape.rod(vec3(side, -0.2, 0.0), vec3(side, 0.6, 0.0), [0.16; 2], DARK);
            }
            vec3(0.0, -3.0, -0.3)
        }
    };
    shape.rod(Vec3::NEG_X, Vec3::X, [0.1; 2], DARK).rod(Vec3::ZERO, column_foot, [0.14; 2], DARK);
    shape.ball(Vec3::ZERO, Vec3::splat(0.26), CREAM);
    Some(shape)
}
