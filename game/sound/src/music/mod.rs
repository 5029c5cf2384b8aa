//! The music: tunes as data, and the band that reads them.

pub mod band;
mod players;
pub mod score;
pub mod tunes;
