//! The tones that play notes, in the music and in the jingles.

use crate::synth::tone::Wave::{Bell, Saw, Sine, Square};
use crate::synth::tone::{Sweep, Tone, steady, sweep, tone};

const IN_TUNE: Sweep = steady(1.0);
/// Any hold above zero lasts as long as its note.
const HELD: f32 = 1.0;

pub const MARIMBA: Tone = tone(Bell { ratio: 4.0, depth: sweep(1.1, 0.0, 0.1) }, IN_TUNE, 1.0, 0.6);
pub const CHIME: Tone = tone(Bell { ratio: 3.0, depth: sweep(0.8, 0.15, 0.3) }, IN_TUNE, 1.0, 0.9);
pub const STEEL_DRUM: Tone = tone(Bell { ratio: 2.0, depth: sweep(2.0, 0.5, 0.25) }, IN_TUNE, 1.0, 0.7);
pub const PIANO: Tone = tone(Bell { ratio: 1.0, depth: sweep(1.7, 0.5, 0.4) }, IN_TUNE, 1.0, 0.8);
pub const PLUCK: Tone = tone(Saw(sweep(4200.0, 600.0, 0.16)), IN_TUNE, 1.0, 0.32);
pub const WHISTLE: Tone =
    tone(Sine, sweep(0.97, 1.0, 0.05), 1.0, 0.14).swell(0.025).hold(HELD).vibrato(0.005, 5.5);
pub const REED: Tone =
    tone(Square(sweep(3600.0, 2000.0, 0.2)), IN_TUNE, 1.0, 0.1).swell(0.008).hold(HELD).vibrato(0.004, 6.0);
pub const BRASS: Tone = tone(Saw(sweep(900.0, 3000.0, 0.07)), sweep(0.985, 1.0, 0.04), 1.0, 0.16)
    .swell(0.015)
    .hold(HELD)
    .vibrato(0.003, 5.5);
pub const STRINGS: Tone =
    tone(Saw(steady(1300.0)), IN_TUNE, 1.0, 0.5).swell(0.12).hold(HELD).vibrato(0.003, 4.5);
/// Both basses have overtones, because a phone's speaker plays nothing else of them.
pub const ROUND_BASS: Tone =
    tone(Square(sweep(800.0, 280.0, 0.18)), IN_TUNE, 1.0, 0.12).swell(0.004).hold(HELD);
pub const SHARP_BASS: Tone =
    tone(Saw(sweep(1700.0, 420.0, 0.14)), IN_TUNE, 1.0, 0.07).swell(0.003).hold(HELD);
