//! The members of the band: what each plays, how loudly, and where it stands.

use crate::instruments as sounds;
use crate::music::score::Player;
use crate::notation::Key;
use crate::synth::tone::Wave::{Bell, Sine};
use crate::synth::tone::{Tone, noise, steady, sweep, tone};

const E2: Key = 40;
const G3: Key = 55;
const G4: Key = 67;

const fn pitched(tones: &'static [Tone], pan: f32, lowest: Key) -> Player {
    Player { tones, pan, lowest: Some(lowest) }
}

const fn drum(tones: &'static [Tone], pan: f32) -> Player {
    Player { tones, pan, lowest: None }
}

/// An octave down and a few cents off, which thickens the tone that it joins.
const fn doubling(tone: Tone) -> Tone {
    Tone { pitch: steady(0.5015), ..tone }
}

pub static MARIMBA: Player = pitched(&[sounds::MARIMBA.level(0.62)], -0.1, G4);
pub static STEEL_DRUM: Player = pitched(&[sounds::STEEL_DRUM.level(0.55)], 0.1, G4);
pub static WHISTLE: Player = pitched(&[sounds::WHISTLE.level(0.3)], 0.15, G4);
pub static REED: Player = pitched(&[sounds::REED.level(0.28)], -0.1, G4);
pub static BRASS: Player = pitched(&[sounds::BRASS.level(0.34), doubling(sounds::BRASS.level(0.2))], 0.1, G4);
pub static CHIME: Player = pitched(&[sounds::CHIME.level(0.16)], 0.55, G4);

pub static PIANO: Player = pitched(&[sounds::PIANO.level(0.16)], -0.45, G3);
pub static GUITAR: Player = pitched(&[sounds::PLUCK.level(0.26)], 0.5, G3);
pub static HARP: Player = pitched(&[sounds::PLUCK.level(0.24)], -0.6, G4);
pub static STRINGS: Player = pitched(&[sounds::STRINGS.level(0.1)], -0.3, G3);
pub static HORNS: Player = pitched(&[sounds::BRASS.level(0.13)], -0.45, G3);

pub static ROUND_BASS: Player = pitched(&[sounds::ROUND_BASS.level(0.36)], 0.0, E2);
pub static SHARP_BASS: Player = pitched(&[sounds::SHARP_BASS.level(0.5)], 0.0, E2);

pub static BASS_DRUM: Player =
    drum(&[tone(Sine, sweep(190.0, 52.0, 0.055), 0.72, 0.24), noise(1.0, steady(2000.0), 0.1, 0.015)], 0.0);
pub static SNARE: Player =
    drum(&[noise(1.3, steady(2800.0), 0.34, 0.17), tone(Sine, sweep(270.0, 185.0, 0.03), 0.3, 0.1)], -0.1);
pub static CLAP: Player = drum(&[noise(0.6, steady(1400.0), 0.46, 0.15).tremolo(0.7, 85.0)], 0.2);
pub static HAT: Player = drum(&[noise(0.4, steady(8500.0), 0.24, 0.07)], 0.4);
pub static SHAKER: Player = drum(&[noise(0.5, steady(6000.0), 0.16, 0.07).swell(0.012)], -0.5);
pub static CYMBAL: Player = drum(&[noise(0.8, steady(7000.0), 0.15, 1.3)], -0.3);
pub static TOM: Player = drum(&[tone(Sine, sweep(200.0, 110.0, 0.12), 0.45, 0.28)], 0.3);
pub static BLOCK: Player =
    drum(&[tone(Bell { ratio: 1.5, depth: sweep(1.2, 0.0, 0.03) }, steady(784.0), 0.2, 0.08)], 0.55);
