//! Rules 2: announced attacks, wobble, pickups, and rounds of Hill, Race and Ball.
//!
//! A [`State`] contains one of rules 1, and its bodies move by the same controllers. Start at [`step`].

mod arena;
mod attacks;
mod ball;
mod bot;
mod cup;
mod hits;
mod layout;
mod modes;
mod moves;
mod options;
mod pickups;
mod player;
mod round;
mod state;
mod teams;
mod tick;
mod tuning;
mod validate;

pub use arena::{Arena, Arenas};
pub use ball::Ball;
pub use bot::{Bot, BotLevel};
pub use cup::Cup;
pub use layout::{Course, Gate, Pitch};
#[doc(hidden)]
pub use layout::{Movable, lay_out};
pub use modes::{BallGame, Hill, Mode, Objective, Race, Racer, Roam};
pub use options::{Length, Options, Program, Teams};
pub use pickups::{Patch, Pickup, PickupKind};
pub use player::{Attack, Flight, LastHit, Player, Signal, Signals, Stats};
pub use round::{Phase, Round};
pub use state::State;
pub use tick::step;
pub use tuning::Tuning;

/// Raise this whenever the same inputs would give another state.
pub const RULES_VERSION: u32 = 2;
