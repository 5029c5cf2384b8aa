//! Antics as a [`Game`](antics_rollback::Game), with what is its own in replays, reports and the sync test.
//!
//! The window, headless peers, practice and the tests all pump a `Peer<Antics>`. Only its link and its pilot differ.

mod compat;
mod game;
mod pilot;
mod report;
pub mod synctest;
mod track;

pub use compat::*;
#[doc(hidden)]
pub use game::add_to_score;
pub use game::{Antics, Playfield, differences, setup, tuning};
pub use pilot::BotPilot;
pub use report::{FullReport, Report, ReportedSeat};
pub use track::Sample;
