//! The click scheme's cursor: what it points at, and the cross that marks it.

use antics_sim::Terrain;
use glam::{Quat, Vec3};

use crate::{Pose, View, ground_height, to_map};

/// The cross's arm, as a share of the screen's height.
const ARM_SHARE: f32 = 0.028;
const SPIN_RAD_S: f32 = 0.8;
/// Wider than a crease, so that the tilt glides over it.
const SLOPE_PROBE_M: f32 = 0.8;

/// A line of sight from the camera, in the view's axes.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

impl Ray {
    fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// How far it goes before it meets the terrain, if it does within `limit`.
    pub(crate) fn distance_to(&self, terrain: &Terrain, limit: f32) -> Option<f32> {
        let is_buried = |distance: f32| {
            let (point, on_map) = (self.at(distance), to_map(self.at(distance)));
            terrain.clamp(on_map, Default::default()) == on_map && point.y <= ground_height(terrain, point)
        };
        let (mut clear, mut buried) = (0.0, 0.0);
        while !is_buried(buried) {
            if buried >= limit {
                return None;
            }
            // Far away a step covers no more pixels than a short one does nearby.
            (clear, buried) = (buried, (buried + 0.25 + buried / 200.0).min(limit));
        }
        for _ in 0..12 {
            let middle = (clear + buried) / 2.0;
            if is_buried(middle) { buried = middle } else { clear = middle }
        }
        Some(buried)
    }

    /// The ground that the ray points at. If it misses the terrain, the level plane through the
    /// ant stands in, and above the horizon the map's size bounds the distance.
    pub fn ground_point(&self, terrain: &Terrain, ant_height: f32) -> Vec3 {
        let size: f32 = terrain.size().x.max(terrain.size().z).to_num();
        let to_plane = Some((ant_height - self.origin.y) / self.direction.y)
            .filter(|distance| (0.0..size).contains(distance));
        let point = self.at(self.distance_to(terrain, size * 1.5).or(to_plane).unwrap_or(size));
        point.with_y(ground_height(terrain, point))
    }

    /// How far along the ray a ball is, if the ray passes through it.
    pub fn distance_to_ball(&self, centre: Vec3, radius: f32) -> Option<f32> {
        let along = (centre - self.origin).dot(self.direction);
        (along > 0.0 && self.at(along).distance(centre) <= radius).then_some(along)
    }
}

/// The cross, for a model whose arms are 1 long.
#[derive(Clone, Copy, Debug)]
pub struct Marker {
    /// On the ground, tilted with it.
    pub pose: Pose,
    /// Keeps it the same size on screen.
    pub scale: f32,
}

impl Marker {
    /// At `point` on the terrain. It spins as `seconds` grows.
    pub fn at(terrain: &Terrain, point: Vec3, view: &View, seconds: f32) -> Self {
        let rise = |axis: Vec3| {
            ground_height(terrain, point + axis * SLOPE_PROBE_M)
                - ground_height(terrain, point - axis * SLOPE_PROBE_M)
        };
        let normal = Vec3::new(-rise(Vec3::X), 2.0 * SLOPE_PROBE_M, -rise(Vec3::Z)).normalize();
        let rotation = Quat::from_rotation_arc(Vec3::Y, normal) * Quat::from_rotation_y(seconds * SPIN_RAD_S);
        let depth = (point - view.pose.position).dot(view.pose.rotation * Vec3::NEG_Z).max(0.1);
        Self {
            pose: Pose { position: point, rotation },
            scale: ARM_SHARE * 2.0 * depth * (view.field_of_view / 2.0).tan(),
        }
    }
}
