//! Plays a tune step by step, and moves to another on the beat.

use crate::block::{BLOCK_S, Stereo};
use crate::music::players::{BASS_DRUM, CYMBAL, HARP, SHAKER, TOM};
use crate::music::score::{self, Bar, Part, Player, STEPS_PER_BAR, STEPS_PER_BEAT};
use crate::music::tunes::list::Title;
use crate::notation::{self, Key};
use crate::space::Place;
use crate::synth::voices::{Stroke, Voices};

const VOICES: usize = 40;
/// What still rings of the last tune dies away under the next.
const CHANGE_FADE_S: f32 = 0.12;
const SOFT_STROKE: f32 = 0.5;

/// How urgently a tune is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lift {
    #[default]
    None,
    LastSeconds,
    SuddenDeath,
}

static HURRY: [Part; 3] = [
    Part(&SHAKER, "x o x o x o x o x o x o x o x o"),
    Part(&HARP, "1 3 5 8 1 3 5 8 1 3 5 8 5 8 5 3"),
    Part(&CYMBAL, "x | ."),
];
static HEARTBEAT: [Part; 2] =
    [Part(&TOM, "x o . . x o . . x o . . x o x o"), Part(&BASS_DRUM, ". o . o . o . o")];

impl Lift {
    fn semitones(self) -> i32 {
        match self {
            Self::None => 0,
            Self::LastSeconds => 2,
            Self::SuddenDeath => 3,
        }
    }

    fn tempo(self) -> f32 {
        match self {
            Self::None => 1.0,
            Self::LastSeconds => 1.14,
            Self::SuddenDeath => 1.22,
        }
    }

    fn parts(self) -> impl Iterator<Item = &'static Part> {
        let hurry = if self == Self::None { &[][..] } else { &HURRY };
        hurry.iter().chain(if self == Self::SuddenDeath { &HEARTBEAT[..] } else { &[] })
    }
}

/// What the band is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    pub title: Title,
    pub lift: Lift,
}

impl Music {
    pub fn plain(title: Title) -> Self {
        Self { title, lift: Lift::None }
    }
}

pub struct Band {
    pub wanted: Option<Music>,
    playing: Option<Music>,
    section: usize,
    bar: usize,
    step: usize,
    until_step_s: f32,
    voices: Voices,
}

impl Default for Band {
    fn default() -> Self {
        let voices = Voices::new(VOICES);
        Self { wanted: None, playing: None, section: 0, bar: 0, step: 0, until_step_s: 0.0, voices }
    }
}

impl Band {
    /// The semitones by which the music is raised, or is about to be.
    pub fn key(&self) -> i32 {
        self.wanted.map_or(0, |music| music.lift.semitones())
    }

    pub fn render(&mut self, bus: &mut Stereo) {
        let is_on_the_beat = self.until_step_s <= 0.0 && self.step.is_multiple_of(STEPS_PER_BEAT);
        // A round's first beat falls on "go", wherever the countdown's roll has got to.
        let may_change = is_on_the_beat || self.playing.is_none_or(|music| music.title == Title::Countdown);
        if self.wanted != self.playing && may_change {
            self.change();
        }
        if let Some(music) = self.playing {
            if self.until_step_s <= 0.0 {
                self.play_step(music);
            }
            self.until_step_s -= BLOCK_S;
        }
        self.voices.render(bus);
    }

    fn change(&mut self) {
        self.voices.fade_out(CHANGE_FADE_S);
        self.playing = self.wanted;
        self.section = match self.playing {
            Some(music) if music.lift != Lift::None => music.title.tune().climax,
            _ => 0,
        };
        self.bar = 0;
        self.step = 0;
        self.until_step_s = 0.0;
    }

    fn play_step(&mut self, music: Music) {
        let tune = music.title.tune();
        let section = &tune.sections[self.section];
        let Some(bar) = section.bars().nth(self.bar) else { return };
        let is_last_bar = section.bars().nth(self.bar + 1).is_none();
        let step_s = 60.0 / (tune.beats_per_minute * music.lift.tempo()) / STEPS_PER_BEAT as f32;

        if let Some((name, steps)) = score::struck(bar.melody, self.step)
            && let Some(key) = notation::key(name)
        {
            for lead in section.leads {
                self.strike(lead, Some(key), self.accent(), steps as f32 * step_s);
            }
        }
        let fill = if is_last_bar { tune.fill } else { &[] };
        for part in section.parts.iter().chain(fill).chain(music.lift.parts()) {
            self.accompany(part, bar, step_s);
        }

        let is_first_half = self.step % STEPS_PER_BEAT < STEPS_PER_BEAT / 2;
        self.until_step_s += step_s * if is_first_half { 1.0 + tune.swing } else { 1.0 - tune.swing };
        self.step = (self.step + 1) % STEPS_PER_BAR;
        if self.step == 0 && is_last_bar {
            self.bar = 0;
            self.section = (self.section + 1) % tune.sections.len();
        } else if self.step == 0 {
            self.bar += 1;
        }
    }

    /// What falls between the beats is a little softer, as a person would play it.
    fn accent(&self) -> f32 {
        if self.step.is_multiple_of(STEPS_PER_BEAT) { 1.0 } else { 0.85 }
    }

    fn accompany(&mut self, part: &Part, bar: Bar, step_s: f32) {
        let Some((name, steps)) = score::struck(part.line(self.bar), self.step) else { return };
        let (&Part(player, _), length_s) = (part, steps as f32 * step_s);
        let Some((lowest, chord)) = player.lowest.zip(bar.chord(self.step)) else {
            return self.strike(player, None, if name == "o" { SOFT_STROKE } else { 1.0 }, length_s);
        };
        let within_reach = |class: Key| lowest + (class - lowest).rem_euclid(12);
        let [root, third, fifth] = chord;
        let above_root = |class: Key| within_reach(root) + class - root;
        let keys: &[Key] = match name {
            "1" => &[above_root(root)],
            "3" => &[above_root(third)],
            "5" => &[above_root(fifth)],
            "8" => &[above_root(root + 12)],
            // Each note within one octave, so that the voices move little from chord to chord.
            _ => &chord.map(within_reach),
        };
        for &key in keys {
            self.strike(player, Some(key), self.accent(), length_s);
        }
    }

    fn strike(&mut self, player: &Player, key: Option<Key>, strength: f32, length_s: f32) {
        let raised = self.playing.map_or(0, |music| music.lift.semitones());
        let pitch = key.map_or(1.0, |key| notation::hertz(key + raised));
        let place = Place::panned(player.pan).scaled(strength);
        for tone in player.tones {
            self.voices.start(tone, Stroke { pitch, place, timing: Some((0.0, length_s)) });
        }
    }
}
