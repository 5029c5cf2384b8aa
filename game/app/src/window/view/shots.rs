//! Views that follow no player's controls: the title, a round's opening, the winning moment and the podium.

use antics_feel::{Drawn, Pose, View, ground_height, radians, to_view};
use antics_sim::{Form, Terrain};
use bevy::prelude::*;

use crate::window::frame::{Bodies, Encore, RenderFrame};

/// An eye is raised until it sees its target over the ground, by this much.
const CLEARANCE_M: f32 = 1.2;

fn looking(terrain: &Terrain, mut eye: Vec3, target: Vec3, field_of_view: f32) -> View {
    for share in [0.4, 0.7, 1.0] {
        let on_the_way = target.lerp(eye, share);
        eye.y += (ground_height(terrain, on_the_way) + CLEARANCE_M - on_the_way.y).max(0.0) / share;
    }
    let rotation = Transform::from_translation(eye).looking_at(target, Vec3::Y).rotation;
    View { pose: Pose { position: eye, rotation }, field_of_view }
}

/// From above and behind, so that a body hides neither another nor its ghosts.
pub fn lab(terrain: &Terrain, drawn: &Drawn) -> View {
    let (position, ahead) = (drawn.pose.position, Quat::from_rotation_y(-drawn.pose.heading()) * Vec3::NEG_Z);
    let reach = if drawn.body.form == Form::Ant { 1.0 } else { 1.4 };
    looking(terrain, position + (Vec3::Y * 7.5 - ahead * 5.5) * reach, position + ahead * 2.6, 1.0)
}

/// What a shot remembers from frame to frame.
#[derive(Default)]
pub struct Operator {
    focus: Option<Vec3>,
    bearing: Option<f32>,
}

impl Operator {
    fn pan_to(&mut self, wanted: Vec3, per_s: f32, seconds: f32) -> Vec3 {
        let focus = self.focus.map_or(wanted, |focus| focus.lerp(wanted, 1.0 - (-per_s * seconds).exp()));
        *self.focus.insert(focus)
    }

    /// Round the thick of the play. On a wide screen that is to the right, clear of the menu.
    pub fn circle(&mut self, frame: &RenderFrame, bodies: &Bodies, viewport: Vec2, time: &Time) -> View {
        let positions: Vec<_> = bodies.iter().map(|(_, drawn)| drawn.pose.position).collect();
        let distance_to_all = |one: &Vec3| positions.iter().map(|other| one.distance(*other)).sum::<f32>();
        let middle =
            positions.iter().min_by(|one, other| distance_to_all(one).total_cmp(&distance_to_all(other)));
        let terrain = frame.world.terrain();
        let middle = middle.copied().unwrap_or_default();
        let focus = self.pan_to(middle.with_y(ground_height(terrain, middle)), 1.1, time.delta_secs());
        let turn = Quat::from_rotation_y(time.elapsed_secs_wrapped() * 0.07);
        let mut view = looking(terrain, focus + turn * vec3(0.0, 6.0, 18.0), focus + Vec3::Y * 3.6, 0.95);
        if viewport.x > viewport.y {
            view.pose.rotation = Quat::from_rotation_y(0.24) * view.pose.rotation;
        }
        view
    }

    /// From ahead and to one side of the hero. A goal is seen from behind the ball, with the goal beyond it.
    pub fn encore(&mut self, frame: &RenderFrame, hero: &Drawn, encore: Encore, seconds: f32) -> View {
        let pitch = frame.party().and_then(|(arena, _)| arena.pitch());
        let to_the_goal =
            pitch.zip(encore.highlight.ball).map(|(pitch, goal)| (goal - pitch.centre).heading());
        let (subject, bearing, distance) = match frame.ball.zip(to_the_goal) {
            Some((ball, heading)) => (ball.pose.position, -radians(heading) - 0.75, 19.0),
            None if hero.body.form == Form::Plane => (hero.pose.position, 1.9 - hero.pose.heading(), 17.0),
            None => (hero.pose.position, 1.9 - hero.pose.heading(), 12.0),
        };
        let focus = self.pan_to(subject, 12.0, seconds);
        let turn = Quat::from_rotation_y(*self.bearing.get_or_insert(bearing) + encore.progress * 0.6);
        let boom = turn * vec3(0.0, 0.36, 1.0) * distance * (1.1 - 0.25 * encore.progress);
        looking(frame.world.terrain(), focus + boom, focus + Vec3::Y * 1.3, 0.9)
    }
}

/// Down from high over the map to a player's own view. `share` goes from 0 to 1.
pub fn swoop(terrain: &Terrain, own: View, share: f32) -> View {
    let left = 1.0 - EaseFunction::SmoothStep.sample_clamped(share);
    let heading = Quat::from_rotation_y(-own.pose.heading() + left * 0.7);
    let eye = own.pose.position + heading * vec3(0.0, 20.0, 42.0) * left;
    let high = heading * Quat::from_rotation_x(-0.2);
    let position = eye.with_y(eye.y.max(ground_height(terrain, eye) + 0.6));
    View { pose: Pose { position, rotation: own.pose.rotation.slerp(high, left) }, ..own }
}

/// The share of the window's width and height, from its top left, that the results leave for the podium.
#[derive(Resource)]
pub struct Uncovered(pub Vec2);

impl Default for Uncovered {
    fn default() -> Self {
        Self(Vec2::ONE)
    }
}

/// From the south, and far enough back for everyone to fit in what is uncovered.
/// `slopes` are those of the view's right and top edges.
pub fn podium(
    terrain: &Terrain,
    podium: antics_sim::Vec2,
    players: usize,
    slopes: Vec2,
    uncovered: Vec2,
) -> Pose {
    let (foot, uncovered) = (to_view(podium, terrain.height(podium)), uncovered.max(Vec2::splat(0.25)));
    let half_size = vec2((players / 2).max(2) as f32 * 2.2 + 2.0, 5.0);
    let distance = (half_size / (slopes * uncovered)).max_element();
    let aside = (Vec2::ONE - uncovered) * slopes * distance;
    let target = foot + vec3(aside.x, 3.4 - aside.y, 0.0);
    let eye = foot + vec3(aside.x, 4.2, distance);
    let eye = eye.with_y(eye.y.max(ground_height(terrain, eye) + 2.0));
    Pose { position: eye, rotation: Transform::from_translation(eye).looking_at(target, Vec3::Y).rotation }
}
