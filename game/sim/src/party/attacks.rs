//! Attacks, from the press through the wind-up to whom they reach. `hits.rs` has what they do there.

use super::hits::{self, Hit};
use super::{Arena, Attack, Signal, State, ball};
use crate::actions::{self, ACTION_POSE_TICKS};
use crate::math::{ratio, ticks, whole};
use crate::movement::BODY_HEIGHT_M;
use crate::{Body, Cue, Form, Fx, Goal, SEATS, Shell, Vec2};

/// A shove or a ram passes under an ant that is this far off the ground.
const DODGE_HEIGHT_M: Fx = ratio(4, 5);
/// A shell bursts beside a plane, once it has flown for as long as a wind-up lasts.
const FUSE_M: Fx = whole(5);
const SHELTER_M: Fx = whole(3);
/// What is left of a car's speed after its ram lands.
const SPEED_AFTER_A_RAM: Fx = ratio(1, 4);

/// What a body's controller leaves for its attack.
#[derive(Clone, Copy, Default)]
pub(super) struct Intent {
    pub action: bool,
    pub bumped: Option<usize>,
}

/// An attack in the instant of landing.
#[derive(Clone, Copy)]
pub(super) enum Blow {
    Shove { speed: Fx },
    Ram { bumped: Option<usize> },
    Blast { at: Vec2, y: Fx },
    Gust,
}

/// Every blow is aimed before any lands, so two who strike together both hit.
pub(super) fn advance(arena: &Arena, state: &mut State, intents: &[Intent; SEATS]) {
    let mut blows = [[None; 2]; SEATS];
    for seat in state.seats() {
        blows[seat] = [wind_up(arena, state, seat, intents[seat]), fly_shell(arena, state, seat)];
    }
    if blows.as_flattened().iter().all(Option::is_none) {
        return;
    }
    let aimed_in = *state;
    for seat in state.turn_order() {
        for blow in blows[seat].into_iter().flatten() {
            strike(arena, &aimed_in, state, seat, blow);
        }
    }
}

fn wind_up(arena: &Arena, state: &mut State, seat: usize, intent: Intent) -> Option<Blow> {
    let (tuning, held) = (arena.tuning(), &mut state.base.seats[seat]);
    let (body, player) = (&mut held.body, &mut state.players[seat]);
    if body.is_helpless() {
        player.attack = Attack::None;
        return None;
    }
    let full_charge = ticks(tuning.ant.charge_s);
    let is_reloading = body.cooldown_ticks > 0 || body.form == Form::Tank && held.shell.is_some();
    let committed =
        |charge_ticks| Attack::WindingUp { ticks_left: ticks(tuning.hits.wind_up_s), charge_ticks };
    let before = player.attack;
    let mut blow = None;
    player.attack = match before {
        Attack::None if !intent.action || is_reloading => Attack::None,
        Attack::None if body.form == Form::Ant => Attack::Charging { ticks: 0 },
        Attack::None => committed(0),
        // A full charge can be held for as long again, and then goes off by itself.
        Attack::Charging { ticks } if intent.action && ticks < full_charge * 2 => {
            Attack::Charging { ticks: ticks + 1 }
        }
        Attack::Charging { ticks } => committed(ticks.min(full_charge)),
        Attack::WindingUp { ticks_left: left @ 2.., charge_ticks } => {
            Attack::WindingUp { ticks_left: left - 1, charge_ticks }
        }
        Attack::WindingUp { charge_ticks, .. } => {
            body.cooldown_ticks = ticks(tuning.hull(body.form).action_cooldown_s);
            body.action_ticks = ACTION_POSE_TICKS;
            body.cues.add(Cue::Action);
            match body.form {
                Form::Ant => blow = Some(Blow::Shove { speed: shove_speed(arena, charge_ticks) }),
                Form::Car => body.speed = body.speed.max(Fx::ZERO) + tuning.car.surge_m_s,
                Form::Tank => held.shell = Some(actions::fire(arena.world(), body)),
                Form::Plane => blow = Some(Blow::Gust),
            }
            if body.form == Form::Car {
                Attack::Ramming { ticks_left: ticks(tuning.car.ram_s) }
            } else {
                Attack::None
            }
        }
        Attack::Ramming { ticks_left: left @ 1.. } => {
            blow = Some(Blow::Ram { bumped: intent.bumped });
            Attack::Ramming { ticks_left: left - 1 }
        }
        Attack::Ramming { .. } => {
            body.speed = (body.speed - tuning.car.surge_m_s).max(Fx::ZERO);
            Attack::None
        }
    };
    if matches!(player.attack, Attack::WindingUp { .. }) && !matches!(before, Attack::WindingUp { .. }) {
        player.signals.add(Signal::WindUp);
        if body.form == Form::Ant {
            body.goal = Goal::None;
            body.knock = (body.knock + body.heading.direction() * tuning.ant.lunge_m_s).capped(whole(60));
        }
    }
    blow
}

fn shove_speed(arena: &Arena, charge_ticks: u16) -> Fx {
    let (ant, full) = (&arena.tuning().ant, ticks(arena.tuning().ant.charge_s));
    let charge = Fx::from_num(charge_ticks.min(full)) / i64::from(full);
    ant.shove_m_s * (Fx::ONE + (ant.charged_share - Fx::ONE) * charge)
}

fn fly_shell(arena: &Arena, state: &mut State, seat: usize) -> Option<Blow> {
    let mut shell: Shell = state.base.seats[seat].shell.take().filter(|shell| !shell.has_burst)?;
    shell.fly(arena.world());
    let (at, y) = shell.position();
    let is_armed = shell.age_ticks > ticks(arena.tuning().hits.wind_up_s);
    let is_near = |plane: &Body| plane.form == Form::Plane && distance_to(plane, at, y) < FUSE_M;
    let meets_a_plane = is_armed && state.opponents(seat).any(|other| is_near(state.body(other)));
    shell.has_burst |= meets_a_plane;
    state.base.seats[seat].shell = Some(shell);
    if !shell.has_burst {
        return None;
    }
    state.base.seats[seat].body.cues.add(Cue::Blast);
    Some(Blow::Blast { at, y: y.max(arena.world().terrain().height(at)) })
}

fn strike(arena: &Arena, aimed_in: &State, state: &mut State, seat: usize, blow: Blow) {
    let is_peppered = aimed_in.players[seat].pepper_ticks > 0;
    let share = if is_peppered { arena.tuning().pickups.pepper_share } else { Fx::ONE };
    let mut has_landed = ball::strike(arena, state, seat, blow, share);
    let victims = || {
        let reached = |victim| Some((victim, reach(arena, aimed_in, seat, blow, victim)?));
        aimed_in.opponents(seat).filter_map(reached)
    };
    let (form, share) = match blow {
        // A crowd cushions a blast, or a tank would win every full ring and lose every empty one.
        Blow::Blast { .. } => (Form::Tank, share * 2 / (victims().count() as i64 + 1)),
        _ => (aimed_in.body(seat).form, share),
    };
    for (victim, (origin, speed)) in victims() {
        let direction = (aimed_in.body(victim).position - origin).unit();
        hits::land(arena, state, victim, Hit { by: seat, form, direction, speed: speed * share });
        has_landed = true;
    }
    if has_landed {
        state.players[seat].pepper_ticks = 0;
        if let Blow::Ram { .. } = blow {
            state.players[seat].attack = Attack::None;
            state.base.seats[seat].body.speed *= SPEED_AFTER_A_RAM;
        }
    }
}

/// Where a blow comes from and how fast, if it reaches the victim.
fn reach(arena: &Arena, state: &State, seat: usize, blow: Blow, victim: usize) -> Option<(Vec2, Fx)> {
    let (world, tuning) = (arena.world(), arena.tuning());
    let (attacker, body) = (state.body(seat), state.body(victim));
    let offset = body.position - attacker.position;
    let clearance = |body: &Body| body.y - world.terrain().height(body.position);
    let is_out_of_reach = body.form == Form::Plane || clearance(body) - clearance(attacker) > DODGE_HEIGHT_M;
    match blow {
        Blow::Shove { speed } => {
            let leverage = if body.form == Form::Tank { tuning.ant.against_tanks } else { Fx::ONE };
            let lands = !is_out_of_reach && actions::is_in_reach(world, attacker, body);
            lands.then(|| (attacker.position, speed * leverage))
        }
        Blow::Ram { bumped } => {
            let touching =
                world.hull(Form::Car).radius_m + world.hull(body.form).radius_m + tuning.car.ram_reach_m;
            let is_level = (body.y - attacker.y).abs() < BODY_HEIGHT_M;
            if is_out_of_reach || !(bumped == Some(victim) || is_level && offset.is_within(touching)) {
                return None;
            }
            let ahead = attacker.heading.direction();
            let is_closing = ahead.dot(offset.unit()) * attacker.speed > world.tuning().car.ram_from_m_s;
            // From behind the car, so that even a glancing ram throws forward.
            let origin = attacker.position - ahead * whole(3);
            is_closing.then(|| (origin, attacker.speed.min(whole(60)) * tuning.car.ram_share))
        }
        Blow::Blast { at, y } => {
            let radius = if body.form == Form::Plane { FUSE_M } else { tuning.tank.blast_radius_m };
            let distance = distance_to(body, at, y);
            // An ant that is near enough to shove the tank is under its gun.
            let is_sheltered = body.form == Form::Ant && offset.is_within(SHELTER_M);
            (distance < radius && !is_sheltered)
                .then(|| (at, tuning.tank.blast_m_s * (Fx::ONE - distance / radius / 2)))
        }
        Blow::Gust => {
            let is_below =
                (Fx::ZERO..world.tuning().plane.downdraft_depth_m).contains(&(attacker.y - body.y));
            let lands =
                body.form == Form::Ant && is_below && offset.is_within(tuning.plane.downdraft_radius_m);
            lands.then_some((attacker.position, tuning.plane.downdraft_m_s))
        }
    }
}

fn distance_to(body: &Body, point: Vec2, y: Fx) -> Fx {
    Vec2::new(body.position.distance(point), body.y - y).length()
}
