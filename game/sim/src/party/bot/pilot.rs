//! Works each form's controls for a bot.

use super::{Bot, Errand, Target};
use crate::bot::steering::{drive, error_deg, stick, turn_toward};
use crate::math::{ratio, ticks, whole};
use crate::party::{Arena, Attack, State};
use crate::{Aim, Angle, Body, Command, Form, Fx, actions};

/// Returns the command, and whether to jump or boost.
pub(super) fn steer(
    bot: &mut Bot,
    arena: &Arena,
    state: &State,
    seat: usize,
    errand: &Errand,
) -> (Command, bool) {
    let (body, attack) = (state.body(seat), state.players[seat].attack);
    if matches!(attack, Attack::WindingUp { .. }) {
        let pause = bot.skill().hesitation_ticks;
        bot.hesitation_ticks = pause + bot.rng.below(pause.into()) as u16;
    }
    let is_armed = bot.is_keen() && body.cooldown_ticks == 0;
    let target = errand.target.filter(|_| !bot.is_peaceful);
    let may_boost = errand.is_a_long_way && bot.skill().boosts;
    let (mut command, is_special) = match body.form {
        Form::Ant => {
            (walk(bot, arena, body, attack, errand, target.filter(|_| is_armed)), dodges(bot, state, seat))
        }
        Form::Car => (ram(bot, arena, body, errand, target.filter(|_| is_armed)), may_boost),
        Form::Tank => (shell(bot, arena, body, errand, target, is_armed), false),
        Form::Plane => {
            let is_on_course = error_deg(body, errand.to - body.position).abs() < whole(15);
            (fly(bot, arena, body, errand, target.filter(|_| is_armed)), may_boost && is_on_course)
        }
    };
    if bot.journey.backing_out_ticks > 0 && body.form != Form::Plane {
        let steer =
            if body.form == Form::Ant { Command::FULL } else { -command.steer.signum() * Command::FULL };
        command =
            Command { forward: if body.form == Form::Ant { 0 } else { -Command::FULL }, steer, ..command };
    }
    (command, is_special)
}

fn walk(
    bot: &Bot,
    arena: &Arena,
    body: &Body,
    attack: Attack,
    errand: &Errand,
    target: Option<Target>,
) -> Command {
    let tuning = arena.tuning();
    let offset = errand.to - body.position;
    let mut facing = offset;
    let mut action = false;
    if let Some(target) = target {
        let to_target = bot.foresee(&target, tuning.hits.wind_up_s) - body.position;
        let touching = arena.world().hull(Form::Ant).radius_m + target.radius;
        let reach = touching + arena.world().tuning().ant.shove_reach_m + ratio(2, 5);
        let is_facing = error_deg(body, to_target).abs() < whole(30);
        let has_a_shot = to_target.is_within(reach) && is_facing && !bot.would_waste(&target);
        let charges = bot.skill().charges && !target.is_in_passing && to_target.is_within(reach + whole(3));
        if !target.is_in_passing && to_target.is_within(reach + Fx::ONE) {
            facing = to_target;
        }
        // It is letting go that shoves.
        action = if matches!(attack, Attack::Charging { .. }) {
            charges && !has_a_shot
        } else {
            charges || has_a_shot
        };
    }
    let error = if errand.target.is_some() { bot.aim_error } else { Angle::ZERO };
    let wanted = (facing.heading() + error).direction();
    Command {
        forward: if offset.is_within(ratio(3, 4)) { 0 } else { Command::FULL },
        fast: true,
        action,
        aim: Aim::Look { yaw: turn_toward(body, wanted), pitch: Angle::ZERO },
        ..Command::default()
    }
}

/// It jumps a shove or a ram that it has had time to see coming.
fn dodges(bot: &Bot, state: &State, seat: usize) -> bool {
    let is_a_threat = |other: usize| {
        let rival = state.body(other);
        let offset = state.body(seat).position - rival.position;
        let range = match (rival.form, state.players[other].attack) {
            (Form::Ant, Attack::WindingUp { ticks_left: 6..=7, .. }) => whole(4),
            (Form::Car, Attack::WindingUp { ticks_left: ..=3, .. } | Attack::Ramming { .. }) => whole(8),
            _ => return false,
        };
        offset.is_within(range) && error_deg(rival, offset).abs() < whole(45)
    };
    bot.is_wary && state.opponents(seat).any(is_a_threat)
}

fn ram(bot: &Bot, arena: &Arena, body: &Body, errand: &Errand, target: Option<Target>) -> Command {
    let tuning = arena.tuning();
    let has_a_shot = |target: Target| {
        let offset = bot.foresee(&target, tuning.hits.wind_up_s * ratio(3, 2)) - body.position;
        let speed = body.speed.max(Fx::ZERO);
        let range =
            speed * tuning.hits.wind_up_s + (speed + tuning.car.surge_m_s) * tuning.car.ram_s + target.radius;
        let ahead = (body.heading + bot.aim_error).direction();
        let width = target.radius + tuning.car.ram_reach_m + ratio(3, 5);
        let is_in_line = offset.dot(ahead) > Fx::ZERO && offset.dot(ahead.rightward()).abs() < width;
        is_in_line && offset.is_within(range) && !target.is_safe
    };
    let offset = errand.to - body.position;
    let is_settling = errand.target.is_none() && errand.pace < whole(10) && offset.is_within(whole(4));
    // What is inside its turning circle is reached by backing round.
    let is_awkward =
        offset.is_within(whole(7)) && error_deg(body, offset).abs() > whole(75) && errand.pace < whole(15);
    let wheels = if is_settling {
        drive(body, offset, Fx::ZERO)
    } else if is_awkward {
        let steer = if body.speed < Fx::ZERO {
            -stick(error_deg(body, offset))
        } else {
            stick(error_deg(body, offset))
        };
        Command { forward: -Command::FULL, steer, ..Command::default() }
    } else {
        drive(body, offset, errand.pace)
    };
    Command { action: target.is_some_and(has_a_shot), ..wheels }
}

fn shell(
    bot: &Bot,
    arena: &Arena,
    body: &Body,
    errand: &Errand,
    target: Option<Target>,
    is_armed: bool,
) -> Command {
    let (world, offset) = (arena.world(), errand.to - body.position);
    let tracks =
        if offset.is_within(ratio(5, 2)) { Command::default() } else { drive(body, offset, whole(9)) };
    let Some(target) = target else { return tracks };
    // Nobody keeps to one course for the whole of a long flight.
    let flight_s = body.position.distance(target.position) / world.tuning().tank.shell_m_s;
    let spot = bot.foresee(&target, flight_s.clamp(ratio(1, 5), ratio(2, 5)));
    let to_spot = spot - body.position;
    let aim = Aim::Look {
        yaw: to_spot.heading() + bot.aim_error,
        pitch: actions::pitch_for_range(world, to_spot.length()),
    };
    let miss = actions::shell_target(world, body) - spot;
    let tolerance = arena.tuning().tank.blast_radius_m * (Fx::ONE - bot.skill().judgement / 3);
    Command { aim, action: is_armed && !bot.would_waste(&target) && miss.is_within(tolerance), ..tracks }
}

fn fly(bot: &Bot, arena: &Arena, body: &Body, errand: &Errand, target: Option<Target>) -> Command {
    let offset = errand.to - body.position;
    // A point inside the turning circle can only be reached by flying on first.
    let radius = body.speed.abs() * 58 / arena.world().tuning().plane.turn_deg_s;
    let inward = body.heading.direction().rightward()
        * if error_deg(body, offset) < Fx::ZERO { -radius } else { radius };
    let would_orbit = (offset - inward).is_within((radius - whole(5)).clamp(Fx::ZERO, whole(200)));
    let wind_up = Fx::from_num(ticks(arena.tuning().hits.wind_up_s)) / 60;
    let over = body.position + body.heading.direction() * (body.speed * wind_up);
    let is_below = |target: Target| {
        (bot.foresee(&target, wind_up) - over)
            .is_within(arena.tuning().plane.downdraft_radius_m * ratio(3, 4))
    };
    Command {
        forward: Command::FULL,
        steer: if would_orbit { 0 } else { stick(error_deg(body, offset) - body.turn_rate / 5) },
        action: target.is_some_and(is_below),
        ..Command::default()
    }
}
