//! The controllers. Each form is one file with a `control` function over shared helpers.

mod ant;
mod car;
pub(crate) mod change;
mod click;
mod drive;
mod plane;
mod tank;

use serde::{Deserialize, Serialize};

use crate::movement::{Contact, Surroundings};
use crate::tuning::Hull;
use crate::{Aim, Angle, Body, Command, Fx, Motion, Tuning};

/// What a player can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// Small, and climbs almost anything.
    #[default]
    Ant,
    /// Fast, and rams.
    Car,
    /// Slow, and fires shells.
    Tank,
    /// Flies, and blows others about.
    Plane,
}

impl Form {
    /// The one list behind the number keys, flags, bots and tests. The input has room for seven.
    pub const ALL: [Self; 4] = [Self::Ant, Self::Car, Self::Tank, Self::Plane];

    /// In lower case, as flags and files have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ant => "ant",
            Self::Car => "car",
            Self::Tank => "tank",
            Self::Plane => "plane",
        }
    }

    /// In m/s, on level ground.
    pub fn top_speed(self, tuning: &Tuning) -> Fx {
        match self {
            Self::Ant => tuning.ant.run_m_s,
            Self::Car => tuning.car_drive.top_m_s,
            Self::Tank => tuning.tank_drive.top_m_s,
            Self::Plane => tuning.plane.cruise_m_s,
        }
    }

    /// The numbers that every form has.
    pub fn hull(self, tuning: &Tuning) -> &Hull {
        match self {
            Self::Ant => &tuning.ant_hull,
            Self::Car => &tuning.car_hull,
            Self::Tank => &tuning.tank_hull,
            Self::Plane => &tuning.plane_hull,
        }
    }
}

/// Moves one body for one tick. A controller may press `command.action` for the player.
pub(crate) fn control(around: &Surroundings, body: &mut Body, command: &mut Command) -> Contact {
    for timer in [&mut body.tumble_ticks, &mut body.cooldown_ticks, &mut body.action_ticks] {
        *timer = timer.saturating_sub(1);
    }
    body.scheme = command.scheme.unwrap_or(body.scheme);
    change::advance(around.world, body, command.form);
    if body.is_helpless() {
        *command = Command { aim: command.aim, click: command.click, ..Command::default() };
    }
    let contact = match body.form {
        Form::Ant => ant::control(around, body, command),
        Form::Car => car::control(around, body, command),
        Form::Tank => tank::control(around, body, command),
        Form::Plane => plane::control(around, body, command),
    };
    body.motion = motion(around.world.tuning(), body, contact);
    contact
}

fn tilt_view(tuning: &Tuning, body: &mut Body, aim: Aim) {
    if let Aim::Look { pitch, .. } = aim {
        body.view_pitch = pitch.within(Angle::from_degrees(tuning.general.view_pitch_limit_deg));
    }
}

fn motion(tuning: &Tuning, body: &Body, contact: Contact) -> Motion {
    let running_from = match body.form {
        Form::Ant => (tuning.ant.walk_m_s + tuning.ant.run_m_s) / 2,
        form => form.top_speed(tuning) / 2,
    };
    let states = [
        (body.changing_ticks > 0, Motion::Changing),
        (body.airborne && body.form != Form::Plane, Motion::Fall),
        (body.tumble_ticks > 0, Motion::Tumble),
        (body.action_ticks > 0, Motion::Action),
        (contact.slid, Motion::Slide),
        (body.side_speed.abs() > body.speed.abs() * 2, Motion::Sidestep),
        (body.speed < Fx::ZERO, Motion::Back),
        (body.speed + body.side_speed.abs() / 2 > running_from, Motion::Run),
        (body.speed > Fx::ZERO, Motion::Walk),
        (body.turn_rate != Fx::ZERO, Motion::Turn),
    ];
    states.into_iter().find_map(|(holds, motion)| holds.then_some(motion)).unwrap_or(Motion::Idle)
}
