//! One frame's picture of the match, which every view, sound and screen reads.

use std::sync::Arc;

use antics_content::shipped_tuning;
use antics_feel::{CueTracker, Drawn, Heard, History, Interpolator};
use antics_rollback::replay::ReplayPlayer;
use antics_rollback::{HISTORY_TICKS, MatchView, Snapshot};
use antics_session::{Antics, Playfield};
use antics_sim::{Occupant, Rules, SEATS, State, TICKS_PER_SECOND};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::schedule::FrameSystems;
use super::settings::Settings;
use crate::plan::default_level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    /// Bots play behind the menu and the lobby.
    Backdrop,
    Playing,
    /// As a spectator, or in a replay.
    Watching,
}

/// Its `level` and `world` are those of its [`Playfield`].
#[derive(Resource, Deref)]
pub struct RenderFrame {
    #[deref]
    field: Playfield,
    pub show: Show,
    /// By seat. Empty for the backdrop.
    pub names: Vec<String>,
    /// In the order of the local players.
    pub local_seats: Vec<usize>,
    /// The state that has the winner, once a confirmed one has.
    pub result: Option<State>,
    pub heard: Vec<Heard>,
    /// The seconds of play in this frame: none while a replay is paused.
    pub seconds: f32,
    /// Another show, level or match has begun with this frame.
    pub is_cut: bool,
    /// Consecutive, and never empty.
    history: Vec<State>,
}

impl RenderFrame {
    fn new(show: Show, field: Playfield) -> Self {
        let mut state = State::new(&field.world, Rules::default(), 5);
        (0..SEATS).for_each(|seat| state.seat(&field.world, seat, Occupant::Bot, 0));
        Self {
            field,
            show,
            names: Vec::new(),
            local_seats: Vec::new(),
            result: None,
            heard: Vec::new(),
            seconds: 0.0,
            is_cut: true,
            history: vec![state],
        }
    }

    /// The newest, which may be a prediction.
    pub fn state(&self) -> &State {
        History(&self.history).newest()
    }
}

/// Whoever has a seat, as they are to be drawn in this frame. The entity lasts while the seat is taken.
#[derive(Component, Deref)]
#[require(Transform, Visibility)]
pub struct SeatBody {
    pub seat: usize,
    #[deref]
    pub drawn: Drawn,
}

/// The bodies, by seat.
#[derive(SystemParam)]
pub struct Bodies<'w, 's>(Query<'w, 's, &'static SeatBody>);

impl Bodies<'_, '_> {
    /// In the order of their seats.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Drawn)> {
        (0..SEATS).filter_map(|seat| Some((seat, self.get(seat)?)))
    }

    pub fn get(&self, seat: usize) -> Option<&Drawn> {
        self.0.iter().find(|body| body.seat == seat).map(|body| &body.drawn)
    }
}

/// After it, the [`RenderFrame`] and the bodies are this frame's.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObserveMatch;

pub fn plugin(app: &mut App) {
    let backdrop = RenderFrame::new(Show::Backdrop, Playfield::new(default_level(), shipped_tuning()));
    let observe = (observe_match, play_the_backdrop, hear_cues, place_bodies).chain();
    app.insert_resource(backdrop)
        .add_systems(Update, observe.in_set(ObserveMatch).in_set(FrameSystems::Observe));
}

fn observe_match(
    mut frame: ResMut<RenderFrame>,
    view: MatchView<Antics>,
    snapshot: Option<Res<Snapshot<Antics>>>,
    replay: Option<Res<ReplayPlayer<Antics>>>,
    time: Res<Time>,
) {
    let local_seats = snapshot.as_deref().map_or(&[][..], Snapshot::local_seats);
    let show = match view.state() {
        None => Show::Backdrop,
        Some(_) if local_seats.is_empty() => Show::Watching,
        Some(_) => Show::Playing,
    };
    let field = view.world().map_or(&frame.field, |field| field);
    if show != frame.show || !Arc::ptr_eq(&field.level, &frame.level) {
        *frame = RenderFrame::new(show, field.clone());
    } else {
        frame.is_cut = view.state().is_some_and(|state| state.seed != frame.state().seed);
    }
    frame.seconds = replay.map_or(time.delta_secs(), |replay| replay.played_seconds());
    // A replay jumps where its recorder missed ticks.
    if let Some(unbroken) = view.history().chunk_by(|before, after| before.tick + 1 == after.tick).next_back()
    {
        unbroken.clone_into(&mut frame.history);
        view.seat_names().clone_into(&mut frame.names);
        local_seats.clone_into(&mut frame.local_seats);
        frame.result = snapshot.and_then(|snapshot| snapshot.result);
    }
}

fn play_the_backdrop(mut frame: ResMut<RenderFrame>, mut due_ticks: Local<f32>) {
    if frame.show != Show::Backdrop {
        return;
    }
    *due_ticks += frame.seconds * TICKS_PER_SECOND as f32;
    while *due_ticks >= 1.0 {
        *due_ticks -= 1.0;
        let mut state = *frame.state();
        antics_sim::step(&frame.world, &mut state, &default());
        frame.history.push(state);
    }
    let too_old = frame.history.len().saturating_sub(HISTORY_TICKS);
    frame.history.drain(..too_old);
}

fn hear_cues(mut frame: ResMut<RenderFrame>, mut cues: Local<CueTracker>) {
    frame.heard = cues.collect(History(&frame.history));
}

fn place_bodies(
    mut commands: Commands,
    mut bodies: Query<(Entity, &mut SeatBody)>,
    mut interpolator: Local<Interpolator>,
    frame: Res<RenderFrame>,
    settings: Res<Settings>,
) {
    if frame.is_cut {
        *interpolator = default();
    }
    let own_seat = frame.local_seats.first().copied();
    let mut unplaced = interpolator.frame(
        &frame.world,
        History(&frame.history),
        &settings.smoothing,
        own_seat,
        frame.seconds,
    );
    for (entity, mut body) in &mut bodies {
        match unplaced[body.seat].take() {
            Some(drawn) => body.drawn = drawn,
            None => commands.entity(entity).despawn(),
        }
    }
    for (seat, drawn) in unplaced.into_iter().enumerate() {
        if let Some(drawn) = drawn {
            commands.spawn(SeatBody { seat, drawn });
        }
    }
}
