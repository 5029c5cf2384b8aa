//! The car: fast, and steers only while it rolls.

use super::drive;
use crate::movement::{Contact, Surroundings};
use crate::{Body, Command, Fx};

pub(super) fn control(around: &Surroundings, body: &mut Body, command: &Command) -> Contact {
    let tuning = around.world.tuning();
    // The sign of the speed mirrors the steering in reverse.
    let grip = (body.speed / tuning.car.full_steering_m_s).clamp(-Fx::ONE, Fx::ONE);
    drive::control(around, body, command, &tuning.car_drive, grip)
}
