//! Music, effects and drones, mixed into one stream.

use antics_sim::SEATS;
use glam::Vec2;

use crate::block::{self, BLOCK_FRAMES, SILENCE, Stereo};
use crate::effects::effect::Effect;
use crate::effects::player::{EffectPlayer, Request};
use crate::limiter::Limiter;
use crate::music::band::Band;
use crate::reverb::Reverb;
use crate::synth::drone::DroneVoice;

/// With both sliders at the top, this leaves the music well under the effects.
const MUSIC_LEVEL: f32 = 0.2;
const PAUSED_MUSIC: f32 = 0.25;
/// The shares that go to the reverb.
const MUSIC_AIR: f32 = 0.22;
const EFFECTS_AIR: f32 = 0.06;
const SLIDER_GLIDE_S: f32 = 0.015;
const DUCK_S: f32 = 0.03;
const RECOVER_S: f32 = 0.3;

/// The positions of the sliders, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// Of everything.
    pub master: f32,
    /// Of the tunes.
    pub music: f32,
    /// Of everything else: events, jingles, engines and the interface.
    pub effects: f32,
}

impl Default for Volumes {
    /// All at the top.
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0 }
    }
}

/// Squared, so that equal moves of a slider sound about equal. What is not a number is silent.
fn gain(slider: f32) -> f32 {
    if slider > 0.0 { (slider * slider).min(1.0) } else { 0.0 }
}

/// What the interface can sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InterfaceSound {
    /// A button is pressed.
    Click,
    /// A prompt has been obeyed.
    LessonDone,
}

/// Makes the sound that a [`Director`](crate::Director) asks for. It allocates only when it is made.
pub struct Mixer {
    pub(crate) volumes: Volumes,
    pub(crate) is_paused: bool,
    pub(crate) band: Band,
    pub(crate) effects: EffectPlayer,
    /// By seat.
    pub(crate) engines: [DroneVoice; SEATS],
    pub(crate) hum: DroneVoice,
    music_gain: f32,
    effects_gain: f32,
    master_gain: f32,
    /// What a pause or a big event leaves of the music.
    music_share: f32,
    reverb: Reverb,
    limiter: Limiter,
    block: Stereo,
    next: usize,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            volumes: Volumes::default(),
            is_paused: false,
            band: Band::default(),
            effects: EffectPlayer::default(),
            engines: std::array::from_fn(|seat| DroneVoice::new(seat as u32 + 1)),
            hum: DroneVoice::new(0),
            music_gain: 0.0,
            effects_gain: 0.0,
            master_gain: 0.0,
            music_share: 1.0,
            reverb: Reverb::default(),
            limiter: Limiter::default(),
            block: SILENCE,
            next: BLOCK_FRAMES,
        }
    }
}

impl Mixer {
    /// At the volume of the effects, in every setting and also while the game is paused.
    pub fn play_interface(&mut self, sound: InterfaceSound) {
        self.effects.play(Request::new(match sound {
            InterfaceSound::Click => Effect::Click,
            InterfaceSound::LessonDone => Effect::LessonDone,
        }));
    }

    /// Left and right, at [`SAMPLE_RATE`](crate::SAMPLE_RATE), and always within ±0.9.
    #[inline]
    pub fn next_frame(&mut self) -> Vec2 {
        if self.next == BLOCK_FRAMES {
            self.render();
            self.next = 0;
        }
        self.next += 1;
        self.block[self.next - 1]
    }

    fn render(&mut self) {
        let (mut music, mut effects) = (SILENCE, SILENCE);
        self.band.render(&mut music);
        self.effects.render(&mut effects, self.band.key());
        for drone in self.engines.iter_mut().chain([&mut self.hum]) {
            drone.render(&mut effects);
        }

        let music_from = self.music_level();
        let (effects_from, master_from) = (self.effects_gain, self.master_gain);
        self.move_the_faders();
        let (mut mix, mut sent) = (SILENCE, SILENCE);
        for (source, from, to, air) in [
            (&music, music_from, self.music_level(), MUSIC_AIR),
            (&effects, effects_from, self.effects_gain, EFFECTS_AIR),
        ] {
            block::add(&mut mix, source, from, to);
            block::add(&mut sent, source, from * air, to * air);
        }
        self.reverb.add(&mut mix, &sent);

        // The master comes last, so that the mix is the same at any volume.
        self.block = SILENCE;
        block::add(&mut self.block, &self.limiter.limit(mix), master_from, self.master_gain);
    }

    fn music_level(&self) -> f32 {
        MUSIC_LEVEL * self.music_gain * self.music_share
    }

    fn move_the_faders(&mut self) {
        self.music_gain = block::glide(self.music_gain, gain(self.volumes.music), SLIDER_GLIDE_S);
        self.effects_gain = block::glide(self.effects_gain, gain(self.volumes.effects), SLIDER_GLIDE_S);
        self.master_gain = block::glide(self.master_gain, gain(self.volumes.master), SLIDER_GLIDE_S);
        // The music makes way only for what can be heard.
        let ducked = 1.0 - self.effects.duck() * self.effects_gain.sqrt();
        let share = if self.is_paused { ducked.min(PAUSED_MUSIC) } else { ducked };
        let seconds = if share < self.music_share { DUCK_S } else { RECOVER_S };
        self.music_share = block::glide(self.music_share, share, seconds);
    }
}
