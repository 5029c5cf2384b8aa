//! How a tune is written down. Every bar has four beats, and a line of 1, 2, 4, 8 or 16 steps fills it.

use crate::notation::{self, Key};
use crate::synth::tone::Tone;

pub const STEPS_PER_BEAT: usize = 4;
pub const STEPS_PER_BAR: usize = 16;

/// One member of the band.
pub struct Player {
    pub tones: &'static [Tone],
    /// From −1 at the left to 1 at the right.
    pub pan: f32,
    /// The bottom of the octave in which it plays the chords. A drum has none.
    pub lowest: Option<Key>,
}

/// A player and its pattern, which follows the chords and repeats. `|` parts the bars of a longer one.
///
/// `1`, `3`, `5` and `8` are the chord's root, third, fifth and octave, and `c` is all of it.
/// For a drum, `x` is a stroke and `o` a soft one.
pub struct Part(pub &'static Player, pub &'static str);

pub struct Section {
    /// A line to a bar: its chords, `|`, and its melody.
    pub bars: &'static str,
    /// Who plays the melody, if anyone does.
    pub leads: &'static [&'static Player],
    pub parts: &'static [Part],
}

pub struct Tune {
    pub beats_per_minute: f32,
    /// The share by which the first half of each beat is longer, and the second shorter.
    pub swing: f32,
    /// In order, and round again.
    pub sections: &'static [Section],
    /// It leads out of each section, in the last bar.
    pub fill: &'static [Part],
    /// The section at which a lift begins.
    pub climax: usize,
}

#[derive(Clone, Copy)]
pub struct Bar {
    pub chords: &'static str,
    pub melody: &'static str,
}

impl Section {
    pub fn bars(&self) -> impl Iterator<Item = Bar> {
        self.bars
            .split('\n')
            .filter_map(|line| line.split_once('|'))
            .map(|(chords, melody)| Bar { chords, melody })
    }
}

impl Part {
    /// Its line in this bar of a section.
    pub fn line(&self, bar: usize) -> &'static str {
        self.1.split('|').cycle().nth(bar).unwrap_or_default()
    }
}

impl Bar {
    /// Several chords share the bar equally.
    pub fn chord(self, step: usize) -> Option<[Key; 3]> {
        let index = step * notation::steps(self.chords) / STEPS_PER_BAR;
        notation::chord(self.chords.split_ascii_whitespace().nth(index)?)
    }
}

/// What a line strikes on this sixteenth of its bar, and for how many sixteenths.
pub fn struck(line: &str, step: usize) -> Option<(&str, usize)> {
    let stride = STEPS_PER_BAR.checked_div(notation::steps(line))?;
    let note = notation::notes(line).find(|note| note.step * stride == step)?;
    Some((note.name, note.steps * stride))
}
