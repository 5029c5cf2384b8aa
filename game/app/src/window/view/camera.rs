//! What each player's camera sees.

use antics_feel::{CameraRig, Controls, Drawn, Gaze, View, radians};
use antics_sim::party::Phase;
use antics_sim::{Form, Scheme, Terrain};
use bevy::prelude::*;

use super::shots::{self, Operator, Uncovered};
use crate::window::frame::{Bodies, RenderFrame, Show};
use crate::window::player::{LocalPlayer, PlayerControls, Shake, Steering, Viewpoint};
use crate::window::profile::Profile;
use crate::window::schedule::FrameSystems;
use crate::window::settings::Settings;

const FLY_M_S: f32 = 25.0;
const ORBIT_KEYS_RAD_S: f32 = 1.8;
/// A round's opening swoop takes this much of its countdown.
const SWOOP_SHARE: f32 = 0.8;
const PODIUM_RAD: f32 = 0.9;
const LIFT_RAD: f32 = 0.075;
const FULL_SHAKE_RAD: f32 = 0.045;
/// A boost widens the view by this much.
const BOOST_RAD: f32 = 0.16;

#[derive(Component, Default)]
struct Rig {
    /// The followed body is not to be drawn.
    is_inside: bool,
    camera: CameraRig,
    /// A spectator's own look round the followed player.
    glance: Vec2,
    /// From 0 to 1.
    rush: f32,
    operator: Operator,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Uncovered>()
        .register_required_components::<LocalPlayer, Rig>()
        .add_systems(Update, follow.in_set(FrameSystems::Camera));
}

fn follow(
    players: Query<(&mut Viewpoint, &mut Rig, &PlayerControls, &Profile, &Steering, &Shake)>,
    frame: Res<RenderFrame>,
    bodies: Bodies,
    settings: Res<Settings>,
    uncovered: Res<Uncovered>,
    time: Res<Time>,
) {
    let (terrain, seconds) = (frame.world.terrain(), time.delta_secs());
    for (mut viewpoint, mut rig, controls, profile, steering, shake) in players {
        let viewport = viewpoint.area.size().max(Vec2::ONE);
        rig.camera.is_first_person = profile.first_person;
        rig.is_inside = false;
        if frame.is_cut {
            rig.operator = default();
        }
        let followed = viewpoint.followed.zip(viewpoint.followed_body(&bodies));
        let hero = frame.encore.and_then(|encore| Some((encore, bodies.get(encore.highlight.hero)?)));
        let directed = if let Some((encore, hero)) = hero {
            Some(rig.operator.encore(&frame, hero, encore, frame.seconds))
        } else if let Some(podium) = frame.podium() {
            let slopes = vec2(viewport.x / viewport.y, 1.0) * (widened(PODIUM_RAD, viewport) / 2.0).tan();
            let pose = shots::podium(terrain, podium, bodies.iter().count(), slopes, uncovered.0);
            Some(View { pose, field_of_view: PODIUM_RAD })
        } else if let (Show::Lab, Some((_, drawn))) = (frame.show, followed) {
            Some(shots::lab(terrain, drawn))
        } else if let Some((seat, drawn)) = followed {
            let view = match viewpoint.own_seat {
                Some(_) => rig.follow_own(terrain, drawn, &controls.lock(), steering, seconds),
                None => rig.follow_other(terrain, drawn, steering, seconds),
            };
            Some(rig.embellish(view, &frame, (seat, drawn), settings.shake))
        } else {
            (frame.show != Show::Watching).then(|| rig.operator.circle(&frame, &bodies, viewport, &time))
        };
        let view = match directed {
            Some(view) => {
                let view = View { field_of_view: widened(view.field_of_view, viewport), ..view };
                shaken(view, shake.0, time.elapsed_secs_wrapped())
            }
            None => CameraRig::fly(terrain, viewpoint.view, steering.look, steering.push * FLY_M_S, seconds),
        };
        viewpoint.is_inside = rig.is_inside;
        viewpoint.view = view;
    }
}

fn shaken(mut view: View, shake: f32, clock: f32) -> View {
    let tremble = vec3((clock * 53.0).cos(), (clock * 41.0).sin() * 0.7, (clock * 34.0).sin() * 0.8);
    view.pose.rotation *= Quat::from_scaled_axis(tremble * shake * shake * FULL_SHAKE_RAD);
    view
}

/// An upright phone would otherwise see only a sliver to each side.
fn widened(field_of_view: f32, viewport: Vec2) -> f32 {
    let narrowness = (viewport.y / viewport.x.max(1.0)).clamp(1.0, 2.0).sqrt();
    2.0 * ((field_of_view / 2.0).tan() * narrowness).atan()
}

impl Rig {
    fn follow_own(
        &mut self,
        terrain: &Terrain,
        drawn: &Drawn,
        controls: &Controls,
        steering: &Steering,
        seconds: f32,
    ) -> View {
        let by_keys =
            if drawn.body.form == Form::Ant { steering.push.x * ORBIT_KEYS_RAD_S * seconds } else { 0.0 };
        self.camera.orbit(steering.look.x * 2.0 + by_keys, steering.zoom);
        self.camera.follow(terrain, drawn, controls.scheme, controls.gaze(), seconds)
    }

    fn follow_other(&mut self, terrain: &Terrain, drawn: &Drawn, steering: &Steering, seconds: f32) -> View {
        self.glance += steering.look;
        self.glance.y = self.glance.y.clamp(-1.0, 0.6);
        let pitch = radians(drawn.body.view_pitch) + self.glance.y;
        let gaze = Gaze { yaw: None, glance: self.glance.x, pitch, zoom: 1.0 };
        self.camera.follow(terrain, drawn, Scheme::Basic, gaze, seconds)
    }

    /// The swoop at the start of a round, and the rush of a boost. Both count as shake, for those whom it upsets.
    fn embellish(
        &mut self,
        mut view: View,
        frame: &RenderFrame,
        (seat, drawn): (usize, &Drawn),
        may_shake: bool,
    ) -> View {
        self.is_inside = self.camera.is_inside();
        // A little up, for the giant things round the map, unless the camera is so close that it would lose the body.
        let room =
            f32::inverse_lerp(4.0, 6.0, view.pose.position.distance(drawn.pose.position)).clamp(0.0, 1.0);
        view.pose.rotation *= Quat::from_rotation_x(LIFT_RAD * room);
        let (Some((arena, state)), true) = (frame.party(), may_shake) else { return view };
        let player = &state.players[seat];
        let rush = if player.boost_ticks > 0 { 1.0 } else { f32::from(player.sugar_ticks > 0) * 0.4 };
        self.rush.smooth_nudge(&rush, 7.0, frame.seconds);
        view.field_of_view += self.rush * BOOST_RAD;
        let (Phase::Countdown, Some(left)) = (state.round.phase, state.ticks_left(arena)) else {
            return view;
        };
        let share =
            state.round.phase_ticks as f32 / (state.round.phase_ticks + left).max(1) as f32 / SWOOP_SHARE;
        self.is_inside &= share > 0.9;
        shots::swoop(frame.world.terrain(), view, share)
    }
}
