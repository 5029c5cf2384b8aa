//! Matches to listen to.

use std::sync::{Arc, LazyLock};

use antics_content::{DEFAULT_MAP, FullTuning, ImageScale, Level};
use antics_feel::{Pose, View};
use antics_sim::party::{self, Arena, Arenas, Length, Options, Phase, Program, State};
use antics_sim::{Occupant, TICKS_PER_SECOND, World};

use crate::direction::director::Director;
use crate::direction::scene::{Scene, Setting};
use crate::effects::effect::Effect;
use crate::mixer::{Mixer, Volumes};
use crate::tests::measure::pull;

pub const MUSIC_ONLY: Volumes = Volumes { master: 1.0, music: 1.0, effects: 0.0 };
pub const EFFECTS_ONLY: Volumes = Volumes { master: 1.0, music: 0.0, effects: 1.0 };

pub static ARENAS: LazyLock<Arenas> = LazyLock::new(|| {
    let (level, tuning) =
        (Level::load(DEFAULT_MAP, ImageScale::default()).unwrap().level, FullTuning::shipped());
    let world = Arc::new(World::new(level.map, tuning.base));
    Arenas::new(Arc::new(Arena::new(world, tuning.party)), [])
});

pub fn arena() -> &'static Arena {
    ARENAS.get(0)
}

/// A short match with the first seats taken, at the start of its countdown.
pub fn seated(program: Program, seed: u64, occupant: Occupant, count: usize) -> State {
    let mut options = Options::new(program);
    options.length = Length::Short;
    let mut state = State::new(&ARENAS, options, seed);
    let holder = |seat| if seat < count { (occupant, seat as u64 + 1) } else { (Occupant::Empty, 0) };
    state.reseat(&ARENAS, std::array::from_fn(holder));
    state
}

pub fn has_ended(state: &State) -> bool {
    state.round.phase == Phase::Podium && state.round.phase_ticks > 4 * TICKS_PER_SECOND
}

/// Every state from this one to a few seconds into the podium. People press nothing.
pub fn played(first: State) -> Vec<State> {
    let next = |state: &State| {
        let mut next = *state;
        party::step(&ARENAS, &mut next, &Default::default());
        (!has_ended(&next)).then_some(next)
    };
    std::iter::successors(Some(first), next).collect()
}

/// A frame of a match in which nothing is cued, heard from the first seat's own place.
pub fn scene(state: &State) -> Scene<'_> {
    Scene {
        world: arena().world(),
        state: &state.base,
        party: Some((arena(), state)),
        heard: &[],
        signals: &[],
        view: View { pose: Pose::of(&state.base.seats[0].body), field_of_view: 1.0 },
        followed: Some(0),
        companions: &[],
        seconds: 1.0 / TICKS_PER_SECOND as f32,
        setting: Setting::Match,
        volumes: Volumes::default(),
    }
}

#[derive(Default)]
pub struct Listener {
    pub director: Director,
    pub mixer: Mixer,
}

impl Listener {
    /// The effects that begin to sound with this frame.
    pub fn hear(&mut self, scene: &Scene) -> Vec<Effect> {
        self.director.hear(&mut self.mixer, scene);
        pull(&mut self.mixer, 0.0015);
        self.mixer.effects.started.drain(..).map(|request| request.effect).collect()
    }

    pub fn hear_all(&mut self, states: &[State]) -> Vec<Effect> {
        states.iter().flat_map(|state| self.hear(&scene(state))).collect()
    }
}

/// The sound of one frame, and of so many seconds after it.
pub fn sound_of(scene: &Scene, seconds: f32) -> Vec<glam::Vec2> {
    let mut mixer = Mixer::default();
    Director::default().hear(&mut mixer, scene);
    pull(&mut mixer, seconds)
}

pub fn count(effects: &[Effect], effect: Effect) -> usize {
    effects.iter().filter(|&&other| other == effect).count()
}
