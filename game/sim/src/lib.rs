//! The rules of Antics. [`step`] takes a [`State`] and eight [`Input`]s to the next state, with
//! the same result on every machine: no floats, clock, I/O or unordered maps.
//!
//! The top level is rules 1, the classic hill. [`party`] is rules 2, which builds on its bodies and controllers.

#![no_std]
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

extern crate alloc;

mod actions;
mod body;
mod bot;
mod canonical;
mod forms;
mod hill;
mod input;
mod map;
mod math;
mod movement;
pub mod party;
mod state;
mod tick;
mod tuning;
mod validate;
mod world;

pub use actions::{Shell, pitch_for_range, shell_target};
pub use body::{Body, Cue, Cues, Goal, Motion};
pub use bot::Brain;
pub use canonical::checksum;
pub use forms::Form;
pub use hill::Zone;
pub use input::{Aim, Command, Input, Scheme};
pub use map::{Map, MapError, Prop, PropKind, Site, SiteKind, Terrain};
pub use math::{Angle, Fx, Rng, Vec2};
pub use state::{Mode, Occupant, Rules, Seat, State};
pub use tick::step;
pub use tuning::{Tuning, TuningField};
pub use validate::StateError;
pub use world::World;

/// That of [`step`], which never changes. [`party::RULES_VERSION`] is the newest.
pub const RULES_VERSION: u32 = 1;
/// The rules' only unit of time.
pub const TICKS_PER_SECOND: u32 = 60;
/// For people and bots together.
pub const SEATS: usize = 8;
