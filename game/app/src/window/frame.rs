//! One frame's picture of the match, which every view, sound and screen reads.

use std::sync::Arc;

use antics_content::FullTuning;
use antics_feel::{BallSmoother, Drawn, DrawnBall, Heard, Highlight, History, Interpolator};
use antics_room::MAX_LOCAL_SEATS;
use antics_session::{Playfield, Venue};
use antics_sim::party::{self, Arena, Objective, Phase, Signal};
use antics_sim::{Cue, Rules, SEATS, State};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::lab::OpenLab;
use super::look::Look;
use super::schedule::FrameSystems;
use super::settings::Settings;
use crate::plan::default_level;

/// For how long a body shows a hit, and a landing.
const HIT_S: f32 = 0.45;
const LANDING_S: f32 = 0.25;

/// Of the first three places.
pub const PODIUM_HEIGHTS_M: [f32; 3] = [1.3, 0.85, 0.45];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    /// Bots play behind the menu.
    Backdrop,
    /// Players run about, and nothing counts.
    Lobby,
    Playing,
    /// As a spectator, or in a replay.
    Watching,
    /// The frame is that of the player's own machine.
    Lab,
}

/// Its `level` and `world` are those of its [`Playfield`].
#[derive(Resource, Deref)]
pub struct RenderFrame {
    #[deref]
    pub field: Playfield,
    pub venue: Arc<Venue>,
    pub show: Show,
    /// By seat. Blank for the backdrop.
    pub names: Vec<String>,
    /// By seat.
    pub looks: [Look; SEATS],
    /// By the index of a local player.
    pub local_seats: [Option<usize>; MAX_LOCAL_SEATS],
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
    /// While the winning moment is shown again. All else here is then of that moment.
    pub encore: Option<Encore>,
    /// Consecutive, and never empty.
    history: Vec<State>,
    /// The same ticks whole, under rules 2.
    party_history: Vec<party::State>,
}

#[derive(Clone, Copy)]
pub struct Encore {
    pub highlight: Highlight,
    /// From 0 to 1.
    pub progress: f32,
}

impl RenderFrame {
    pub fn new(show: Show, venue: Arc<Venue>, field: Playfield) -> Self {
        let state = State::new(&field.world, Rules::default(), 0);
        Self {
            field,
            venue,
            show,
            names: vec![String::new(); SEATS],
            looks: Look::share_out(default()),
            encore: None,
            local_seats: default(),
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

    /// Consecutive ticks under rules 2, and at least one.
    pub fn set_history(&mut self, states: &[party::State]) {
        self.set_classic_history(states.iter().map(|state| state.base).collect());
        states.clone_into(&mut self.party_history);
    }

    /// Likewise, under rules 1.
    pub fn set_classic_history(&mut self, states: Vec<State>) {
        self.history = states;
        self.party_history.clear();
    }

    pub fn history(&self) -> History<'_> {
        History(&self.history)
    }

    /// Empty under rules 1.
    pub fn party_history(&self) -> &[party::State] {
        &self.party_history
    }

    /// Before and after that, a card has the screen.
    pub fn is_under_way(&self) -> bool {
        self.party().is_none_or(|(_, state)| state.round.is_live() || state.round.phase == Phase::Over)
    }

    /// Whether a seat's latest gate ended a lap.
    pub fn has_lapped(&self, seat: usize) -> bool {
        let Some((arena, state)) = self.party() else { return false };
        let (Objective::Race(race), Some(course)) = (&state.objective, arena.course()) else { return false };
        usize::from(race.racers[seat].gates).is_multiple_of(course.gates().len())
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
    /// Each from 1, as it happens, down to 0.
    pub hit: f32,
    pub landing: f32,
}

impl SeatBody {
    /// A hit or a landing flattens it, and it springs back.
    pub fn squash(&self) -> Transform {
        let spring =
            |left: f32, swings: f32| left * left * ((1.0 - left) * swings * std::f32::consts::TAU).cos();
        let flatness = spring(self.hit, 1.5) * 0.42 + spring(self.landing, 0.75) * 0.28;
        Transform::from_scale(vec3(1.0 + flatness * 0.7, 1.0 - flatness, 1.0 + flatness * 0.3))
    }

    /// How white a hit has turned it, from 0 to 1.
    pub fn flash(&self) -> f32 {
        ((self.hit - 0.68) * 2.5).clamp(0.0, 0.65)
    }
}

/// With a [`SeatBody`] that the lab's other machine draws. Only the view of that machine has it.
#[derive(Component)]
pub struct Elsewhere;

/// The bodies, by seat.
#[derive(SystemParam)]
pub struct Bodies<'w, 's>(Query<'w, 's, &'static SeatBody, Without<Elsewhere>>);

impl Bodies<'_, '_> {
    /// In the order of their seats.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Drawn)> {
        (0..SEATS).filter_map(|seat| Some((seat, self.get(seat)?)))
    }

    pub fn get(&self, seat: usize) -> Option<&Drawn> {
        self.of(seat).map(|body| &body.drawn)
    }

    pub fn of(&self, seat: usize) -> Option<&SeatBody> {
        self.0.iter().find(|body| body.seat == seat)
    }
}

/// After it, the [`RenderFrame`] and the bodies are this frame's.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObserveMatch;

/// The first part of that, which fills in the frame's ticks.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FeedFrame;

pub fn plugin(app: &mut App) {
    // This also readies the shipped maps, before any room could be kept waiting for them.
    let venue = Arc::new(Venue::new(default_level(), &FullTuning::shipped()));
    let backdrop = RenderFrame::new(Show::Backdrop, venue.clone(), venue.field(0).clone());
    app.insert_resource(backdrop)
        .configure_sets(Update, (ObserveMatch.in_set(FrameSystems::Observe), FeedFrame.in_set(ObserveMatch)))
        .add_systems(Update, place_bodies.after(FeedFrame).in_set(ObserveMatch));
}

fn place_bodies(
    mut commands: Commands,
    mut bodies: Query<(Entity, &mut SeatBody), Without<Elsewhere>>,
    mut interpolator: Local<Interpolator>,
    mut ball: Local<BallSmoother>,
    mut frame: ResMut<RenderFrame>,
    settings: Res<Settings>,
    lab: Option<Res<OpenLab>>,
) {
    if frame.is_cut {
        *interpolator = default();
    }
    let own_seats: Vec<_> = frame.local_seats.into_iter().flatten().collect();
    let mut unplaced = match lab {
        Some(lab) => lab.machines[antics_lab::YOU].sightings.map(|sighting| Some(sighting?.drawn)),
        None => interpolator.frame_for(
            &frame.world,
            History(&frame.history),
            &settings.smoothing,
            &own_seats,
            frame.seconds,
        ),
    };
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
                let seat = body.seat;
                let gave = |cue| frame.heard.iter().any(|heard| heard.seat == seat && heard.cue == cue);
                body.hit = if gave(Cue::Shoved) { 1.0 } else { (body.hit - frame.seconds / HIT_S).max(0.0) };
                body.landing = if gave(Cue::Landing) {
                    1.0
                } else {
                    (body.landing - frame.seconds / LANDING_S).max(0.0)
                };
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for (seat, drawn) in unplaced.into_iter().enumerate() {
        if let Some(drawn) = drawn {
            commands.spawn(SeatBody { seat, drawn, hit: 0.0, landing: 0.0 });
        }
    }
}
