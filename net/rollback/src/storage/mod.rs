//! What a [`Connection`](crate::Connection) keeps: seat tickets, replays and desync reports.
//!
//! Natively they are files in the user's data folder, under the game's name. The variable `NAME_HOME`, such as
//! `ANTICS_HOME`, moves that folder. In a browser, tickets are in the site's storage and replays in memory.

#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod platform;
mod ticket;

pub(crate) use platform::seats::SeatWait;
pub use platform::*;
pub(crate) use ticket::SeatTicket;
