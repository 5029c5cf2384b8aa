//! Antics as a [`Game`](antics_rollback::Game), with what is its own in replays, reports and the sync test.
//!
//! The window, headless peers and practice all pump a `Peer<Party>`. Only its link and its pilot differ.

mod compat;
mod game;
#[doc(hidden)]
pub mod library;
mod party;
mod pilot;
mod playground;
mod report;
mod rules;
pub mod simulate;
pub mod synctest;
mod track;
mod venue;

pub use compat::*;
#[doc(hidden)]
pub use game::add_to_score;
pub use game::{Antics, Playfield, differences, setup, tuning};
pub use party::{Match, Party};
pub use pilot::{BotPilot, PartyPilot};
pub use playground::Playground;
pub use report::{FullReport, Report, ReportedSeat, Standing};
pub use rules::MatchRules;
pub use track::Sample;
pub use venue::Venue;
