//! Every sound and tune of Antics, synthesised as it plays. It knows no device, file or engine.
//!
//! Once a rendered frame, a [`Director`] looks at a [`Scene`] and tells a [`Mixer`] what to play. The
//! sound device pulls frames from that mixer. A [`Recording`] does both for a match that is over.

mod block;
mod direction;
mod effects;
mod instruments;
mod limiter;
mod mixer;
mod music;
mod notation;
mod recording;
mod reverb;
mod space;
mod synth;
#[cfg(test)]
mod tests;

pub use block::SAMPLE_RATE;
pub use direction::director::Director;
pub use direction::scene::{Scene, Setting};
pub use mixer::{InterfaceSound, Mixer, Volumes};
pub use recording::Recording;
