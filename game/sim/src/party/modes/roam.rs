//! Free roam: no score or clock, and a ball to play with.

use serde::{Deserialize, Serialize};

use super::{Hill, Merit, Rules, hill};
use crate::party::bot::Errand;
use crate::party::pickups::PICKUPS;
use crate::party::{Arena, Ball, Bot, State};
use crate::{Body, Fx, SEATS, Vec2};

/// Free roam keeps track of nothing. The zone still moves, to give the bots somewhere to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roam {}

impl Roam {
    pub(super) fn begin(arena: &Arena, state: &mut State) -> Self {
        let spawns = arena.world().map().spawns();
        let middle = spawns.iter().fold(Vec2::ZERO, |sum, &spawn| sum + spawn) * (Fx::ONE / SEATS as i64);
        Ball::drop_in(arena, state, middle);
        Self {}
    }
}

impl Rules for Roam {
    fn spawn(&mut self, arena: &Arena, state: &State, seat: usize) -> Body {
        Hill::default().spawn(arena, state, seat)
    }

    fn advance(&mut self, arena: &Arena, state: &mut State) -> bool {
        hill::move_the_ring(arena, state);
        false
    }

    fn time_limit(&self, _: &Arena, _: &State) -> Option<u32> {
        None
    }

    fn merit(&self, _: &Arena, _: &State, _: usize) -> Merit {
        Merit::default()
    }

    fn pickup_spots(&self, arena: &Arena, _: &State) -> [Vec2; PICKUPS] {
        let spawns = arena.world().map().spawns();
        core::array::from_fn(|spot| (spawns[spot * 3] + spawns[spot * 3 + 1]) * (Fx::ONE / 2))
    }

    fn errand(&self, arena: &Arena, state: &State, seat: usize, bot: &mut Bot) -> Errand {
        Hill::default().errand(arena, state, seat, bot)
    }
}
