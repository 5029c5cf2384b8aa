//! One frame's picture of the match, which every view, sound and screen reads.

use std::sync::Arc;

use antics_content::FullTuning;
use antics_feel::{BallSmoother, CueTracker, Drawn, DrawnBall, Heard, History, Interpolator, SignalTracker};
use antics_rollback::replay::ReplayPlayer;
use antics_rollback::{HISTORY_TICKS, MatchView, Snapshot};
use antics_session::{Match, Party, Playfield, Venue};
use antics_sim::party::{self, Arena, Phase, Signal};
use antics_sim::{Occupant, Rules, SEATS, State, TICKS_PER_SECOND};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::schedule::FrameSystems;
use super::settings::Settings;
use crate::plan::default_level;

/// Of the first three places.
pub const PODIUM_HEIGHTS_M: [f32; 3] = [1.3, 0.85, 0.45];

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
    pub venue: Arc<Venue>,
    pub show: Show,
    /// By seat. Empty for the backdrop.
    pub names: Vec<String>,
    /// In the order of the local players.
    pub local_seats: Vec<usize>,
    /// The state that has the winner, once a confirmed one has.
    pub result: Option<State>,
    pub heard: Vec<Heard>,
    /// Each with its seat.
    pub signals: Vec<(usize, Signal)>,
    pub ball: Option<DrawnBall>,
    /// The seconds of play in this frame: none while a replay is paused.
    pub seconds: f32,
    /// Another show, level or match has begun with this frame.
    pub is_cut: bool,
    /// Consecutive, and never empty.
    history: Vec<State>,
    /// The same ticks whole, under rules 2.
    party_history: Vec<party::State>,
}

impl RenderFrame {
    fn new(show: Show, venue: Arc<Venue>, field: Playfield) -> Self {
        let mut state = State::new(&field.world, Rules::default(), 5);
        (0..SEATS).for_each(|seat| state.seat(&field.world, seat, Occupant::Bot, 0));
        Self {
            field,
            venue,
            show,
            names: Vec::new(),
            local_seats: Vec::new(),
            result: None,
            heard: Vec::new(),
            signals: Vec::new(),
            ball: None,
            seconds: 0.0,
            is_cut: true,
            history: vec![state],
            party_history: Vec::new(),
        }
    }

    /// The newest, which may be a prediction.
    pub fn state(&self) -> &State {
        History(&self.history).newest()
    }

    /// Likewise, unless the match is under rules 1.
    pub fn party(&self) -> Option<(&Arena, &party::State)> {
        self.party_history.last().map(|state| (state.arena(self.venue.arenas()), state))
    }

    /// In a mode that has teams.
    pub fn team_of(&self, seat: usize) -> Option<usize> {
        self.party_history.last()?.players[seat].team.map(usize::from)
    }

    /// Where it stands, once the match is over.
    pub fn podium(&self) -> Option<antics_sim::Vec2> {
        let (arena, state) = self.party()?;
        (state.round.phase == Phase::Podium).then(|| state.podium(arena))
    }

    /// Teams stand side by side on the ground.
    pub fn has_podium_steps(&self) -> bool {
        self.party().is_some_and(|(_, state)| {
            state.round.phase == Phase::Podium && (state.cup.is_some() || !state.mode().has_teams())
        })
    }

    /// How far the podium lifts a seat's body. The rules have it on the ground.
    pub fn podium_lift_m(&self, seat: usize) -> f32 {
        let step = self
            .party()
            .filter(|_| self.has_podium_steps())
            .and_then(|(arena, state)| state.podium_step(arena, seat));
        step.map_or(0.0, |step| PODIUM_HEIGHTS_M[step])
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
    // This also readies the shipped maps, before any room could be kept waiting for them.
    let venue = Arc::new(Venue::new(default_level(), &FullTuning::shipped()));
    let backdrop = RenderFrame::new(Show::Backdrop, venue.clone(), venue.field(0).clone());
    let observe = (observe_match, play_the_backdrop, hear_cues, place_bodies).chain();
    app.insert_resource(backdrop)
        .add_systems(Update, observe.in_set(ObserveMatch).in_set(FrameSystems::Observe));
}

fn observe_match(
    mut frame: ResMut<RenderFrame>,
    view: MatchView<Party>,
    snapshot: Option<Res<Snapshot<Party>>>,
    replay: Option<Res<ReplayPlayer<Party>>>,
    time: Res<Time>,
) {
    let local_seats = snapshot.as_deref().map_or(&[][..], Snapshot::local_seats);
    let show = match view.state() {
        None => Show::Backdrop,
        Some(_) if local_seats.is_empty() => Show::Watching,
        Some(_) => Show::Playing,
    };
    let venue = view.world().unwrap_or(&frame.venue).clone();
    let field = view.state().map_or(venue.field(0), |state| venue.field_of(state)).clone();
    if show != frame.show || !Arc::ptr_eq(&field.level, &frame.level) {
        *frame = RenderFrame::new(show, venue, field);
    } else {
        frame.is_cut = view.state().is_some_and(|state| state.base().seed != frame.state().seed);
        frame.venue = venue;
    }
    frame.seconds = replay.map_or(time.delta_secs(), |replay| replay.played_seconds());
    // A replay jumps where its recorder missed ticks, and each round of a cup has a seed of its own.
    let follows = |before: &Match, after: &Match| {
        before.base().tick + 1 == after.base().tick && before.base().seed == after.base().seed
    };
    if let Some(unbroken) = view.history().chunk_by(follows).next_back() {
        frame.history = unbroken.iter().map(|state| *state.base()).collect();
        frame.party_history = unbroken.iter().filter_map(Match::party).copied().collect();
        view.seat_names().clone_into(&mut frame.names);
        local_seats.clone_into(&mut frame.local_seats);
        frame.result = snapshot.and_then(|snapshot| snapshot.result.as_ref().map(|result| *result.base()));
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

fn hear_cues(mut frame: ResMut<RenderFrame>, mut cues: Local<CueTracker>, mut signals: Local<SignalTracker>) {
    frame.signals = signals.collect(&frame.party_history);
    frame.heard = cues.collect(History(&frame.history));
}

fn place_bodies(
    mut commands: Commands,
    mut bodies: Query<(Entity, &mut SeatBody)>,
    mut interpolator: Local<Interpolator>,
    mut ball: Local<BallSmoother>,
    mut frame: ResMut<RenderFrame>,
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
    frame.ball = frame.party().and_then(|(arena, _)| {
        ball.frame(arena, &frame.party_history, interpolator.ticks(), &settings.smoothing, frame.seconds)
    });
    for (entity, mut body) in &mut bodies {
        match unplaced[body.seat].take() {
            Some(mut drawn) => {
                if let Some((_, state)) = frame.party() {
                    drawn.flourish = body.flourish;
                    drawn.flourish.follow(state, body.seat, frame.seconds);
                    drawn.pose.position.y += frame.podium_lift_m(body.seat);
                }
                body.drawn = drawn;
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for (seat, drawn) in unplaced.into_iter().enumerate() {
        if let Some(drawn) = drawn {
            commands.spawn(SeatBody { seat, drawn });
        }
    }
}
