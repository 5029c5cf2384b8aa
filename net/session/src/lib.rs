//! Runs the simulation under GGRS rollback over any [`Link`].
//!
//! A [`Client`] is one peer. The window, headless peers, practice and the tests all pump the same
//! value; only the link and the [`Pilot`] differ.

mod client;
mod diagnosis;
mod engine;
pub mod replay;
pub mod synctest;
mod timeline;
mod wire;

use std::time::Duration;

#[cfg(feature = "webrtc")]
pub use antics_link::webrtc;
pub use antics_link::{Channel, Impairment, Link, LinkEvent, Offline};
#[doc(hidden)]
pub use client::InjectedDesync;
pub use client::{Client, ClientEvent, ClientOptions, DesyncReport, FullReport, Meters, Report};
pub use diagnosis::{FieldDifference, differences};
pub use engine::{BotPilot, Pilot};
pub use timeline::Timeline;

/// One tick, exactly as bevy_ggrs measures it.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / antics_sim::TICKS_PER_SECOND as u64);
/// How many ticks a peer may run ahead of the inputs that it has received.
pub const PREDICTION_WINDOW: usize = 12;

/// A checksum as it is printed everywhere.
pub fn hex(checksum: u64) -> String {
    format!("{checksum:016x}")
}
