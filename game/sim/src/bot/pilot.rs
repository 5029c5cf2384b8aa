//! Works each form's controls for a bot.

use super::steering::{drive, error_deg, stick, turn_toward};
use super::{Brain, is_at};
use crate::math::{ratio, whole};
use crate::{Aim, Angle, Body, Command, Form, Fx, State, World, actions};

pub(super) fn steer(brain: &Brain, world: &World, state: &State, seat: usize, site: u8) -> Command {
    let body = &state.seats[seat].body;
    let centre = world.map().site(site).position;
    let rival = nearest_rival(world, state, seat, site);
    let may_attack = brain.hesitation_ticks == 0;
    let has_arrived = is_at(world, body, site, Fx::ONE);
    let chases = may_attack && body.form != Form::Tank;

    let destination = match rival {
        Some(rival) if has_arrived && chases => rival.position,
        _ if has_arrived => centre + brain.spot,
        // It cannot change form here, and gentle ground is usually downhill.
        _ if body.form == Form::Ant && brain.travel_as == Form::Plane && !body.airborne => {
            body.position - world.terrain().gradient(body.position)
        }
        _ => {
            let cells = if body.form == Form::Ant { 2 } else { 4 };
            world.routes.to_site(body.form, site).waypoint(body.position, cells).unwrap_or(centre)
        }
    };
    let offset = destination - body.position;
    match body.form {
        Form::Ant => Command {
            forward: if has_arrived && offset.is_within(Fx::ONE) { 0 } else { Command::FULL },
            fast: true,
            action: may_attack && rival.is_some_and(|rival| actions::is_in_reach(world, body, rival)),
            aim: Aim::Look { yaw: turn_toward(body, offset), pitch: Angle::ZERO },
            ..Command::default()
        },
        Form::Car => Command {
            action: may_attack && has_arrived && rival.is_some(),
            ..drive(body, offset, if is_at(world, body, site, whole(2)) { whole(9) } else { whole(20) })
        },
        Form::Tank => {
            let is_parked = has_arrived && offset.is_within(whole(3));
            let tracks = if is_parked { Command::default() } else { drive(body, offset, whole(9)) };
            let (aim, is_on_target) =
                rival.map_or((Aim::Hold, false), |rival| aim_turret(world, body, rival));
            Command { aim, action: may_attack && is_on_target, ..tracks }
        }
        Form::Plane => {
            let offset = centre - body.position;
            // A point inside the turning circle can only be reached by flying on first.
            let would_orbit = offset.is_within(whole(34)) && error_deg(body, offset).abs() > whole(60);
            let is_over = |rival: &Body| (rival.position - body.position).is_within(whole(8));
            Command {
                forward: Command::FULL / 2,
                steer: if would_orbit { 0 } else { stick(error_deg(body, offset) - body.turn_rate / 5) },
                action: rival.is_some_and(is_over),
                ..Command::default()
            }
        }
    }
}

fn nearest_rival<'a>(world: &World, state: &'a State, seat: usize, site: u8) -> Option<&'a Body> {
    let me = state.seats[seat].body.position;
    state
        .taken_seats()
        .filter(|&(index, other)| {
            index != seat && !other.body.airborne && is_at(world, &other.body, site, Fx::ONE)
        })
        .map(|(_, other)| &other.body)
        .min_by_key(|other| (other.position - me).dot(other.position - me))
}

fn aim_turret(world: &World, body: &Body, rival: &Body) -> (Aim, bool) {
    let offset = rival.position - body.position;
    let aim = Aim::Look { yaw: offset.heading(), pitch: actions::pitch_for_range(world, offset.length()) };
    let miss = actions::shell_target(world, body) - rival.position;
    (aim, miss.is_within(world.tuning().tank.blast_radius_m * ratio(3, 4)))
}
