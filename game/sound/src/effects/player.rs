//! Effects from the moment that they are asked for until they end.

use antics_sim::Rng;

use crate::block::{BLOCK_S, Stereo};
use crate::effects::effect::Effect;
use crate::notation;
use crate::space::Place;
use crate::synth::voices::{Stroke, Voices};

const VOICES: usize = 64;
const MOST_WAITING: usize = 64;
/// Fainter than this is not worth a voice.
const FAINTEST: f32 = 0.01;
/// If nothing is pulled for this long there is no device yet, and what waits would come in a burst.
const STALE_S: f32 = 1.0;
/// The most by which the pitch of a repeat differs: most of a semitone, or if it is tuned, seven cents.
const VARIATION: f32 = 0.05;
const TUNED_VARIATION: f32 = 0.004;

/// An effect to be played.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub effect: Effect,
    pub place: Place,
    /// Above the pitch at which it is written.
    pub semitones: i32,
}

impl Request {
    /// In the listener's head.
    pub fn new(effect: Effect) -> Self {
        Self { effect, place: Place::CENTRE, semitones: 0 }
    }
}

pub struct EffectPlayer {
    waiting: Vec<Request>,
    waited_s: f32,
    voices: Voices,
    rng: Rng,
    duck: f32,
    duck_s: f32,
    #[cfg(test)]
    pub started: Vec<Request>,
}

impl Default for EffectPlayer {
    fn default() -> Self {
        Self {
            waiting: Vec::with_capacity(MOST_WAITING),
            waited_s: 0.0,
            voices: Voices::new(VOICES),
            rng: Rng(1),
            duck: 0.0,
            duck_s: 0.0,
            #[cfg(test)]
            started: Vec::new(),
        }
    }
}

impl EffectPlayer {
    pub fn play(&mut self, request: Request) {
        if request.place.gains.max_element() < FAINTEST {
            return;
        }
        if self.waiting.len() == MOST_WAITING {
            self.waiting.remove(0);
        }
        self.waiting.push(request);
    }

    /// The game's time passes, whether or not any sound is pulled.
    pub fn pass(&mut self, seconds: f32) {
        if self.waited_s > STALE_S {
            self.waiting.clear();
        }
        self.waited_s += seconds;
    }

    /// The share by which the music should make way now.
    pub fn duck(&self) -> f32 {
        self.duck
    }

    /// `key` is the semitones by which the music is raised.
    pub fn render(&mut self, bus: &mut Stereo, key: i32) {
        self.waited_s = 0.0;
        self.duck_s = (self.duck_s - BLOCK_S).max(0.0);
        if self.duck_s == 0.0 {
            self.duck = 0.0;
        }
        while let Some(request) = self.waiting.pop() {
            self.start(request, key);
        }
        self.voices.render(bus);
    }

    fn start(&mut self, request: Request, key: i32) {
        #[cfg(test)]
        self.started.push(request);
        let (recipe, place) = (request.effect.recipe(), request.place);
        let (key, variation) = if recipe.is_tuned { (key, TUNED_VARIATION) } else { (0, VARIATION) };
        let varied = 1.0 + variation * self.rng.signed_unit().to_num::<f32>();
        let pitch = notation::ratio(request.semitones + key) * varied;
        for tone in recipe.tones {
            if tone.notes.is_empty() {
                self.voices.start(tone, Stroke { pitch, place, timing: None });
            }
            for note in notation::notes(tone.notes) {
                let Some(key) = notation::key(note.name) else { continue };
                let timing = Some((note.step as f32 * tone.step_s, note.steps as f32 * tone.step_s));
                self.voices.start(tone, Stroke { pitch: pitch * notation::hertz(key), place, timing });
            }
        }
        let duck = recipe.duck * place.gains.length().min(1.0);
        if duck > self.duck {
            self.duck = duck;
            self.duck_s = self.duck_s.max(recipe.duck_s);
        }
    }
}
