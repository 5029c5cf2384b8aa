//! The sounds of moving and fighting.

use crate::effects::recipe::{Recipe, sound};
use crate::synth::tone::Wave::{Bell, Saw, Sine, Square};
use crate::synth::tone::{noise, steady, sweep, tone};

pub const FOOTSTEP: Recipe =
    sound(&[noise(0.8, steady(2400.0), 0.1, 0.03), tone(Sine, sweep(750.0, 480.0, 0.02), 0.1, 0.04)])
        .carrying(7.0);

/// A spring.
pub const JUMP: Recipe = sound(&[
    tone(Square(steady(1600.0)), sweep(210.0, 640.0, 0.22), 0.22, 0.3).hold(0.04).vibrato(0.04, 32.0),
    noise(1.0, steady(1500.0), 0.08, 0.05),
]);

pub const LANDING: Recipe = sound(&[
    tone(Sine, sweep(170.0, 75.0, 0.06), 0.4, 0.14),
    noise(1.2, sweep(900.0, 350.0, 0.1), 0.22, 0.16),
    noise(0.7, steady(3200.0), 0.05, 0.12).after(0.04).tremolo(0.9, 45.0),
]);

/// It rises for as long as the wind-up lasts, where the ear is keenest, because it is a warning.
pub const WIND_UP: Recipe =
    sound(&[tone(Saw(sweep(1200.0, 4500.0, 0.3)), sweep(280.0, 1500.0, 0.4), 0.34, 0.04)
        .swell(0.05)
        .hold(0.1)
        .tremolo(0.5, 48.0)])
    .carrying(14.0);

pub const SHOVE: Recipe = sound(&[
    noise(0.7, sweep(3200.0, 700.0, 0.16), 0.45, 0.18).swell(0.015),
    tone(Sine, sweep(520.0, 240.0, 0.1), 0.2, 0.11),
]);

/// An engine's snarl, and tyres that slip.
pub const RAM: Recipe = sound(&[
    tone(Saw(sweep(600.0, 2200.0, 0.2)), sweep(75.0, 190.0, 0.3), 0.45, 0.22)
        .swell(0.02)
        .hold(0.18)
        .tremolo(0.5, 38.0),
    noise(0.08, sweep(2300.0, 1800.0, 0.3), 0.14, 0.3).hold(0.05),
])
.carrying(13.0);

pub const HORN: Recipe = sound(&[
    tone(Square(steady(2200.0)), sweep(370.0, 392.0, 0.04), 0.16, 0.06).swell(0.008).hold(0.24),
    tone(Saw(steady(2600.0)), sweep(466.0, 494.0, 0.04), 0.18, 0.06).swell(0.008).hold(0.24),
])
.carrying(14.0);

/// A cork out of a bottle, and the shell's whistle.
pub const SHOT: Recipe = sound(&[
    tone(Sine, sweep(420.0, 60.0, 0.07), 0.65, 0.3),
    noise(1.5, sweep(3500.0, 500.0, 0.12), 0.5, 0.22),
    tone(Sine, sweep(2300.0, 1300.0, 0.9), 0.07, 0.5).after(0.05).swell(0.05),
])
.carrying(16.0);

pub const BLAST: Recipe = sound(&[
    tone(Sine, sweep(130.0, 42.0, 0.3), 0.6, 0.8),
    noise(1.6, sweep(1400.0, 110.0, 0.6), 0.7, 1.2),
    noise(1.5, steady(3000.0), 0.3, 0.08),
    noise(0.9, sweep(3000.0, 1500.0, 0.9), 0.09, 0.9).after(0.12).tremolo(1.0, 23.0),
])
.carrying(18.0)
.ducking(0.4, 0.35);

pub const GUST: Recipe = sound(&[
    noise(0.6, sweep(1100.0, 280.0, 0.8), 0.45, 0.7).swell(0.07).tremolo(0.4, 13.0),
    noise(0.1, sweep(1500.0, 750.0, 0.8), 0.12, 0.6).swell(0.14),
])
.carrying(16.0);

/// A slap, a knock and a thump.
pub const HIT: Recipe = sound(&[
    noise(1.2, sweep(2600.0, 1200.0, 0.04), 0.45, 0.06),
    tone(Bell { ratio: 1.47, depth: sweep(2.5, 0.0, 0.07) }, sweep(520.0, 260.0, 0.06), 0.35, 0.14),
    tone(Sine, sweep(260.0, 85.0, 0.08), 0.65, 0.26),
])
.carrying(14.0);

/// Lower and longer, and the ears ring.
pub const HIT_TAKEN: Recipe = sound(&[
    noise(1.5, sweep(2000.0, 300.0, 0.12), 0.55, 0.22),
    tone(Square(sweep(1500.0, 200.0, 0.15)), sweep(210.0, 70.0, 0.12), 0.45, 0.3),
    tone(Sine, sweep(170.0, 48.0, 0.14), 0.7, 0.5).hold(0.03),
    tone(Sine, steady(2700.0), 0.035, 0.55).after(0.05).swell(0.04).vibrato(0.03, 11.0),
])
.ducking(0.5, 0.25);

/// A slide whistle.
pub const LAUNCH: Recipe = sound(&[
    tone(Sine, sweep(480.0, 1900.0, 0.7), 0.2, 0.45).swell(0.04).hold(0.22).vibrato(0.03, 14.0),
    noise(0.5, sweep(700.0, 3000.0, 0.5), 0.12, 0.45).swell(0.06),
])
.carrying(14.0);

pub const BOOST: Recipe = sound(&[
    noise(0.7, sweep(500.0, 4200.0, 0.7), 0.3, 0.7).swell(0.04).hold(0.12),
    tone(Saw(sweep(500.0, 2000.0, 0.5)), sweep(110.0, 350.0, 0.7), 0.22, 0.6).swell(0.02).hold(0.15),
]);

/// A hollow acorn that rings, and rattles away.
pub const BLOCKED: Recipe = sound(&[
    tone(Bell { ratio: 2.76, depth: sweep(1.8, 0.5, 0.2) }, steady(880.0), 0.45, 0.42),
    tone(Sine, sweep(460.0, 400.0, 0.03), 0.35, 0.08),
    tone(Bell { ratio: 2.76, depth: steady(0.8) }, steady(1180.0), 0.14, 0.2).after(0.14).tremolo(0.9, 24.0),
])
.carrying(14.0);

/// A ratchet that winds for most of the change, and a pop.
pub const CHANGE: Recipe = sound(&[
    tone(Square(steady(1800.0)), sweep(200.0, 760.0, 1.1), 0.22, 0.2)
        .swell(0.03)
        .hold(0.5)
        .tremolo(0.95, 17.0),
    noise(1.0, sweep(1800.0, 600.0, 0.2), 0.16, 0.22),
    tone(Sine, sweep(500.0, 1250.0, 0.05), 0.24, 0.13).after(0.72),
]);

/// Whisked away, and set down.
pub const PUT_BACK: Recipe = sound(&[
    tone(Sine, sweep(1700.0, 260.0, 0.34), 0.26, 0.12).swell(0.02).hold(0.18).vibrato(0.1, 26.0),
    tone(Sine, sweep(260.0, 620.0, 0.05), 0.36, 0.15).after(0.32),
]);

/// Rubbery, as a pea might be.
pub const KICK: Recipe = sound(&[
    tone(Bell { ratio: 2.0, depth: sweep(1.6, 0.2, 0.1) }, sweep(150.0, 250.0, 0.12), 0.58, 0.34)
        .vibrato(0.05, 24.0),
    noise(0.9, steady(1100.0), 0.3, 0.04),
])
.carrying(18.0);
