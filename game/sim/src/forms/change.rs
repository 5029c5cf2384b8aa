//! Changing form. The new form applies at once, but takes no orders until the change is done.

use crate::math::ticks;
use crate::{Angle, Body, Cue, Form, Fx, Goal, World};

pub(super) fn advance(world: &World, body: &mut Body, wanted: Option<Form>) {
    body.changing_ticks = body.changing_ticks.saturating_sub(1);
    let Some(wanted) = wanted.filter(|&form| form != body.form && body.changing_ticks == 0) else {
        return;
    };
    if body.form != Form::Ant {
        // Also the first half of going from one vehicle to another.
        begin(world, body, Form::Ant);
    } else if !body.airborne && body.tumble_ticks == 0 && world.is_gentle(body.position) {
        begin(world, body, wanted);
    }
}

pub(crate) fn begin(world: &World, body: &mut Body, form: Form) {
    if form == Form::Ant {
        // The vehicle's momentum carries the ant a little way.
        let momentum = body.heading.direction() * (body.speed / 2);
        body.knock = (body.knock + momentum).capped(world.tuning().general.knock_limit_m_s);
        body.speed = Fx::ZERO;
    }
    body.previous_form = body.form;
    body.form = form;
    body.changing_ticks = ticks(world.tuning().general.change_form_s);
    body.airborne |= form == Form::Plane;
    body.side_speed = Fx::ZERO;
    body.climb_rate = Fx::ZERO;
    body.turn_rate = Fx::ZERO;
    body.turret = body.heading;
    body.view_pitch = Angle::ZERO;
    body.goal = Goal::None;
    body.cues.add(Cue::Change);
}
