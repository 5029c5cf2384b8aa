//! The aeroplane: always flying, between a floor and a ceiling.

use crate::input::share;
use crate::math::{approach, per_tick, ratio, ticks, whole};
use crate::movement::{self, Contact, Surroundings};
use crate::{Angle, Body, Command, Fx, World};

/// Seconds of flight at which the ground ahead is sampled.
const LOOK_AHEAD_S: [Fx; 6] = [ratio(1, 10), ratio(1, 4), ratio(1, 2), ratio(3, 4), whole(1), ratio(3, 2)];
/// How hard the plane may pull up, or push over, to stay between floor and ceiling.
const RESCUE_M_S2: Fx = whole(90);
const MAX_RESCUE_M_S: Fx = whole(80);
/// Room for a turn that a dive widens, or that starts banked the wrong way.
const EDGE_MARGIN_M: Fx = whole(10);

pub(super) fn control(around: &Surroundings, body: &mut Body, command: &Command) -> Contact {
    let world = around.world;
    let plane = &world.tuning().plane;

    let steer = turn_back(world, body).unwrap_or(share(command.steer));
    body.turn_rate = ease(body.turn_rate, steer * plane.turn_deg_s, plane.turn_ease_per_s);
    movement::turn(body);

    // Down pulls the stick.
    let wanted = ease(body.climb_rate, -share(command.forward) * plane.climb_m_s, plane.climb_ease_per_s);
    let safe = wanted.min((world.ceiling() - body.y) * 2).max(climb_to_clear_ground(world, body));
    body.climb_rate = approach(body.climb_rate, safe, per_tick(RESCUE_M_S2));

    let cruise = (plane.cruise_m_s - body.climb_rate * plane.speed_lost_per_climb).max(plane.cruise_m_s / 2);
    body.speed = match body.changing_ticks {
        0 => ease(body.speed, cruise, plane.speed_ease_per_s),
        left => body.speed + (cruise - body.speed) / i64::from(left),
    };
    body.y = (body.y + per_tick(body.climb_rate)).min(world.ceiling());
    let floor = floor(world, body);
    let contact = movement::step(around, body, body.speed, body.heading.direction());
    body.y = body.y.max(world.terrain().height(body.position) + floor);

    body.pitch = Angle::of_slope(body.climb_rate, body.speed.max(plane.cruise_m_s / 2));
    body.roll = Angle::from_degrees(body.turn_rate / plane.turn_deg_s * plane.bank_deg);
    contact
}

/// Closes a share of the gap each tick, and the last sliver outright so that it ends at rest.
fn ease(value: Fx, target: Fx, per_second: Fx) -> Fx {
    approach(value, target, per_tick((target - value).abs() * per_second).max(ratio(1, 1000)))
}

/// The clearance that must hold. It grows from nothing during take-off.
fn floor(world: &World, body: &Body) -> Fx {
    let total = ticks(world.tuning().general.change_form_s);
    world.tuning().plane.floor_m * i64::from(total.saturating_sub(body.changing_ticks)) / i64::from(total)
}

/// The least climb rate that clears the ground along the curve being flown.
fn climb_to_clear_ground(world: &World, body: &Body) -> Fx {
    // Aiming above the floor leaves room for ground that rises between two samples.
    let clearance = floor(world, body) + ratio(1, 2);
    let needed = |(index, &seconds): (usize, &Fx)| {
        let chord = body.heading + Angle::from_degrees(body.turn_rate * seconds / 2);
        let ahead = body.position + chord.direction() * (body.speed * seconds);
        let rise = world.terrain().height(ahead) + clearance - body.y;
        // A crest may lie anywhere after the sample before, so a climb must be over by then.
        rise / if rise > Fx::ZERO { LOOK_AHEAD_S[index.saturating_sub(1)] } else { seconds }
    };
    LOOK_AHEAD_S.iter().enumerate().map(needed).fold(-MAX_RESCUE_M_S, Fx::max).min(MAX_RESCUE_M_S)
}

/// Takes the stick while a full turn toward the middle of the map still fits inside its edge.
fn turn_back(world: &World, body: &Body) -> Option<Fx> {
    let plane = &world.tuning().plane;
    let radius = body.speed * 58 / plane.turn_deg_s;
    let lead = body.speed / plane.turn_ease_per_s.max(Fx::ONE);
    let facing = body.heading.direction();
    let side = if body.position.dot(facing.rightward()) <= Fx::ZERO { Fx::ONE } else { -Fx::ONE };
    let pivot = body.position + facing * lead + facing.rightward() * (side * radius);
    let is_homeward = body.position.dot(facing) * 4 < body.position.length() * -3;
    (!is_homeward && world.terrain().clamp(pivot, radius + EDGE_MARGIN_M) != pivot).then_some(side)
}
