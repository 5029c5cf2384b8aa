//! One frame's picture of the match, which every view, sound and screen reads.

use std::sync::Arc;

use antics_content::{DEFAULT_MAP, ImageScale, Level, shipped_tuning};
use antics_feel::{Cast, CueTracker, Drawn, Heard, History, View};
use antics_session::Client;
use antics_sim::{Occupant, Rules, SEATS, State, TICKS_PER_SECOND};
use bevy::prelude::*;

use super::settings::Settings;
use super::source::Source;
use super::{Hands, Phase};

/// Longer than any rollback, with room for a slow frame.
pub const HISTORY_TICKS: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Show {
    /// Bots play behind the menu and the lobby.
    #[default]
    Backdrop,
    Playing,
    /// As a spectator, or in a replay.
    Watching,
}

#[derive(Resource)]
pub struct Scene {
    pub show: Show,
    pub level: Arc<Level>,
    pub world: Arc<antics_sim::World>,
    pub names: [String; SEATS],
    /// The player's own seat.
    pub local: Option<usize>,
    /// Whom the camera follows. `None` flies freely.
    pub followed: Option<usize>,
    /// The state that has the winner, once a confirmed one has.
    pub result: Option<State>,
    pub drawn: [Option<Drawn>; SEATS],
    pub heard: Vec<Heard>,
    pub view: View,
    /// The seconds of play in this frame: none while a replay is paused.
    pub seconds: f32,
    history: Vec<State>,
    cast: Cast,
    cues: CueTracker,
    backdrop_ticks: f32,
}

impl Default for Scene {
    fn default() -> Self {
        let level =
            Level::load(DEFAULT_MAP, ImageScale::default()).expect("the default map is shipped").level;
        let world = Arc::new(antics_sim::World::new(level.map.clone(), shipped_tuning()));
        Self {
            show: Show::Backdrop,
            level: Arc::new(level),
            history: vec![backdrop_start(&world)],
            world,
            names: default(),
            local: None,
            followed: None,
            result: None,
            drawn: default(),
            heard: Vec::new(),
            view: default(),
            seconds: 0.0,
            cast: default(),
            cues: default(),
            backdrop_ticks: 0.0,
        }
    }
}

impl Scene {
    pub fn state(&self) -> &State {
        History(&self.history).newest()
    }

    pub fn bodies(&self) -> impl Iterator<Item = (usize, &Drawn)> {
        self.drawn.iter().enumerate().filter_map(|(seat, drawn)| Some((seat, drawn.as_ref()?)))
    }

    pub fn followed_body(&self) -> Option<&Drawn> {
        self.drawn[self.followed?].as_ref()
    }

    /// Follows the next taken seat, going round by `step`.
    pub fn follow_next(&mut self, step: usize) {
        let from = self.followed.unwrap_or(SEATS - 1);
        self.followed =
            (1..=SEATS).map(|count| (from + count * step) % SEATS).find(|&seat| self.drawn[seat].is_some());
    }

    fn stage(&mut self, show: Show, level: &Arc<Level>, world: &Arc<antics_sim::World>) {
        if show != self.show || !Arc::ptr_eq(level, &self.level) {
            (self.show, self.level, self.world) = (show, level.clone(), world.clone());
            self.history = vec![backdrop_start(world)];
            (self.local, self.result, self.cast) = (None, None, default());
            self.followed = (show == Show::Watching).then_some(0);
        }
    }

    fn observe_client(&mut self, client: &Client) -> Option<()> {
        let (level, world) = client.level()?;
        let Some(timeline) = client.timeline() else {
            self.stage(Show::Backdrop, level, world);
            return None;
        };
        let me = client.room().me().0;
        let local =
            timeline.latest().taken_seats().find(|(_, seat)| seat.owner == me).map(|(index, _)| index);
        self.stage(if local.is_some() { Show::Playing } else { Show::Watching }, level, world);
        let newest = timeline.latest().tick;
        self.history.clear();
        self.history
            .extend((newest.saturating_sub(HISTORY_TICKS)..=newest).filter_map(|tick| timeline.state(tick)));
        (self.names, self.local, self.followed) = (client.seat_names(), local, local.or(self.followed));
        self.result = timeline.decided().copied();
        Some(())
    }

    fn advance_backdrop(&mut self) {
        let (level, world) = (self.level.clone(), self.world.clone());
        self.stage(Show::Backdrop, &level, &world);
        self.backdrop_ticks += self.seconds * TICKS_PER_SECOND as f32;
        while self.backdrop_ticks >= 1.0 {
            self.backdrop_ticks -= 1.0;
            let mut state = *self.state();
            antics_sim::step(&world, &mut state, &default());
            self.history.push(state);
        }
    }
}

fn backdrop_start(world: &antics_sim::World) -> State {
    let mut state = State::new(world, Rules::default(), 5);
    (0..SEATS).for_each(|seat| state.seat(world, seat, Occupant::Bot, 0));
    state
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Scene>().add_systems(Update, observe.in_set(Phase::Observe));
}

pub fn observe(
    mut scene: ResMut<Scene>,
    mut source: ResMut<Source>,
    settings: Res<Settings>,
    hands: Res<Hands>,
    time: Res<Time>,
) {
    let scene = &mut *scene;
    let before = (scene.show, scene.state().seed);
    scene.seconds = time.delta_secs();
    if let Some(viewer) = &mut source.viewer {
        scene.stage(Show::Watching, &viewer.replay.level, &viewer.replay.world);
        scene.seconds = viewer.advance(scene.seconds, &mut scene.history);
        scene.names = viewer.replay.names_at(viewer.position as u32).clone();
    } else if source.party.as_ref().and_then(|party| scene.observe_client(party.lock().client()?)).is_none() {
        scene.advance_backdrop();
    }
    scene.history.drain(..scene.history.len().saturating_sub(HISTORY_TICKS as usize + 1));
    if before != (scene.show, scene.state().seed) {
        hands.lock().reset();
    }

    let history = History(&scene.history);
    scene.drawn = scene.cast.frame(&scene.world, history, &settings.smoothing, scene.local, scene.seconds);
    scene.heard = scene.cues.collect(history);
    if scene.followed.is_some() && scene.followed_body().is_none() {
        scene.follow_next(1);
    }
}
