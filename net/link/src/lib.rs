//! Carries bytes between peers, and knows nothing of what they mean.
//!
//! A [`Link`] is the paths: WebRTC and the relay, or memory. A [`Transport`] over it adds what no
//! single path can promise: messages that survive a change of path, and paced transfers.

mod bulk;
mod frame;
mod impair;
mod link;
mod reliable;
mod transport;
#[cfg(feature = "webrtc")]
pub mod webrtc;

pub use bulk::Pace;
pub use impair::Impairment;
pub use link::{Channel, Link, LinkEvent, Offline};
pub use transport::{Traffic, Transport};
