//! The one routine that moves a body, with sliding, shoves and collisions.

use crate::math::{per_tick, ratio, whole};
use crate::{Angle, Body, Cue, Form, Fx, Rules, SEATS, Seat, Vec2, World};

/// Shorter than the smallest hull's radius, so that nothing is stepped over.
const LONGEST_SUBSTEP_M: Fx = ratio(1, 4);
/// Bodies farther apart in height than this pass each other.
pub(crate) const BODY_HEIGHT_M: Fx = whole(3);

/// What a moving body can see but not change.
pub(crate) struct Surroundings<'a> {
    pub world: &'a World,
    pub seats: &'a [Seat; SEATS],
    pub me: usize,
    pub rules: Rules,
    /// A factor on the body's own speed.
    pub pace: Fx,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Contact {
    pub bumped: Option<usize>,
    /// A prop or the edge was in the way.
    pub blocked: bool,
    pub slid: bool,
}

/// Takes one tick's step at a signed `speed` along the unit vector `direction`.
pub(crate) fn step(around: &Surroundings, body: &mut Body, speed: Fx, direction: Vec2) -> Contact {
    let world = around.world;
    let speed = speed * around.pace;
    let slide = slide_velocity(around, body);
    let velocity = direction * speed + slide + body.knock;
    let travel = Vec2::new(per_tick(velocity.x), per_tick(velocity.z));
    let substeps = ((travel.x.abs() + travel.z.abs()) / LONGEST_SUBSTEP_M).to_num::<i64>() + 1;
    let substep = Vec2::new(travel.x / substeps, travel.z / substeps);

    let mut contact = Contact { slid: slide != Vec2::ZERO, ..Contact::default() };
    for _ in 0..substeps {
        body.position += substep;
        collide(around, body, &mut contact);
    }
    if body.knock != Vec2::ZERO {
        body.knock = body.knock - body.knock.capped(per_tick(world.tuning().general.knock_decay_m_s2));
    }
    if !body.airborne {
        body.y = world.terrain().height(body.position);
        advance_stride(world, body, speed);
    }
    contact
}

/// Each axis slides on its own, in proportion to its steepness, once that passes the threshold.
fn slide_velocity(around: &Surroundings, body: &Body) -> Vec2 {
    if !around.rules.sliding || body.airborne {
        return Vec2::ZERO;
    }
    let world = around.world;
    let threshold = world.slide_gradient(body.form);
    let rate = world.hull(body.form).slide_m_s_per_gradient;
    let limit = world.tuning().general.slide_limit_m_s;
    let along = |gradient: Fx| match gradient.abs() > threshold {
        true => (-gradient * rate).clamp(-limit, limit),
        false => Fx::ZERO,
    };
    let gradient = world.terrain().gradient(body.position);
    Vec2::new(along(gradient.x), along(gradient.z))
}

/// Pushes the body out of whatever it overlaps, which makes it slide along the obstacle.
/// Props and the edge come last: another body may squeeze this one, but never into them.
fn collide(around: &Surroundings, body: &mut Body, contact: &mut Contact) {
    let world = around.world;
    let radius = world.hull(body.form).radius_m;
    for (index, other) in around.seats.iter().enumerate() {
        let is_level = (other.body.y - body.y).abs() < BODY_HEIGHT_M;
        if index != around.me && other.is_taken() && is_level {
            let gap = radius + world.hull(other.body.form).radius_m;
            if push_out(&mut body.position, other.body.position, gap) {
                contact.bumped = Some(index);
            }
        }
    }
    let inside = world.terrain().clamp(body.position, radius);
    contact.blocked |= inside != body.position;
    body.position = inside;
    for prop in world.map().props_near(body.position) {
        let clears = body.form == Form::Plane && body.y > world.terrain().height(prop.position) + prop.height;
        if !clears {
            contact.blocked |= push_out(&mut body.position, prop.position, radius + prop.radius);
        }
    }
}

pub(crate) fn push_out(position: &mut Vec2, centre: Vec2, gap: Fx) -> bool {
    let offset = *position - centre;
    let overlaps = offset.is_within(gap);
    if overlaps {
        // A tiny offset has too few bits to give a direction.
        let offset = if offset.is_within(ratio(1, 256)) { Vec2::ZERO } else { offset };
        *position = centre + offset.polar().1 * gap;
    }
    overlaps
}

fn advance_stride(world: &World, body: &mut Body, speed: Fx) {
    let before = body.stride;
    let strides = per_tick(speed) / world.hull(body.form).stride_m;
    body.stride += Angle(strides.to_bits() as u32);
    // One tripod of legs lands at each half of the cycle.
    if body.form == Form::Ant && (before.0 ^ body.stride.0) >= Angle::HALF.0 {
        body.cues.add(Cue::Footstep);
    }
}

/// Pitches and rolls the body to the ground under its four corners.
pub(crate) fn rest_on_ground(world: &World, body: &mut Body, length: Fx, width: Fx) {
    let facing = body.heading.direction();
    let (ahead, right) = (facing * (length / 2), facing.rightward() * (width / 2));
    let height = |offset: Vec2| world.terrain().height(body.position + offset);
    let (front_right, front_left) = (height(ahead + right), height(ahead - right));
    let (back_right, back_left) = (height(right - ahead), height(Vec2::ZERO - ahead - right));
    body.pitch = Angle::of_slope(front_left + front_right - back_left - back_right, length * 2);
    body.roll = Angle::of_slope(front_left + back_left - front_right - back_right, width * 2);
}

pub(crate) fn turn(body: &mut Body) {
    body.heading += Angle::from_degrees(per_tick(body.turn_rate));
}

pub(crate) fn fall(world: &World, body: &mut Body) {
    body.climb_rate -= per_tick(world.tuning().general.gravity_m_s2);
    body.y += per_tick(body.climb_rate);
    (body.pitch, body.roll) = (Angle::ZERO, Angle::ZERO);
    let ground = world.terrain().height(body.position);
    if body.y <= ground {
        (body.y, body.climb_rate, body.airborne) = (ground, Fx::ZERO, false);
        body.cues.add(Cue::Landing);
    }
}
