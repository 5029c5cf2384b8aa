//! The sounds of pickups, the score, the clock and the interface.

use crate::effects::recipe::{Recipe, jingle, sound};
use crate::instruments::{BRASS, CHIME, MARIMBA, PIANO, PLUCK, REED, STEEL_DRUM, WHISTLE};
use crate::synth::tone::Wave::{Bell, Saw, Sine};
use crate::synth::tone::{Tone, noise, steady, sweep, tone};

const CYMBAL: Tone = noise(0.9, steady(6500.0), 0.13, 1.2);
const BIG_DRUM: Tone = tone(Sine, sweep(130.0, 65.4, 0.06), 0.45, 0.5);
const CROWD: Tone = noise(0.7, sweep(900.0, 1500.0, 0.6), 0.2, 1.4).swell(0.2).hold(0.5).tremolo(0.2, 7.0);

pub const SUGAR: Recipe = jingle(&[
    CHIME.level(0.17).playing("C6 E6 G6 A6 C7", 0.04),
    noise(0.4, steady(7500.0), 0.05, 0.4).tremolo(0.9, 25.0),
]);

pub const ACORN: Recipe =
    jingle(&[MARIMBA.level(0.36).playing("C4 G4 C5", 0.085), noise(0.3, steady(1000.0), 0.2, 0.04)]);

pub const PEPPERCORN: Recipe = jingle(&[
    PLUCK.level(0.4).playing("A4 A4 E5 A5", 0.06),
    noise(0.8, sweep(2500.0, 6000.0, 0.3), 0.16, 0.45).swell(0.16).tremolo(0.7, 40.0),
]);

/// Three thick bubbles.
pub const SAP: Recipe = jingle(&[
    tone(Sine, sweep(0.5, 1.2, 0.12), 0.4, 0.2).swell(0.015).playing("G4 E4 C4", 0.13),
    noise(0.3, sweep(900.0, 300.0, 0.4), 0.08, 0.45).swell(0.05),
]);

/// It comes twice a second for minutes, so it is small and soft.
pub const POINT: Recipe = jingle(&[tone(Sine, steady(1.0), 0.2, 0.2).swell(0.003).playing("C6", 0.1)]);

/// A boxing bell.
pub const RING_OUT: Recipe = jingle(&[
    tone(Bell { ratio: 2.4, depth: sweep(1.2, 0.4, 0.4) }, steady(1.0), 0.26, 0.7).playing("G6 G6", 0.12),
    REED.level(0.18).after(0.12).playing("G5 C6 -", 0.08),
])
.ducking(0.3, 0.4);

pub const RING_MOVED: Recipe = jingle(&[
    CHIME.level(0.28).playing("G5 D5 A5 . D6", 0.14),
    noise(0.25, sweep(400.0, 1800.0, 0.9), 0.1, 0.5).swell(0.4),
])
.ducking(0.35, 0.7);

pub const GATE: Recipe = jingle(&[
    STEEL_DRUM.level(0.24).playing("E5 A5", 0.06),
    noise(0.6, sweep(4500.0, 2000.0, 0.2), 0.09, 0.2).swell(0.02),
]);

pub const LAP: Recipe = jingle(&[
    REED.level(0.26).after(0.12).playing("G5 . G5 A5 C6 - -", 0.075),
    CHIME.level(0.16).after(0.42).playing("E6", 0.1),
])
.ducking(0.35, 0.6);

pub const FINISH: Recipe = jingle(&[
    REED.level(0.24).playing("C5 E5 G5 C6 E6 - C6 E6 G6 - - - -", 0.07),
    CROWD.level(0.15),
    CYMBAL.after(0.56),
])
.ducking(0.6, 1.1);

/// An air horn, and a crowd.
pub const GOAL: Recipe = jingle(&[
    BRASS.level(0.26).playing("G4 G4 C5 - - - - -", 0.11),
    BRASS.level(0.2).playing("C4 C4 G4 - - - - -", 0.11),
    BIG_DRUM,
    CROWD,
])
.ducking(0.6, 1.3);

/// A referee's whistle, and a groan.
pub const GOAL_AGAINST: Recipe = jingle(&[
    tone(Sine, steady(2640.0), 0.15, 0.06).swell(0.01).hold(0.28).vibrato(0.03, 38.0),
    noise(0.35, sweep(900.0, 330.0, 1.5), 0.28, 1.0).swell(0.2).hold(0.2),
    REED.level(0.18).after(0.35).playing("E4 - C4 - - -", 0.11),
])
.ducking(0.5, 1.1);

pub const PIP: Recipe =
    jingle(&[REED.level(0.26).playing("G5", 0.12), MARIMBA.level(0.16).playing("G4", 0.12)]);

pub const GO: Recipe =
    jingle(&[REED.level(0.26).playing("C6", 0.6), BRASS.level(0.22).playing("C5", 0.6), BIG_DRUM, CYMBAL])
        .ducking(0.3, 0.4);

/// A wood block.
pub const TICK: Recipe = jingle(&[
    tone(Bell { ratio: 1.6, depth: sweep(1.5, 0.0, 0.03) }, steady(1.0), 0.5, 0.13).playing("E6", 0.1),
    noise(0.4, steady(2600.0), 0.15, 0.025),
]);

/// A gong, under three grim notes.
pub const SUDDEN_DEATH: Recipe = jingle(&[
    tone(Bell { ratio: 1.41, depth: sweep(4.0, 1.0, 1.4) }, steady(110.0), 0.36, 2.0),
    BRASS.level(0.3).playing("A3 . A3 . E4 - - - -", 0.11),
    BRASS.level(0.22).playing("E3 . E3 . A3 - - - -", 0.11),
])
.ducking(0.6, 1.1);

pub const ROUND_WON: Recipe = jingle(&[
    BRASS.level(0.28).playing("G4 C5 E5 G5 - E5 G5 - C6 - - - - -", 0.105),
    BRASS.level(0.17).playing("E4 G4 C5 E5 - C5 D5 - E5 - - - - -", 0.105),
    CHIME.level(0.1).after(0.84).playing("C6 E6 G6 C7", 0.06),
    BIG_DRUM.after(0.84),
    CYMBAL.after(0.84),
])
.ducking(0.85, 1.7);

/// A sad trombone. Seven of eight players hear it, so it is more comic than cruel.
pub const ROUND_LOST: Recipe = jingle(&[
    tone(Saw(sweep(400.0, 1500.0, 0.2)), sweep(1.04, 1.0, 0.12), 0.36, 0.18)
        .swell(0.03)
        .hold(1.0)
        .vibrato(0.012, 6.0)
        .playing("F4 E4 D4 C4 - -", 0.27),
    PIANO.level(0.2).after(0.81).playing("A2", 0.1),
])
.ducking(0.85, 1.7);

pub const FANFARE: Recipe = jingle(&[
    BRASS.level(0.27).playing("C5 C5 C5 G5 - - E5 E5 E5 A5 - - G5 - B5 C6 - - - - - -", 0.12),
    BRASS.level(0.18).playing(". . . E5 - - . . . F5 - - D5 - - E5 - - - - - -", 0.12),
    BRASS.level(0.2).playing(". . . C4 - - . . . F3 - - G3 - - C3 - - - - - -", 0.12),
    noise(1.2, steady(2200.0), 0.12, 0.1).after(1.0).swell(0.75).tremolo(0.8, 22.0),
    BIG_DRUM.after(1.8),
    CYMBAL.after(1.8),
])
.ducking(0.9, 2.7);

pub const CLICK: Recipe =
    sound(&[tone(Sine, sweep(900.0, 1500.0, 0.02), 0.22, 0.06), noise(0.6, steady(5000.0), 0.06, 0.015)]);

pub const LESSON_DONE: Recipe = jingle(&[
    PIANO.level(0.22).playing("C5 G5 E5 C6", 0.1),
    WHISTLE.level(0.1).after(0.3).playing("E6", 0.25),
])
.ducking(0.25, 0.5);
