//! The giant pea. It rolls and bounces on the terrain, and never blocks a body, so a wrong guess
//! about it moves nobody.

use serde::{Deserialize, Serialize};

use super::attacks::Blow;
use super::{Arena, Signal, State};
use crate::math::{per_tick, ratio, whole};
use crate::movement::push_out;
use crate::{Form, Fx, Vec2};

const TOP_M_S: Fx = whole(40);
const GRAVITY_SHARE: Fx = ratio(3, 4);
/// A pea is a little sticky. At full strength, every slope would gather it in the same hollow.
const SLOPE_SHARE: Fx = ratio(2, 5);
const ROLLING_M_S2: Fx = whole(1);
/// A softer landing does not bounce.
const BOUNCES_FROM_M_S: Fx = whole(3);
const BODY_TOP_M: Fx = ratio(3, 2);

/// The ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ball {
    /// Of its centre.
    pub position: Vec2,
    /// The height of its underside.
    pub y: Fx,
    /// In m/s.
    pub velocity: Vec2,
    /// Upward, in m/s.
    pub climb_rate: Fx,
    /// The seat.
    pub last_touch: Option<u8>,
    /// How often it has been dropped in. A change means that it has not travelled here.
    pub drops: u8,
}

impl Ball {
    /// Falling from above a point.
    pub(super) fn drop_in(arena: &Arena, state: &mut State, position: Vec2) {
        state.ball = Some(Self {
            position,
            y: arena.world().terrain().height(position) + whole(7),
            velocity: Vec2::ZERO,
            climb_rate: Fx::ZERO,
            last_touch: None,
            drops: state.ball.map_or(0, |ball| ball.drops.wrapping_add(1)),
        });
    }

    /// Off an upright surface that faces along the unit vector `normal`.
    pub(super) fn rebound(&mut self, normal: Vec2, bounce: Fx) {
        let closing = self.velocity.dot(normal).min(Fx::ZERO);
        self.velocity = self.velocity - normal * (closing * (Fx::ONE + bounce));
    }
}

pub(super) fn advance(arena: &Arena, state: &mut State) {
    let Some(mut ball) = state.ball else { return };
    for seat in state.turn_order() {
        touch(arena, state, seat, &mut ball);
    }
    ball.velocity = ball.velocity.capped(TOP_M_S);
    ball.climb_rate -= per_tick(arena.world().tuning().general.gravity_m_s2 * GRAVITY_SHARE);
    ball.climb_rate = ball.climb_rate.clamp(-TOP_M_S, TOP_M_S);
    ball.position += Vec2::new(per_tick(ball.velocity.x), per_tick(ball.velocity.z));
    ball.y += per_tick(ball.climb_rate);
    meet_obstacles(arena, &mut ball);
    meet_the_ground(arena, &mut ball);
    state.ball = Some(ball);
}

fn touch(arena: &Arena, state: &State, seat: usize, ball: &mut Ball) {
    let (body, radius) = (state.body(seat), arena.tuning().ball.radius_m);
    let is_level = ball.y < body.y + BODY_TOP_M && body.y < ball.y + radius * 2;
    let gap = radius + arena.world().hull(body.form).radius_m;
    if !is_level || !push_out(&mut ball.position, body.position, gap) {
        return;
    }
    // An ant dribbles, a car sends it flying, and a tank stops it dead.
    let bounce = match body.form {
        Form::Ant => ratio(1, 4),
        Form::Car | Form::Plane => ratio(3, 5),
        Form::Tank => Fx::ZERO,
    };
    let (normal, own) = ((ball.position - body.position).unit(), state.players[seat].velocity);
    ball.velocity = ball.velocity - own;
    ball.rebound(normal, bounce);
    ball.velocity = (ball.velocity + own).capped(TOP_M_S);
    ball.last_touch = Some(seat as u8);
}

fn meet_obstacles(arena: &Arena, ball: &mut Ball) {
    let (world, tuning) = (arena.world(), &arena.tuning().ball);
    for prop in world.map().props_near(ball.position) {
        let is_below_its_top = ball.y < world.terrain().height(prop.position) + prop.height;
        if is_below_its_top && push_out(&mut ball.position, prop.position, prop.radius + tuning.radius_m) {
            ball.rebound((ball.position - prop.position).unit(), tuning.bounce);
        }
    }
    let inside = world.terrain().clamp(ball.position, tuning.radius_m);
    if inside != ball.position {
        ball.rebound((inside - ball.position).unit(), tuning.bounce);
        ball.position = inside;
    }
}

fn meet_the_ground(arena: &Arena, ball: &mut Ball) {
    let (terrain, tuning) = (arena.world().terrain(), &arena.tuning().ball);
    let ground = terrain.height(ball.position);
    if ball.y > ground {
        return;
    }
    ball.y = ground;
    let gradient = terrain.gradient(ball.position).capped(whole(4));
    // A cliff is a wall, sticky or not.
    let slope = if gradient.is_within(Fx::ONE) { gradient * SLOPE_SHARE } else { gradient };
    // The surface's normal is (−slope, 1), and this is the speed into it over the normal's square.
    let closing = ((ball.velocity.dot(slope) - ball.climb_rate) / (Fx::ONE + slope.dot(slope))).max(Fx::ZERO);
    let impulse = if closing > BOUNCES_FROM_M_S { closing * (Fx::ONE + tuning.bounce) } else { closing };
    ball.velocity = ball.velocity - slope * impulse;
    ball.climb_rate += impulse;
    let friction = per_tick(ROLLING_M_S2 + ball.velocity.length() * tuning.drag_per_s);
    ball.velocity = ball.velocity - ball.velocity.capped(friction);
}

/// Returns whether the blow reached the ball.
pub(super) fn strike(arena: &Arena, state: &mut State, seat: usize, blow: Blow, share: Fx) -> bool {
    let Some(mut ball) = state.ball else { return false };
    let (world, tuning, body) = (arena.world(), arena.tuning(), state.body(seat));
    let (offset, ahead) = (ball.position - body.position, body.heading.direction());
    let touching = world.hull(body.form).radius_m + tuning.ball.radius_m;
    let is_ahead = offset.dot(ahead) > offset.length() / 3 && (ball.y - body.y).abs() < whole(3);
    // Each blow has its direction, its speed, and the share of that which lifts the ball.
    let (direction, speed, lift) = match blow {
        Blow::Shove { speed }
            if is_ahead && offset.is_within(touching + world.tuning().ant.shove_reach_m) =>
        {
            (offset.unit() + ahead, speed, ratio(3, 10))
        }
        Blow::Ram { .. } if is_ahead && offset.is_within(touching + Fx::ONE) => {
            (offset.unit() + ahead, body.speed.abs().min(TOP_M_S) * tuning.car.ram_share, ratio(1, 10))
        }
        Blow::Blast { at, .. }
            if (ball.position - at).is_within(tuning.tank.blast_radius_m + tuning.ball.radius_m) =>
        {
            (
                (ball.position - at).unit() + offset.unit() * whole(2),
                tuning.tank.blast_m_s * ratio(3, 5),
                Fx::ONE,
            )
        }
        Blow::Gust if offset.is_within(tuning.plane.downdraft_radius_m) && body.y > ball.y => {
            (ahead, tuning.plane.downdraft_m_s, Fx::ZERO)
        }
        _ => return false,
    };
    let speed = (speed * share * tuning.ball.strike_share).min(TOP_M_S);
    ball.velocity = (ball.velocity * ratio(1, 4) + direction.unit() * speed).capped(TOP_M_S);
    ball.climb_rate = speed * lift;
    ball.last_touch = Some(seat as u8);
    state.ball = Some(ball);
    state.players[seat].signals.add(Signal::Kick);
    true
}
