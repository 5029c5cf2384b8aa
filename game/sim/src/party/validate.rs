//! States come from peers and files. One that passes here cannot panic the rules.

use super::{Arenas, Player, State};
use crate::validate::{is_coordinate, is_near_map, is_rate, require};
use crate::{Fx, SEATS, StateError};

impl State {
    /// Refuses a state that the rules could not have made, as far as it takes to keep them from panicking.
    pub fn check(&self, arenas: &Arenas) -> Result<(), StateError> {
        require("map", self.round.arena < arenas.count())?;
        let arena = self.arena(arenas);
        self.base.check(arena.world())?;
        require("mode", arena.lack(self.mode()).is_none() && self.objective.rules().is_possible())?;
        require("place", self.round.places.into_iter().flatten().all(is_seat))?;
        if let Some(ball) = self.ball {
            require("ball", is_near_map(ball.position) && is_coordinate(ball.y))?;
            require("ball", [ball.velocity.x, ball.velocity.z, ball.climb_rate].into_iter().all(is_rate))?;
            require("ball", ball.last_touch.is_none_or(is_seat))?;
        }
        self.players.iter().try_for_each(check_player)
    }
}

fn check_player(player: &Player) -> Result<(), StateError> {
    require("team", player.team.is_none_or(|team| team < 2))?;
    require("speed", is_rate(player.velocity.x) && is_rate(player.velocity.z))?;
    require("wobble", (Fx::ZERO..=Fx::ONE).contains(&player.wobble))?;
    require("hit", player.last_hit.is_none_or(|hit| is_seat(hit.by)))?;
    require("pickup", player.sap.is_none_or(|patch| is_near_map(patch.position)))?;
    require("bot", player.bot.is_possible())
}

fn is_seat(number: u8) -> bool {
    usize::from(number) < SEATS
}
