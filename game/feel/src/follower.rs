//! Chases a target at a speed that builds while it is behind and fades once it has arrived.

use serde::{Deserialize, Serialize};

use crate::Pose;

const ARRIVED_M: f32 = 0.001;
const SPEED_LIMIT_M_S: f32 = 5.0;
/// The frame rate at which the per-frame constants are given.
const REFERENCE_FPS: f32 = 60.0;

/// The player's own constants. Peers never compare them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FollowerTuning {
    /// What the speed is multiplied by each frame, once there.
    pub convergence: f32,
    /// What the speed gains each frame, until there.
    pub acceleration_m_s: f32,
    /// Farther than this, it jumps.
    pub warp_distance_m: f32,
    /// How fast it turns toward its target.
    pub rotate_deg_s: f32,
}

impl Default for FollowerTuning {
    fn default() -> Self {
        Self { convergence: 0.9, acceleration_m_s: 0.2, warp_distance_m: 1.5, rotate_deg_s: 500.0 }
    }
}

/// A pose that chases another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Follower {
    /// Where it has got to.
    pub pose: Pose,
    /// In m/s.
    pub speed: f32,
}

impl Follower {
    /// `scale` is the form's top speed over 4 m/s: unscaled, it could not keep up with a running ant.
    pub fn chase(&mut self, target: Pose, tuning: &FollowerTuning, scale: f32, seconds: f32) {
        let frames = seconds * REFERENCE_FPS;
        self.pose.position = self.pose.position.move_towards(target.position, self.speed * seconds);
        let distance = self.pose.position.distance(target.position);
        if distance < ARRIVED_M {
            self.speed *= tuning.convergence.powf(frames);
        } else {
            self.speed += tuning.acceleration_m_s * scale * frames;
        }
        self.speed = self.speed.clamp(0.0, SPEED_LIMIT_M_S * scale);
        if distance > tuning.warp_distance_m * scale {
            self.pose.position = target.position;
        }
        self.pose.rotation =
            self.pose.rotation.rotate_towards(target.rotation, tuning.rotate_deg_s.to_radians() * seconds);
    }
}
