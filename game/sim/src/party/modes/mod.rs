//! The modes. Each is one file that implements [`Rules`], bots included.

mod ball;
mod hill;
mod race;
mod roam;

pub use ball::BallGame;
pub use hill::Hill;
pub use race::{Race, Racer};
pub use roam::Roam;
use serde::{Deserialize, Serialize};

use super::bot::Errand;
use super::pickups::PICKUPS;
use super::{Arena, Bot, State};
use crate::{Body, Fx, Vec2};

/// What a round is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// Hold a ring that moves and shrinks.
    Hill,
    /// Laps of driving, flying and running.
    Race,
    /// Two teams and a giant pea.
    Ball,
    /// No score or clock.
    Roam,
}

impl Mode {
    /// In the order in which they are offered.
    pub const ALL: &[Self] = &[Self::Hill, Self::Race, Self::Ball, Self::Roam];

    /// In lower case, as flags have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hill => "hill",
            Self::Race => "race",
            Self::Ball => "ball",
            Self::Roam => "roam",
        }
    }

    /// Whether two sides play it.
    pub fn has_teams(self) -> bool {
        self == Self::Ball
    }
}

/// What a round's mode keeps track of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a state is copied, and a box would allocate")]
pub enum Objective {
    /// In Hill.
    Hill(Hill),
    /// In Race.
    Race(Race),
    /// In Ball.
    Ball(BallGame),
    /// In Free roam.
    Roam(Roam),
}

impl Objective {
    pub(super) fn begin(mode: Mode, arena: &Arena, state: &mut State) -> Self {
        match mode {
            Mode::Hill => Self::Hill(Hill::default()),
            Mode::Race => Self::Race(Race::default()),
            Mode::Ball => Self::Ball(BallGame::begin(arena, state)),
            Mode::Roam => Self::Roam(Roam::begin(arena, state)),
        }
    }

    pub(super) fn mode(&self) -> Mode {
        match self {
            Self::Hill(_) => Mode::Hill,
            Self::Race(_) => Mode::Race,
            Self::Ball(_) => Mode::Ball,
            Self::Roam(_) => Mode::Roam,
        }
    }

    pub(super) fn rules(&self) -> &dyn Rules {
        match self {
            Self::Hill(rules) => rules,
            Self::Race(rules) => rules,
            Self::Ball(rules) => rules,
            Self::Roam(rules) => rules,
        }
    }

    pub(super) fn rules_mut(&mut self) -> &mut dyn Rules {
        match self {
            Self::Hill(rules) => rules,
            Self::Race(rules) => rules,
            Self::Ball(rules) => rules,
            Self::Roam(rules) => rules,
        }
    }
}

/// How well a seat is doing. More is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    /// What the players see. Leaders who are level in it go to sudden death.
    pub score: u32,
    /// What decides when even that runs out, such as who is nearer to scoring.
    pub edge: Fx,
}

/// All that a mode is. `round.rs` does the countdown, the clock, ties and places for it.
pub(super) trait Rules {
    /// The body of a newcomer, at the start or later. Forget whoever had the seat before.
    fn spawn(&mut self, arena: &Arena, state: &State, seat: usize) -> Body;

    /// One tick of play, after everything has moved. Returns whether the round has run its course.
    fn advance(&mut self, arena: &Arena, state: &mut State) -> bool;

    /// In ticks of play.
    fn time_limit(&self, arena: &Arena, state: &State) -> Option<u32>;

    fn merit(&self, arena: &Arena, state: &State, seat: usize) -> Merit;

    fn pickup_spots(&self, arena: &Arena, state: &State) -> [Vec2; PICKUPS];

    /// What a bot in this seat should be doing now.
    fn errand(&self, arena: &Arena, state: &State, seat: usize, bot: &mut Bot) -> Errand;

    /// A factor on a body's speed.
    fn pace(&self, _arena: &Arena, _state: &State, _seat: usize) -> Fx {
        Fx::ONE
    }

    /// False for values, from a peer or a file, that could make the other functions panic.
    fn is_possible(&self) -> bool {
        true
    }
}
