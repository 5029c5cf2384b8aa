//! The tunes. All keep to the white keys, so that a jingle fits whichever is playing.

mod ball;
mod hill;
mod interludes;
pub mod list;
mod menu;
mod race;
