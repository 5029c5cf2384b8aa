//! Each person at this machine is an entity, with their devices, controls, camera and viewport.
//!
//! Spawning a [`LocalPlayer`] is all it takes to sit someone down: each plugin adds its own part.

use antics_feel::{Controls, Drawn, View};
use antics_rollback::{LocalSeat, Pilot};
use antics_room::MAX_LOCAL_SEATS;
use antics_session::{Match, Party, Venue};
use antics_sim::party::Signal;
use antics_sim::{Form, Input, SEATS};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::frame::{Bodies, ObserveMatch, RenderFrame, Show};
use super::schedule::FrameSystems;
use super::settings::Settings;
use super::shared::Shared;

/// Who has the keyboard, the mouse and the touch screen.
pub const FIRST_PLAYER: usize = 0;

/// Something for each index.
pub type PerPlayer<T> = [T; MAX_LOCAL_SEATS];

/// There is always at least one.
#[derive(Component)]
#[require(Viewpoint, Steering, Shake)]
pub struct LocalPlayer {
    /// Among the people at this machine. It stays theirs while others come and go.
    pub index: usize,
}

/// What a player's devices have asked for. Ticks read it between frames.
#[derive(Component, Clone, Deref)]
pub struct PlayerControls(Shared<Controls>);

/// The controls of everyone who may sit down.
#[derive(Resource, Clone)]
pub struct LocalPilot(PerPlayer<PlayerControls>);

impl LocalPilot {
    pub fn new(settings: &Settings) -> Self {
        Self(std::array::from_fn(|index| {
            let mut controls = Controls::default();
            controls.scheme = settings.profile(index).scheme;
            PlayerControls(Shared::new(controls))
        }))
    }
}

impl Pilot<Party> for LocalPilot {
    fn input(&mut self, venue: &Venue, state: &Match, local: LocalSeat) -> Input {
        self.0[local.index].lock().next_input_in(&venue.field_of(state).world, state.base(), local.seat)
    }
}

/// What a player is looking at.
#[derive(Component, Default)]
pub struct Viewpoint {
    /// `None` unless they are playing.
    pub own_seat: Option<usize>,
    /// Whom their camera follows. `None` flies freely.
    pub followed: Option<usize>,
    /// Their camera, as of this frame.
    pub view: View,
    /// It is inside the followed body.
    pub is_inside: bool,
    /// Their part of the window, in its own units.
    pub area: Rect,
    /// Not while everyone shares another's view.
    pub is_drawn: bool,
}

impl Viewpoint {
    /// Follows the next taken seat, going round by `step`.
    pub fn follow_next(&mut self, bodies: &Bodies, step: usize) {
        let from = self.followed.unwrap_or(SEATS - 1);
        self.followed =
            (1..=SEATS).map(|count| (from + count * step) % SEATS).find(|&seat| bodies.get(seat).is_some());
    }

    pub fn is_inside_of(&self, seat: usize) -> bool {
        self.is_inside && self.followed == Some(seat)
    }

    /// Whether another's body is so near a chasing camera that it would fill the screen.
    pub fn is_blocked_by(&self, seat: usize, drawn: &Drawn) -> bool {
        let reach_m = if drawn.body.form == Form::Ant { 2.0 } else { 3.4 };
        let is_near = self.view.pose.position.distance(drawn.pose.position + Vec3::Y) < reach_m;
        is_near && self.followed != Some(seat) && !self.is_inside
    }

    pub fn followed_body<'a>(&self, bodies: &'a Bodies) -> Option<&'a Drawn> {
        bodies.get(self.followed?)
    }
}

/// What a player's free camera is being asked to do in this frame.
#[derive(Component, Default)]
pub struct Steering {
    /// Right and up, in radians.
    pub look: Vec2,
    /// Right, up and forward, each from −1 to 1, and more when hurrying.
    pub push: Vec3,
    /// A factor on the high camera's distance.
    pub zoom: f32,
}

/// How shaken a player's camera is, from 0 to 1.
#[derive(Component, Default)]
pub struct Shake(pub f32);

/// The match, and each view of it that is on the screen.
#[derive(SystemParam, Deref)]
pub struct Sights<'w, 's> {
    #[deref]
    frame: Res<'w, RenderFrame>,
    pub bodies: Bodies<'w, 's>,
    players: Query<'w, 's, (Entity, &'static LocalPlayer, &'static Viewpoint)>,
}

/// The match as one local player sees it.
#[derive(Clone, Copy, Deref)]
pub struct Sight<'a> {
    #[deref]
    frame: &'a RenderFrame,
    pub bodies: &'a Bodies<'a, 'a>,
    pub player: Entity,
    pub index: usize,
    pub viewpoint: &'a Viewpoint,
}

impl Sights<'_, '_> {
    /// Drawn or not.
    pub fn of(&self, index: usize) -> Option<Sight<'_>> {
        let (player, _, viewpoint) = self.players.iter().find(|(_, player, _)| player.index == index)?;
        Some(Sight { frame: &self.frame, bodies: &self.bodies, player, index, viewpoint })
    }

    pub fn everyone(&self) -> impl Iterator<Item = Sight<'_>> {
        (0..MAX_LOCAL_SEATS).filter_map(|index| self.of(index))
    }

    /// Those that are drawn, in order.
    pub fn iter(&self) -> impl Iterator<Item = Sight<'_>> {
        self.everyone().filter(|sight| sight.viewpoint.is_drawn)
    }

    /// The one that fills the window, unless it is split.
    pub fn first(&self) -> Sight<'_> {
        self.iter().chain(self.everyone()).next().expect("somebody is at this machine")
    }

    pub fn is_split(&self) -> bool {
        self.iter().count() > 1
    }

    /// From the nearest eye.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.iter().map(|sight| sight.viewpoint.view.pose.position.distance(point)).fold(f32::MAX, f32::min)
    }
}

impl<'a> Sight<'a> {
    pub fn followed_body(&self) -> Option<&'a Drawn> {
        self.viewpoint.followed_body(self.bodies)
    }

    /// `None` while watching.
    pub fn own_body(&self) -> Option<&'a Drawn> {
        self.bodies.get(self.viewpoint.own_seat?)
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(equip).add_systems(Update, take_seats.in_set(FrameSystems::Observe).after(ObserveMatch));
}

fn equip(
    added: On<Add, LocalPlayer>,
    mut commands: Commands,
    players: Query<&LocalPlayer>,
    pilot: Res<LocalPilot>,
    settings: Res<Settings>,
) -> Result {
    let index = players.get(added.entity)?.index;
    commands.entity(added.entity).insert((pilot.0[index].clone(), settings.profile(index)));
    Ok(())
}

fn take_seats(
    mut players: Query<(&LocalPlayer, &PlayerControls, &mut Viewpoint)>,
    frame: Res<RenderFrame>,
    bodies: Bodies,
    mut shown: Local<Option<Show>>,
) {
    let is_new_show = shown.replace(frame.show) != Some(frame.show);
    for (player, controls, mut viewpoint) in &mut players {
        let own_seat = frame.local_seats[player.index];
        let is_put_back = own_seat.is_some_and(|seat| frame.signals.contains(&(seat, Signal::PutBack)));
        if frame.is_cut || is_put_back || own_seat != viewpoint.own_seat {
            controls.lock().reset();
        }
        if is_new_show {
            viewpoint.followed = (frame.show == Show::Watching).then_some(0);
        }
        viewpoint.own_seat = own_seat;
        viewpoint.followed = own_seat.or(viewpoint.followed);
        if viewpoint.followed.is_some() && viewpoint.followed_body(&bodies).is_none() {
            viewpoint.follow_next(&bodies, 1);
        }
    }
}
