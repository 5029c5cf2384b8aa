//! The ant, in the three schemes that use keys. `click.rs` has the fourth.

use super::{click, tilt_view};
use crate::input::share;
use crate::math::{per_tick, ratio};
use crate::movement::{self, Contact, Surroundings};
use crate::{Aim, Angle, Body, Command, Fx, Goal, Scheme, TICKS_PER_SECOND, Vec2, World};

pub(super) fn control(around: &Surroundings, body: &mut Body, command: &mut Command) -> Contact {
    let contact = match body.scheme {
        Scheme::Click => click::control(around, body, command),
        _ => walk_by_keys(around, body, command),
    };
    if body.airborne {
        movement::fall(around.world, body);
    } else {
        movement::rest_on_ground(around.world, body, ratio(6, 5), Fx::ONE);
    }
    contact
}

fn walk_by_keys(around: &Surroundings, body: &mut Body, command: &Command) -> Contact {
    let tuning = around.world.tuning();
    let ant = &tuning.ant;
    let steer = share(command.steer);
    let (plain, with_alt) = if command.alt { (Fx::ZERO, steer) } else { (steer, Fx::ZERO) };
    let sidestep_keys = Fx::from_num(command.sidestep);
    let pace = if command.fast || body.scheme == Scheme::Basic { ant.run_m_s } else { ant.walk_m_s };
    body.goal = Goal::None;

    let sideways = match body.scheme {
        Scheme::Basic => {
            body.view_pitch = Angle::ZERO;
            body.turn_rate = steer * ant.turn_deg_s;
            movement::turn(body);
            Fx::ZERO
        }
        Scheme::Extended => {
            tilt_view(tuning, body, command.aim);
            body.turn_rate = plain * ant.turn_deg_s * pace / ant.walk_m_s;
            body.turn_rate = body.turn_rate.clamp(-MAX_TURN_DEG_S, MAX_TURN_DEG_S);
            movement::turn(body);
            with_alt + sidestep_keys
        }
        // Turning with Alt arrives in the look direction, so that keys and mouse never disagree.
        _ => {
            tilt_view(tuning, body, command.aim);
            let yaw = if let Aim::Look { yaw, .. } = command.aim { yaw } else { body.heading };
            face(body, yaw);
            plain + sidestep_keys
        }
    };

    // In the ant's own frame: X is to its right and Z ahead.
    let wish = Vec2::new(sideways.clamp(-Fx::ONE, Fx::ONE), share(command.forward));
    let current = Vec2::new(body.side_speed, body.speed);
    let own = current + (wish.capped(Fx::ONE) * pace - current).capped(ramp(around.world));
    (body.side_speed, body.speed) = (own.x, own.z);

    let ahead = body.heading.direction();
    let (speed, direction) = (ahead * own.z + ahead.rightward() * own.x).polar();
    match own.z < Fx::ZERO {
        true => movement::step(around, body, -speed, Vec2::ZERO - direction),
        false => movement::step(around, body, speed, direction),
    }
}

/// A mouse can turn faster; this only bounds the rate that the animation is told.
const MAX_TURN_DEG_S: Fx = ratio(2000, 1);

pub(super) fn face(body: &mut Body, heading: Angle) {
    let rate = (heading - body.heading).signed_degrees() * i64::from(TICKS_PER_SECOND);
    body.turn_rate = rate.clamp(-MAX_TURN_DEG_S, MAX_TURN_DEG_S);
    body.heading = heading;
}

/// The most that the ant's speed changes in a tick.
pub(super) fn ramp(world: &World) -> Fx {
    let ant = &world.tuning().ant;
    per_tick(ant.run_m_s / ant.ramp_s)
}
