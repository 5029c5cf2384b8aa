//! The synthesiser. Effects and instruments alike are lists of tones, and each tone takes one voice.

pub mod drone;
mod oscillator;
pub mod tone;
mod voice;
pub mod voices;
