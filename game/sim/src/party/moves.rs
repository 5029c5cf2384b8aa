//! One body's movement: the controllers of rules 1, with jumps, boosts and flights beside them.

use super::attacks::Intent;
use super::{Arena, Attack, Flight, Player, Signal, State, pickups};
use crate::math::{per_tick, ratio, ticks, whole};
use crate::movement::{self, Surroundings};
use crate::{Aim, Angle, Body, Command, Form, Fx, Input, Motion, TICKS_PER_SECOND, forms};

const CHARGING_PACE: Fx = ratio(3, 4);
/// However boosts, sugar and a tailwind add up.
const TOP_PACE: Fx = ratio(9, 5);
/// A car leaves the ground when that falls away from it this much faster than it can drop.
const CREST_M_S: Fx = ratio(5, 2);
const CREST_FROM_M_S: Fx = whole(12);
/// A cliff's foot would otherwise throw it sky high.
const STEEPEST_TAKE_OFF_M_S: Fx = whole(9);

pub(super) fn advance(arena: &Arena, state: &mut State, seat: usize, input: Input) -> Intent {
    let (world, mut body, mut player) = (arena.world(), *state.body(seat), state.players[seat]);
    let before = body;
    let mut command = Command::from(input);
    if player.settling_ticks > 0 {
        command = Command { form: None, aim: Aim::Hold, ..command };
    }
    let is_committed = matches!(player.attack, Attack::WindingUp { .. } | Attack::Ramming { .. });
    let is_thrown = body.airborne && is_wheeled(body.form);
    if state.round.holds_everyone() {
        let aim = if state.round.lets_them_look() { command.aim } else { Aim::Hold };
        command = Command { aim, scheme: command.scheme, ..Command::default() };
    } else if is_committed && matches!(body.form, Form::Ant | Form::Car) {
        // Its victim's machine can then tell exactly where it will land.
        command = Command::default();
    } else if is_thrown {
        command = Command { aim: command.aim, form: command.form, ..Command::default() };
    } else if input.is_special() {
        use_special(arena, &mut body, &mut player);
    }

    let pace = pace(arena, state, seat, &player);
    let around = Surroundings { world, seats: &state.base.seats, me: seat, rules: state.base.rules, pace };
    let contact = forms::control(&around, &mut body, &mut command);
    if is_wheeled(body.form) && body.form == before.form {
        if is_thrown {
            fly_on_wheels(arena, &mut body, &before);
        } else if body.form == Form::Car && leaves_a_crest(arena, &mut body, &before) {
            player.flight = Some(Flight::Jump);
        }
    }
    if !body.airborne || body.form == Form::Plane {
        player.flight = None;
    }
    player.velocity = ((body.position - before.position) * Fx::from_num(TICKS_PER_SECOND)).capped(whole(200));
    state.base.seats[seat].body = body;
    state.players[seat] = player;
    Intent { action: command.action, bumped: contact.bumped }
}

fn is_wheeled(form: Form) -> bool {
    matches!(form, Form::Car | Form::Tank)
}

fn use_special(arena: &Arena, body: &mut Body, player: &mut Player) {
    if player.special_ticks > 0 || body.is_helpless() {
        return;
    }
    let tuning = arena.tuning();
    match body.form {
        // Hopping would climb what nothing else can.
        Form::Ant if body.airborne || is_on_a_slide(arena, body) => {}
        Form::Ant => {
            body.airborne = true;
            body.climb_rate = tuning.ant.jump_m_s;
            player.flight = Some(Flight::Jump);
            player.special_ticks = ticks(tuning.ant.jump_every_s);
            player.signals.add(Signal::Jump);
        }
        Form::Car | Form::Plane => {
            player.boost_ticks = ticks(tuning.boost.lasts_s);
            player.special_ticks = ticks(tuning.boost.every_s);
            player.signals.add(Signal::Boost);
        }
        Form::Tank => {}
    }
}

fn is_on_a_slide(arena: &Arena, body: &Body) -> bool {
    // A slope that an ant can still run up is no reason to refuse a jump.
    let limit = arena.world().slide_gradient(Form::Ant) * ratio(3, 2);
    !arena.world().terrain().gradient(body.position).is_within(limit)
}

fn pace(arena: &Arena, state: &State, seat: usize, player: &Player) -> Fx {
    let (tuning, body) = (arena.tuning(), state.body(seat));
    let factors = [
        (player.boost_ticks > 0 && matches!(body.form, Form::Car | Form::Plane), tuning.boost.pace),
        (player.sugar_ticks > 0 && body.form != Form::Plane, tuning.pickups.sugar_pace),
        (matches!(player.attack, Attack::Charging { .. }), CHARGING_PACE),
        (pickups::is_in_sap(arena, state, seat), tuning.pickups.sap_pace),
    ];
    let applied = factors.into_iter().filter_map(|(applies, factor)| applies.then_some(factor));
    (applied.product::<Fx>() * state.objective.rules().pace(arena, state, seat)).min(TOP_PACE)
}

fn fly_on_wheels(arena: &Arena, body: &mut Body, before: &Body) {
    // Neither slope nor friction reaches a wheel in the air.
    if body.speed.abs() > before.speed.abs() / 2 {
        body.speed = before.speed;
    }
    movement::fall(arena.world(), body);
    if body.airborne {
        body.pitch = Angle::of_slope(body.climb_rate / 2, body.speed.abs().max(CREST_FROM_M_S));
    }
}

/// On the ground, a car's `climb_rate` is what it would have if it had been falling since it last rose.
fn leaves_a_crest(arena: &Arena, body: &mut Body, before: &Body) -> bool {
    let actual = ((body.y - before.y) * i64::from(TICKS_PER_SECOND)).clamp(-whole(60), STEEPEST_TAKE_OFF_M_S);
    let falling = before.climb_rate - per_tick(arena.world().tuning().general.gravity_m_s2);
    let takes_off = falling - actual > CREST_M_S && body.speed > CREST_FROM_M_S;
    body.climb_rate = falling.max(actual);
    if takes_off {
        body.airborne = true;
        body.y = body.y.max(before.y + per_tick(falling));
        body.motion = Motion::Fall;
    }
    takes_off
}
