//! A camera for each form and scheme.

use antics_sim::{Form, Scheme, Terrain};
use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::{Drawn, Gaze, Pose, Ray, ground_height};

const FIELD_OF_VIEW_DEG: f32 = 62.0;
/// Enough that the near plane's corners stay out of the ground too.
const CLEARANCE_M: f32 = 0.6;

/// A camera's place and lens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// It looks along its own −Z.
    pub pose: Pose,
    /// Vertical, in radians.
    pub field_of_view: f32,
}

impl View {
    /// The ray through a point on a screen of this size, whose origin is its top left.
    pub fn ray(&self, point: Vec2, size: Vec2) -> Ray {
        let offset = (point - size / 2.0) / size.y * 2.0 * (self.field_of_view / 2.0).tan();
        Ray {
            origin: self.pose.position,
            direction: (self.pose.rotation * Vec3::new(offset.x, -offset.y, -1.0)).normalize(),
        }
    }

    /// Where a point appears on the screen, unless it is behind the camera.
    pub fn project(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let local = self.pose.rotation.inverse() * (point - self.pose.position);
        let scale = size.y / 2.0 / (self.field_of_view / 2.0).tan() / -local.z;
        (local.z < -0.01).then(|| size / 2.0 + Vec2::new(local.x, -local.y) * scale)
    }
}

/// Metres and degrees.
#[derive(Clone, Copy)]
struct Boom {
    length: f32,
    focus_height: f32,
    downward: f32,
    eye_height: f32,
}

impl Boom {
    fn of(form: Form) -> Self {
        let (length, focus_height, downward, eye_height) = match form {
            Form::Ant => (6.0, 1.5, 14.0, 1.3),
            Form::Car => (8.5, 1.9, 13.0, 1.7),
            Form::Tank => (9.0, 2.9, 13.0, 2.5),
            Form::Plane => (12.0, 2.2, 13.0, 1.1),
        };
        Self { length, focus_height, downward, eye_height }
    }
}

/// Places a camera for a body, and eases it from one frame to the next.
pub struct CameraRig {
    /// The player's choice. The click scheme's high camera overrides it.
    pub is_first_person: bool,
    /// The click scheme's high camera: its bearing in radians, and its distance.
    orbit: Option<f32>,
    orbit_distance: f32,
    /// What eases toward the present form's values, so that a change of form glides.
    eased: Option<Eased>,
}

#[derive(Clone, Copy)]
struct Eased {
    heading: f32,
    length: f32,
    focus_height: f32,
    downward: f32,
    field_of_view: f32,
}

impl Default for CameraRig {
    fn default() -> Self {
        Self { is_first_person: false, orbit: None, orbit_distance: 24.0, eased: None }
    }
}

impl CameraRig {
    /// Turns the high camera clockwise, and multiplies its distance.
    pub fn orbit(&mut self, radians: f32, zoom: f32) {
        self.orbit = self.orbit.map(|bearing| bearing + radians);
        self.orbit_distance = (self.orbit_distance * zoom).clamp(9.0, 70.0);
    }

    /// Whether the camera is inside the body, which should then not be drawn.
    pub fn is_inside(&self) -> bool {
        self.is_first_person && self.orbit.is_none()
    }

    /// The view for a frame that lasts `seconds`.
    pub fn follow(
        &mut self,
        terrain: &Terrain,
        drawn: &Drawn,
        scheme: Scheme,
        gaze: Gaze,
        seconds: f32,
    ) -> View {
        let (form, heading) = (drawn.body.form, drawn.pose.heading());
        let is_high = scheme == Scheme::Click && matches!(form, Form::Ant | Form::Tank);
        self.orbit = is_high.then(|| self.orbit.or(self.eased.map(|eased| eased.heading)).unwrap_or(heading));
        let boom = Boom::of(form);
        let is_inside = self.is_inside();
        // A car's and a plane's view widens with speed, and follows half of their climb.
        let is_fast = matches!(form, Form::Car | Form::Plane);
        let rush = if is_fast { drawn.body.speed.to_num::<f32>().abs() * 0.35 } else { 0.0 };
        let climb =
            if is_fast { (drawn.pose.rotation * Vec3::NEG_Z).y.asin().to_degrees() * 0.55 } else { 0.0 };
        let wanted = Eased {
            heading: self.orbit.or(gaze.yaw).unwrap_or(heading),
            length: if is_high { self.orbit_distance } else { boom.length },
            focus_height: if is_inside { boom.eye_height } else { boom.focus_height },
            downward: if is_high {
                50.0
            } else if is_inside {
                0.0
            } else {
                boom.downward - climb
            },
            field_of_view: (FIELD_OF_VIEW_DEG + rush) / gaze.zoom.max(1.0),
        };
        // Only a vehicle's camera swings behind it; a look is never delayed.
        let swing_per_s = if gaze.yaw.is_some() || is_high || is_inside {
            f32::INFINITY
        } else if is_fast {
            7.0
        } else {
            18.0
        };
        let eased = self.ease(wanted, swing_per_s, seconds);

        let yaw = if gaze.yaw.is_some() || is_high { eased.heading } else { eased.heading + gaze.glance };
        let pitch = if is_high { 0.0 } else { gaze.pitch } - eased.downward.to_radians();
        let rotation = match is_inside && is_fast {
            true => drawn.pose.rotation * Quat::from_euler(EulerRot::YXZ, -gaze.glance, gaze.pitch, 0.0),
            false => Quat::from_euler(EulerRot::YXZ, -yaw, pitch.clamp(-1.5, 1.5), 0.0),
        };
        let focus = drawn.pose.position + Vec3::Y * eased.focus_height;
        let eye = if is_inside { focus } else { boom_end(terrain, focus, rotation * Vec3::Z * eased.length) };
        View {
            pose: Pose { position: keep_clear(terrain, eye), rotation },
            field_of_view: eased.field_of_view.to_radians(),
        }
    }

    fn ease(&mut self, wanted: Eased, swing_per_s: f32, seconds: f32) -> Eased {
        let share =
            |per_second: f32| if per_second.is_finite() { 1.0 - (-per_second * seconds).exp() } else { 1.0 };
        let eased = self.eased.get_or_insert(wanted);
        let turn = (wanted.heading - eased.heading + std::f32::consts::PI).rem_euclid(std::f32::consts::TAU)
            - std::f32::consts::PI;
        eased.heading = wanted.heading - turn * (1.0 - share(swing_per_s));
        eased.length += (wanted.length - eased.length) * share(5.0);
        eased.focus_height += (wanted.focus_height - eased.focus_height) * share(5.0);
        eased.downward += (wanted.downward - eased.downward) * share(4.0);
        eased.field_of_view += (wanted.field_of_view - eased.field_of_view) * share(14.0);
        *eased
    }

    /// A spectator's free flight. `push` is right, up and forward, in m/s.
    pub fn fly(terrain: &Terrain, view: View, look: Vec2, push: Vec3, seconds: f32) -> View {
        let (yaw, pitch, _) = view.pose.rotation.to_euler(EulerRot::YXZ);
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw - look.x, (pitch + look.y).clamp(-1.5, 1.5), 0.0);
        let moved =
            view.pose.position + (rotation * Vec3::new(push.x, 0.0, -push.z) + Vec3::Y * push.y) * seconds;
        let reach = Vec3::new(
            terrain.size().x.to_num::<f32>() / 2.0,
            terrain.rise().to_num::<f32>() + 150.0,
            terrain.size().z.to_num::<f32>() / 2.0,
        );
        View {
            pose: Pose { position: keep_clear(terrain, moved.clamp(-reach, reach)), rotation },
            field_of_view: FIELD_OF_VIEW_DEG.to_radians(),
        }
    }
}

/// Shortens the boom to where a hill would come between the camera and the body.
fn boom_end(terrain: &Terrain, focus: Vec3, boom: Vec3) -> Vec3 {
    let ray = Ray { origin: focus - Vec3::Y * CLEARANCE_M, direction: boom.normalize() };
    let length = ray.distance_to(terrain, boom.length()).unwrap_or(boom.length());
    focus + ray.direction * length.max(2.0)
}

fn keep_clear(terrain: &Terrain, eye: Vec3) -> Vec3 {
    let around = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
        .map(|side| ground_height(terrain, eye + side * 0.3));
    eye.with_y(around.into_iter().map(|ground| ground + CLEARANCE_M).fold(eye.y, f32::max))
}
