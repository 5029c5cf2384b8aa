//! Peer-to-peer rollback for any game, with no game server: late join, rejoin, host loss, repair of
//! desyncs, spectators and replays, natively and in a browser.
//!
//! Write the rules as a [`Game`]. Then take as much as you want:
//!
//! | layer | what it adds |
//! |---|---|
//! | [`SyncTest`], [`testing`] | checks of the rules, and of whole rooms on a faulty network in memory |
//! | [`Peer`] | one machine's part in a room, over any [`Link`]. No thread, socket or clock |
//! | [`Connection`] | a peer on the real network, with hosting, invites, seat tickets and replay files |
//! | [`RollbackPlugin`] | a connection on a thread of its own, behind [`Command`]s and [`Snapshot`]s |
//!
//! The last two need the `webrtc` feature, which is on by default. docs/your-own-game.md leads from an empty
//! project to two peers playing, `examples/pong` is a whole game, and docs/netcode.md explains how it works.

mod chance;
#[cfg(feature = "webrtc")]
mod connection;
mod difference;
mod encoding;
mod engine;
mod game;
mod injection;
#[cfg(all(feature = "webrtc", not(target_arch = "wasm32")))]
pub mod interrupt;
#[cfg(feature = "webrtc")]
#[cfg_attr(target_arch = "wasm32", path = "launch/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "launch/native.rs")]
mod launch;
#[cfg(all(feature = "webrtc", not(target_arch = "wasm32")))]
pub mod nearby;
mod peer;
mod pilot;
#[cfg(feature = "webrtc")]
mod plugin;
pub mod replay;
#[cfg(all(feature = "webrtc", not(target_arch = "wasm32")))]
mod router;
#[cfg(feature = "webrtc")]
pub mod storage;
mod synctest;
pub mod testing;
mod timeline;
mod wire;

use std::time::Duration;

#[cfg(feature = "webrtc")]
pub use antics_link::webrtc;
pub use antics_link::{Channel, Impairment, Link, LinkEvent, Offline};
pub use antics_room as room;
#[cfg(feature = "webrtc")]
pub use connection::*;
pub use difference::{Divergence, FieldDifference, differences};
pub use encoding::{checksum, hex, settings_of, setup};
pub use game::{Game, MAX_INPUT_BYTES, MAX_STATE_BYTES, Occupant, Seat, Tuning};
pub use injection::{Alteration, InjectedDesync};
#[cfg(feature = "webrtc")]
pub use launch::launch;
pub use peer::{
    Attachment, DesyncReport, MAX_LEVEL_BYTES, MAX_PRESENCE_BYTES, MatchStats, Meters, OddPeer, Peer,
    PeerEvent, PeerOptions, PlayerDifference,
};
pub use pilot::{LocalSeat, Pilot, RandomPilot};
#[cfg(feature = "webrtc")]
pub use plugin::*;
pub use synctest::{CheckedTick, SyncFailure, SyncTest, SyncTestOptions};
pub use timeline::Timeline;

/// Every game runs at this rate.
pub const TICKS_PER_SECOND: u32 = 60;
/// One tick, exactly as bevy_ggrs measures it.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// How many ticks a peer may run ahead of the inputs that it has received.
pub const PREDICTION_WINDOW: usize = 12;
/// How often a [`Connection`] should be pumped. More often would gain no latency.
pub const PUMP_EVERY: Duration = Duration::from_millis(2);
/// How many recent states a view is given: more than any rollback, with room for a slow frame.
pub const HISTORY_TICKS: usize = 65;
/// For the `filter` of Bevy's `LogPlugin`. WebRTC's crates warn of much that is normal, and would bury the room's news.
pub const LOG_FILTER: &str = "webrtc=off,rtc=off,matchbox=off,bevy=error,wgpu=error,naga=error,winit=error";
