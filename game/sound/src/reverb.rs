//! A little air around the sound: four echoes that feed each other.

use glam::Vec2;

use crate::block::{BLOCK_FRAMES, Mono, Stereo, flushed};

/// In frames. They are primes, so that no two echoes keep falling together.
const LENGTHS: [usize; 4] = [1237, 1693, 2203, 2819];
/// It dies away in about 0.8 s.
const FEEDBACK: f32 = 0.68;
/// The share of the highs that each echo keeps.
const CLARITY: f32 = 0.4;
/// What is below about 250 Hz stays dry, or the bass would boom.
const BASS_SHARE: f32 = 0.035;

struct Line {
    frames: Vec<f32>,
    position: usize,
    dulled: f32,
}

impl Line {
    fn read(&mut self) -> Mono {
        let mut block = [0.0; BLOCK_FRAMES];
        let (mut position, mut dulled) = (self.position, self.dulled);
        for sample in &mut block {
            dulled = dulled * (1.0 - CLARITY) + self.frames[position] * CLARITY;
            *sample = dulled;
            position = if position + 1 == self.frames.len() { 0 } else { position + 1 };
        }
        self.dulled = flushed(dulled);
        block
    }

    #[inline(always)]
    fn write(&mut self, sample: f32) {
        self.frames[self.position] = flushed(sample);
        self.position = if self.position + 1 == self.frames.len() { 0 } else { self.position + 1 };
    }
}

pub struct Reverb {
    lines: [Line; 4],
    bass: Vec2,
}

impl Default for Reverb {
    fn default() -> Self {
        let line = |length| Line { frames: vec![0.0; length], position: 0, dulled: 0.0 };
        Self { lines: LENGTHS.map(line), bass: Vec2::ZERO }
    }
}

impl Reverb {
    /// Adds to `bus` the echoes of all that has been sent.
    pub fn add(&mut self, bus: &mut Stereo, sent: &Stereo) {
        let echoes = self.lines.each_mut().map(Line::read);
        for frame in 0..BLOCK_FRAMES {
            self.bass += (sent[frame] - self.bass) * BASS_SHARE;
            let input = sent[frame] - self.bass;
            let (a, b, c, d) = (echoes[0][frame], echoes[1][frame], echoes[2][frame], echoes[3][frame]);
            bus[frame] += Vec2::new(a + d, b + c);
            // Halved, these four sums keep the energy and spread it evenly.
            self.lines[0].write(input.x + (a + b + c + d) * (FEEDBACK / 2.0));
            self.lines[1].write(input.y + (a - b + c - d) * (FEEDBACK / 2.0));
            self.lines[2].write(input.y + (a + b - c - d) * (FEEDBACK / 2.0));
            self.lines[3].write(input.x + (a - b - c + d) * (FEEDBACK / 2.0));
        }
        self.bass = self.bass.map(flushed);
    }
}
