//! What a mode asks of a bot.

use crate::math::whole;
use crate::party::{Arena, Ball, State};
use crate::{Form, Fx, Vec2};

/// What to be, where to go and what to hit, on this tick.
#[derive(Clone, Copy)]
pub(in crate::party) struct Errand {
    pub form: Form,
    /// In a straight line.
    pub to: Vec2,
    /// For a car or a tank, in m/s.
    pub pace: Fx,
    /// There is far enough to go for a boost.
    pub is_a_long_way: bool,
    pub target: Option<Target>,
}

impl Errand {
    pub fn new(form: Form, to: Vec2) -> Self {
        Self { form, to, pace: whole(9), is_a_long_way: false, target: None }
    }

    pub fn at_pace(self, pace: Fx) -> Self {
        Self { pace, ..self }
    }
}

/// A rival or the ball.
#[derive(Clone, Copy)]
pub(in crate::party) struct Target {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: Fx,
    /// A hit on it now would be wasted: it is in the air, or has just tumbled.
    pub is_safe: bool,
    /// It is worth a quick hit, and not slowing down for.
    pub is_in_passing: bool,
}

impl Target {
    pub fn rival(arena: &Arena, state: &State, seat: usize) -> Self {
        let (body, player) = (state.body(seat), &state.players[seat]);
        Self {
            position: body.position,
            velocity: player.velocity,
            radius: arena.world().hull(body.form).radius_m,
            is_safe: body.airborne || player.guard_ticks > 10,
            is_in_passing: false,
        }
    }

    pub fn ball(arena: &Arena, ball: &Ball) -> Self {
        Self {
            position: ball.position,
            velocity: ball.velocity,
            radius: arena.tuning().ball.radius_m,
            is_safe: ball.y - arena.world().terrain().height(ball.position) > whole(3),
            is_in_passing: false,
        }
    }

    pub fn in_passing(self) -> Self {
        Self { is_in_passing: true, ..self }
    }
}
