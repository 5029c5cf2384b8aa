//! Each person at this machine is an entity, with their devices, controls, camera and viewport.
//!
//! This file has what the other plugins share. `input` and `view` add the devices and the camera.

use antics_feel::{Controls, Drawn, View};
use antics_rollback::{LocalSeat, Pilot};
use antics_session::{Match, Party, Venue};
use antics_sim::party::Signal;
use antics_sim::{Form, Input, SEATS};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::frame::{Bodies, ObserveMatch, RenderFrame, Show};
use super::schedule::FrameSystems;
use super::shared::Shared;

#[derive(Component)]
#[require(Viewpoint, Steering, Shake)]
pub struct LocalPlayer {
    /// Among the people at this machine.
    pub index: usize,
}

/// What a player's devices have asked for. Ticks read it between frames.
#[derive(Component, Clone, Deref)]
pub struct PlayerControls(pub Shared<Controls>);

/// Every local player's controls, in their order.
pub struct LocalPilot(pub Vec<PlayerControls>);

impl Pilot<Party> for LocalPilot {
    fn input(&mut self, venue: &Venue, state: &Match, local: LocalSeat) -> Input {
        let controls = self.0.get(local.index);
        controls
            .map(|controls| {
                controls.lock().next_input_in(&venue.field_of(state).world, state.base(), local.seat)
            })
            .unwrap_or_default()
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
}

impl Viewpoint {
    /// Follows the next taken seat, going round by `step`.
    pub fn follow_next(&mut self, bodies: &Bodies, step: usize) {
        let from = self.followed.unwrap_or(SEATS - 1);
        self.followed =
            (1..=SEATS).map(|count| (from + count * step) % SEATS).find(|&seat| bodies.get(seat).is_some());
    }

    /// Whether another's body is so near the eye that it would fill the screen.
    pub fn is_blocked_by(&self, seat: usize, drawn: &Drawn) -> bool {
        let reach_m = if drawn.body.form == Form::Ant { 2.0 } else { 3.4 };
        self.followed != Some(seat)
            && self.view.pose.position.distance(drawn.pose.position + Vec3::Y) < reach_m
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

/// The match as the one local player sees it, for what only reads.
#[derive(SystemParam, Deref)]
pub struct Sight<'w, 's> {
    #[deref]
    frame: Res<'w, RenderFrame>,
    pub bodies: Bodies<'w, 's>,
    pub viewpoint: Single<'w, 's, &'static Viewpoint>,
}

impl Sight<'_, '_> {
    pub fn followed_body(&self) -> Option<&Drawn> {
        self.viewpoint.followed_body(&self.bodies)
    }

    /// `None` while watching.
    pub fn own_body(&self) -> Option<&Drawn> {
        self.bodies.get(self.viewpoint.own_seat?)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_seats.in_set(FrameSystems::Observe).after(ObserveMatch));
}

fn take_seats(
    mut players: Query<(&LocalPlayer, &PlayerControls, &mut Viewpoint)>,
    frame: Res<RenderFrame>,
    bodies: Bodies,
    mut shown: Local<Option<Show>>,
) {
    let is_new_show = shown.replace(frame.show) != Some(frame.show);
    for (player, controls, mut viewpoint) in &mut players {
        let is_put_back =
            viewpoint.own_seat.is_some_and(|seat| frame.signals.contains(&(seat, Signal::PutBack)));
        if frame.is_cut || is_put_back {
            controls.lock().reset();
        }
        if is_new_show {
            viewpoint.followed = (frame.show == Show::Watching).then_some(0);
        }
        viewpoint.own_seat = frame.local_seats.get(player.index).copied();
        viewpoint.followed = viewpoint.own_seat.or(viewpoint.followed);
        if viewpoint.followed.is_some() && viewpoint.followed_body(&bodies).is_none() {
            viewpoint.follow_next(&bodies, 1);
        }
    }
}
