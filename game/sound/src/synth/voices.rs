//! A fixed number of voices, of which the faintest makes way.

use antics_sim::Rng;

use crate::block::Stereo;
use crate::space::Place;
use crate::synth::tone::Tone;
use crate::synth::voice::Voice;

/// Short enough to free the voice at once, and long enough not to click.
const STOLEN_FADE_S: f32 = 0.008;

/// How a tone is to be played.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// A factor on the tone's.
    pub pitch: f32,
    pub place: Place,
    /// For a note: the seconds until it begins, and for which it is written.
    pub timing: Option<(f32, f32)>,
}

pub struct Voices {
    /// It never outgrows its first capacity, half of which is for those that fade out.
    voices: Vec<Voice>,
    most: usize,
    seeds: Rng,
}

impl Voices {
    pub fn new(most: usize) -> Self {
        Self { voices: Vec::with_capacity(most * 2), most, seeds: Rng(most as u64) }
    }

    pub fn start(&mut self, tone: &'static Tone, stroke: Stroke) {
        let mut voice = Voice::new(tone, stroke.pitch, stroke.place, self.seeds.bits() as u32);
        if let Some((delay_s, length_s)) = stroke.timing {
            voice = voice.timed(delay_s, length_s);
        }
        if self.make_room(voice.loudness()) {
            self.voices.push(voice);
        }
    }

    fn make_room(&mut self, loudness: f32) -> bool {
        if self.voices.iter().filter(|voice| !voice.is_fading()).count() >= self.most {
            let sounding = self.voices.iter_mut().filter(|voice| !voice.is_fading());
            match sounding.min_by(|one, other| one.loudness().total_cmp(&other.loudness())) {
                Some(faintest) if faintest.loudness() < loudness => faintest.fade_out(STOLEN_FADE_S),
                _ => return false,
            }
            self.voices.retain(|voice| !voice.has_ended());
        }
        self.voices.len() < self.most * 2
    }

    pub fn fade_out(&mut self, seconds: f32) {
        self.voices.iter_mut().for_each(|voice| voice.fade_out(seconds));
    }

    pub fn render(&mut self, bus: &mut Stereo) {
        self.voices.retain_mut(|voice| {
            voice.render(bus);
            !voice.has_ended()
        });
    }
}
