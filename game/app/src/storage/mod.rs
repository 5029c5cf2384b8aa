//! What is kept between runs: as files natively, and in the site's storage in a browser.

#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod platform;
mod ticket;

pub use platform::*;
pub use ticket::SeatTicket;
