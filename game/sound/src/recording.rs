//! The sound of a recorded match, made without a device.

use antics_feel::{CueTracker, History, Pose, SignalTracker, View};
use antics_sim::party::{self, Arena};
use antics_sim::{State, TICKS_PER_SECOND, World};
use glam::{Quat, Vec3};

use crate::block::SAMPLE_RATE;
use crate::direction::director::Director;
use crate::direction::scene::{Scene, Setting};
use crate::mixer::{Mixer, Volumes};

const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
const SAMPLES_PER_TICK: usize = 2 * (SAMPLE_RATE / TICKS_PER_SECOND) as usize;
/// Above the body and behind it.
const CHASE_M: Vec3 = Vec3::new(0.0, 3.0, 7.0);
/// The share of a turn that the ears follow in each tick.
const SWING: f32 = 0.12;

/// Renders a match tick by tick, as someone who chases one seat would hear it.
pub struct Recording {
    followed: usize,
    volumes: Volumes,
    cues: CueTracker,
    signals: SignalTracker,
    view: View,
    director: Director,
    pub(crate) mixer: Mixer,
    samples: [i16; SAMPLES_PER_TICK],
}

impl Recording {
    /// While the followed seat is empty, the ears stay where they are.
    pub fn new(followed: usize, volumes: Volumes) -> Self {
        Self {
            followed,
            volumes,
            cues: CueTracker::default(),
            signals: SignalTracker::default(),
            view: View::default(),
            director: Director::default(),
            mixer: Mixer::default(),
            samples: [0; SAMPLES_PER_TICK],
        }
    }

    /// The sound of the next tick at [`SAMPLE_RATE`], left and right in turn.
    /// `party` is the same tick whole, unless the match is under rules 1.
    pub fn tick(&mut self, world: &World, state: &State, party: Option<(&Arena, &party::State)>) -> &[i16] {
        self.chase(state);
        let heard = self.cues.collect(History(std::slice::from_ref(state)));
        let signals = self.signals.collect(party.map_or(&[], |(_, state)| std::slice::from_ref(state)));
        let scene = Scene {
            world,
            state,
            party,
            heard: &heard,
            signals: &signals,
            view: self.view,
            followed: Some(self.followed),
            companions: &[],
            seconds: TICK_S,
            setting: Setting::Match,
            volumes: self.volumes,
        };
        self.director.hear(&mut self.mixer, &scene);
        for pair in self.samples.as_chunks_mut().0 {
            *pair = (self.mixer.next_frame() * f32::from(i16::MAX)).round().as_i16vec2().to_array();
        }
        &self.samples
    }

    fn chase(&mut self, state: &State) {
        let Some(seat) = state.seats.get(self.followed).filter(|seat| seat.is_taken()) else { return };
        let body = Pose::of(&seat.body);
        let rotation = self.view.pose.rotation.lerp(Quat::from_rotation_y(-body.heading()), SWING);
        self.view.pose = Pose { position: body.position + rotation * CHASE_M, rotation };
    }
}
