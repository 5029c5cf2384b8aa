//! States come from peers and files. One that passes here cannot panic the rules.

use crate::math::whole;
use crate::{Body, Fx, Goal, SEATS, State, Terrain, Vec2, World};

/// Why a state from a peer or a file is refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    /// The bytes are no state at all.
    #[error("the game state is damaged")]
    Undecodable,
    /// Holds what is wrong.
    #[error("the game state holds an impossible {0}")]
    OutOfRange(&'static str),
}

/// Over six months of play, and far from overflowing a GGRS frame number.
const MAX_TICK: u32 = 1 << 30;
const MAX_RATE: Fx = whole(4096);
const MAX_COORDINATE: Fx = whole(Terrain::MAX_SIZE_M);

impl State {
    /// Reads what [`State::to_bytes`] wrote, and [checks](State::check) it.
    pub fn from_bytes(bytes: &[u8], world: &World) -> Result<Self, StateError> {
        let Ok((state, [])) = postcard::take_from_bytes::<Self>(bytes) else {
            return Err(StateError::Undecodable);
        };
        state.check(world).map(|()| state)
    }

    /// Refuses a state that the rules could not have made, as far as it takes to keep them from panicking.
    pub fn check(&self, world: &World) -> Result<(), StateError> {
        let sites = world.map().sites().len();
        require("tick", self.tick < MAX_TICK)?;
        require("zone", usize::from(self.zone.site.max(self.zone.next_site)) < sites)?;
        require("winner", self.winner.is_none_or(|seat| usize::from(seat) < SEATS))?;
        for seat in &self.seats {
            check_body(&seat.body)?;
            require("bot", is_near_map(seat.brain.anchor) && is_near_map(seat.brain.spot))?;
            if let Some(shell) = seat.shell {
                let heights = [shell.from_y, shell.to_y].into_iter().all(is_coordinate);
                require("shell", heights && is_near_map(shell.from) && is_near_map(shell.to))?;
                require("shell", (1..=1800).contains(&shell.flight_ticks))?;
                require("shell", shell.age_ticks <= shell.flight_ticks)?;
            }
        }
        Ok(())
    }
}

fn check_body(body: &Body) -> Result<(), StateError> {
    let Body { speed, side_speed, climb_rate, turn_rate, knock, .. } = *body;
    let rates = [speed, side_speed, climb_rate, turn_rate, knock.x, knock.z];
    require("position", is_near_map(body.position) && is_coordinate(body.y))?;
    require("speed", rates.into_iter().all(is_rate))?;
    require("goal", (Fx::ZERO..=MAX_COORDINATE * 4).contains(&body.nearest_to_goal))?;
    match body.goal {
        Goal::None => Ok(()),
        Goal::Point(point) => require("goal", is_near_map(point)),
        Goal::Seat(seat) => require("goal", usize::from(seat) < SEATS),
    }
}

pub(crate) fn is_rate(value: Fx) -> bool {
    (-MAX_RATE..=MAX_RATE).contains(&value)
}

pub(crate) fn is_coordinate(value: Fx) -> bool {
    (-MAX_COORDINATE..=MAX_COORDINATE).contains(&value)
}

pub(crate) fn is_near_map(point: Vec2) -> bool {
    is_coordinate(point.x) && is_coordinate(point.z)
}

pub(crate) fn require(what: &'static str, holds: bool) -> Result<(), StateError> {
    if holds { Ok(()) } else { Err(StateError::OutOfRange(what)) }
}
