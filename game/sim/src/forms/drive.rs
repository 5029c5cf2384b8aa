//! The engine, steering and slopes that every wheeled or tracked form shares.

use crate::input::share;
use crate::math::{approach, per_tick, ratio};
use crate::movement::{self, Contact, Surroundings};
use crate::tuning::Drive;
use crate::{Angle, Body, Command, Fx, TICKS_PER_SECOND, World};

/// How far ahead the slope is felt.
const FEELER_M: Fx = ratio(1, 2);

/// `grip` scales the steering, from −1 (mirrored) to 1.
pub(super) fn control(
    around: &Surroundings,
    body: &mut Body,
    command: &Command,
    drive: &Drive,
    grip: Fx,
) -> Contact {
    update_speed(around.world, body, share(command.forward), drive);

    let limit = drive.turn_deg_s * grip.abs();
    let wanted = share(command.steer) * drive.turn_deg_s * grip;
    let ramp = per_tick(drive.turn_deg_s / drive.turn_ramp_s);
    body.turn_rate = approach(body.turn_rate, wanted, ramp).clamp(-limit, limit);
    movement::turn(body);

    let (before, ahead) = (body.position, body.heading.direction());
    let contact = movement::step(around, body, body.speed, ahead);
    if contact.blocked {
        // Lose what the obstacle absorbed, or the engine would store speed against a wall.
        let made = (body.position - before).dot(ahead) * i64::from(TICKS_PER_SECOND);
        let kept = made.clamp(body.speed.min(Fx::ZERO), body.speed.max(Fx::ZERO));
        body.speed -= (body.speed - kept) / 4;
    }
    movement::rest_on_ground(around.world, body, drive.wheelbase_m, drive.track_m);
    contact
}

fn update_speed(world: &World, body: &mut Body, throttle: Fx, drive: &Drive) {
    let terrain = world.terrain();
    let feeler = body.position + body.heading.direction() * FEELER_M;
    let gradient = (terrain.height(feeler) - terrain.height(body.position)) / FEELER_M;
    let rolls = gradient.abs() > Angle::from_degrees(drive.rolls_from_deg).gradient();
    if rolls {
        body.speed -= per_tick(gradient * drive.slope_m_s2_per_gradient);
    }

    if throttle > Fx::ZERO {
        body.speed += per_tick(drive.accel_per_s * (drive.top_m_s * throttle - body.speed));
    } else if throttle < Fx::ZERO {
        let top = drive.reverse_top_m_s * throttle;
        body.speed += per_tick(drive.reverse_accel_per_s * (top - body.speed));
    } else {
        let coast = if body.speed > Fx::ZERO { drive.coast_m_s2 } else { drive.reverse_coast_m_s2 };
        body.speed = approach(body.speed, Fx::ZERO, per_tick(coast));
        if !rolls && body.speed.abs() < drive.stopped_m_s {
            body.speed = Fx::ZERO;
        }
    }
    // Only a cliff gets near this; the engine alone never passes its top speed.
    let terminal = drive.top_m_s.max(drive.reverse_top_m_s) * 2;
    body.speed = body.speed.clamp(-terminal, terminal);
}
