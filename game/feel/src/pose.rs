//! Between the simulation's axes and the view's. The simulation is left-handed and the view
//! right-handed, so Z is negated: here, and nowhere else.

use antics_sim::{Angle, Body, Fx, Terrain, Vec2};
use glam::{EulerRot, Quat, Vec3};

/// A point of the map at height `y`, in the view's axes.
pub fn to_view(point: Vec2, y: Fx) -> Vec3 {
    Vec3::new(point.x.to_num(), y.to_num(), -point.z.to_num::<f32>())
}

/// The point of the map below one in the view.
pub fn to_map(point: Vec3) -> Vec2 {
    let metres = |value: f32| Fx::checked_from_num(value.clamp(-1e5, 1e5)).unwrap_or_default();
    Vec2::new(metres(point.x), metres(-point.z))
}

/// Signed, and clockwise seen from above.
pub fn radians(angle: Angle) -> f32 {
    angle.signed_degrees().to_num::<f32>().to_radians()
}

/// The terrain's height below a point in the view.
pub fn ground_height(terrain: &Terrain, point: Vec3) -> f32 {
    terrain.height(to_map(point)).to_num()
}

/// A place and an attitude in the view. Models face −Z, which is north.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// In metres.
    pub position: Vec3,
    /// From facing north and upright.
    pub rotation: Quat,
}

impl Pose {
    /// Exactly as simulated.
    pub fn of(body: &Body) -> Self {
        let rotation =
            Quat::from_euler(EulerRot::YXZ, -radians(body.heading), radians(body.pitch), -radians(body.roll));
        Self { position: to_view(body.position, body.y), rotation }
    }

    /// `share` of the way to `other`.
    pub fn blend(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.slerp(other.rotation, share),
        }
    }

    /// In radians, clockwise from north.
    pub fn heading(self) -> f32 {
        -self.rotation.to_euler(EulerRot::YXZ).0
    }
}

/// How far up its body's own axis a wheel or foot must move to rest on the ground. `contact` is
/// where it touches level ground, in the model's frame. It never sinks, but may hang over a drop.
pub fn wheel_lift(terrain: &Terrain, pose: Pose, contact: Vec3) -> f32 {
    const TRAVEL_M: f32 = 0.35;
    let clearance = |lift: f32| {
        let point = pose.position + pose.rotation * (contact + Vec3::Y * lift);
        point.y - ground_height(terrain, point)
    };
    let (mut sunk, mut clear) = (-TRAVEL_M, 4.0);
    for _ in 0..12 {
        let middle = (sunk + clear) / 2.0;
        if clearance(middle) < 0.0 { sunk = middle } else { clear = middle }
    }
    clear
}
