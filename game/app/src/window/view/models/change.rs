//! A change of form, which spins the old model away and the new one in.

use std::f32::consts::{PI, TAU};

use antics_feel::Drawn;
use antics_sim::{Form, TICKS_PER_SECOND, World};
use bevy::prelude::*;

/// What a change does to one form's model, within its body. `None` if that model is not to be seen.
pub fn changing(drawn: &Drawn, form: Form, world: &World) -> Option<Transform> {
    let change_ticks = world.tuning().general.change_form_s.to_num::<f32>() * TICKS_PER_SECOND as f32;
    let left = (f32::from(drawn.body.changing_ticks) / change_ticks).min(1.0);
    let size = match form {
        _ if form == drawn.body.form => EaseFunction::BackOut.sample_clamped((0.6 - left) / 0.6),
        _ if form == drawn.body.previous_form => ((left - 0.55) / 0.45).max(0.0),
        _ => 0.0,
    };
    (size > 0.01).then(|| Transform {
        translation: Vec3::Y * (left * PI).sin() * 0.7,
        rotation: Quat::from_rotation_y(left * left * TAU),
        scale: Vec3::splat(size),
    })
}
