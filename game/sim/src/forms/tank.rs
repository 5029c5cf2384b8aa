//! The tank: slow, turns on the spot, and aims a turret.

use super::{drive, tilt_view};
use crate::math::per_tick;
use crate::movement::{Contact, Surroundings};
use crate::{Aim, Angle, Body, Command, Fx};

pub(super) fn control(around: &Surroundings, body: &mut Body, command: &Command) -> Contact {
    let tuning = around.world.tuning();
    if let Aim::Look { yaw, .. } = command.aim {
        let slew = Angle::from_degrees(per_tick(tuning.tank.turret_deg_s));
        body.turret += (yaw - body.turret).within(slew);
    }
    tilt_view(tuning, body, command.aim);
    let mirrored = body.speed < Fx::ZERO;
    drive::control(around, body, command, &tuning.tank_drive, if mirrored { -Fx::ONE } else { Fx::ONE })
}
