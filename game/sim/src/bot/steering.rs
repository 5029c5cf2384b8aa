//! Turning and driving toward a point, for the bots of any rules.

use crate::math::whole;
use crate::{Angle, Body, Command, Fx, Vec2};

/// As fast as a hand on a mouse, not instantly.
pub(crate) fn turn_toward(body: &Body, offset: Vec2) -> Angle {
    body.heading + (offset.heading() - body.heading).within(Angle::from_degrees(whole(9)))
}

pub(crate) fn drive(body: &Body, offset: Vec2, pace: Fx) -> Command {
    let error = error_deg(body, offset);
    let pace = if error.abs() > whole(35) { pace.min(whole(6)) } else { pace };
    let forward = match body.speed - pace {
        excess if excess > whole(3) => -Command::FULL,
        excess if excess > Fx::ZERO => 0,
        _ => Command::FULL,
    };
    Command { forward, steer: stick(error - body.turn_rate / 10), ..Command::default() }
}

pub(crate) fn error_deg(body: &Body, offset: Vec2) -> Fx {
    (offset.heading() - body.heading).signed_degrees()
}

/// Full lock from 21° off course.
pub(crate) fn stick(error_deg: Fx) -> i8 {
    (error_deg / 3).round().saturating_to_num::<i8>().clamp(-Command::FULL, Command::FULL)
}
