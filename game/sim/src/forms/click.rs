//! The ant's click scheme: walk to a point, or pursue an opponent and shove them.

use super::ant::{face, ramp};
use crate::math::{approach, ratio, ticks};
use crate::movement::{self, Contact, Surroundings};
use crate::{Aim, Angle, Body, Command, Fx, Goal, TICKS_PER_SECOND, Vec2, actions};

const ARRIVED_M: Fx = ratio(1, 1000);
const PROGRESS_M: Fx = ratio(1, 20);

pub(super) fn control(around: &Surroundings, body: &mut Body, command: &mut Command) -> Contact {
    take_click(around, body, command);
    (body.side_speed, body.turn_rate, body.view_pitch) = (Fx::ZERO, Fx::ZERO, Angle::ZERO);
    let Some(target) = target(around, body).filter(|_| !body.is_helpless()) else {
        body.speed = Fx::ZERO;
        return movement::step(around, body, Fx::ZERO, Vec2::ZERO);
    };

    let world = around.world;
    let (distance, direction) = (target - body.position).polar();
    if distance > ARRIVED_M {
        face(body, direction.heading());
    }
    let arriving = distance * i64::from(TICKS_PER_SECOND);
    body.speed = approach(body.speed, world.tuning().ant.run_m_s, ramp(world)).min(arriving);
    let contact = movement::step(around, body, body.speed, direction);

    let left = (target - body.position).length();
    if let Goal::Seat(seat) = body.goal {
        let in_reach = actions::is_in_reach(world, body, &around.seats[usize::from(seat)].body);
        if in_reach && body.cooldown_ticks == 0 {
            command.action = true;
            body.goal = Goal::None;
        }
    } else if left < ARRIVED_M {
        body.position = target;
        body.y = if body.airborne { body.y } else { world.terrain().height(target) };
        body.goal = Goal::None;
    }
    give_up_when_stuck(around, body, left);
    contact
}

fn take_click(around: &Surroundings, body: &mut Body, command: &Command) {
    if command.click == 0 || command.click == body.last_click {
        return;
    }
    let world = around.world;
    body.goal = match command.aim {
        Aim::Point(point) => Goal::Point(world.terrain().clamp(point, world.hull(body.form).radius_m)),
        Aim::Seat(seat) if usize::from(seat) != around.me => Goal::Seat(seat),
        _ => return,
    };
    body.last_click = command.click;
    body.ticks_without_progress = 0;
    body.nearest_to_goal = target(around, body).map_or(Fx::ZERO, |to| (to - body.position).length());
}

fn target(around: &Surroundings, body: &Body) -> Option<Vec2> {
    match body.goal {
        Goal::None => None,
        Goal::Point(point) => Some(point),
        Goal::Seat(seat) => {
            let seat = &around.seats[usize::from(seat)];
            seat.is_taken().then_some(seat.body.position)
        }
    }
}

fn give_up_when_stuck(around: &Surroundings, body: &mut Body, distance: Fx) {
    if distance < body.nearest_to_goal - PROGRESS_M {
        body.nearest_to_goal = distance;
        body.ticks_without_progress = 0;
    } else {
        body.ticks_without_progress = body.ticks_without_progress.saturating_add(1);
        if body.ticks_without_progress >= ticks(around.world.tuning().ant.give_up_s) {
            body.goal = Goal::None;
        }
    }
}
