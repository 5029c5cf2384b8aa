//! Hides the jumps that rollbacks make.

use glam::Quat;
use serde::{Deserialize, Serialize};

use crate::{Follower, FollowerTuning, Pose};

/// An offset never shrinks faster than this exponential rate. The follower alone arrives at full
/// speed, which for a car's small errors is nearly as sharp as no smoothing.
const EASING_PER_S: f32 = 8.0;
/// Below this the easing no longer slows it, so that it ends.
const CRAWL_M_S: f32 = 0.05;

/// How a rollback's jump is hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SmoothingMode {
    /// It is not.
    Off,
    /// The follower chases the body, so it always lags.
    Chase,
    /// The follower takes only a rollback's jump away, so without one there is no lag.
    #[default]
    Correction,
}

impl SmoothingMode {
    /// In the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::Off, Self::Chase, Self::Correction];

    /// As in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Chase => "chase",
            Self::Correction => "correction",
        }
    }
}

/// One player's choice of smoothing. Peers never compare it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Smoothing {
    /// Which kind.
    pub mode: SmoothingMode,
    /// How briskly.
    pub follower: FollowerTuning,
}

/// One body's smoothing. A new one has no offset.
#[derive(Clone, Copy, Debug)]
pub struct Smoother {
    simulated: Pose,
    chaser: Follower,
    offset: Follower,
}

impl Smoother {
    /// Standing at a pose.
    pub fn at(pose: Pose) -> Self {
        Self { simulated: pose, chaser: Follower { pose, speed: 0.0 }, offset: Follower::default() }
    }

    /// The pose to draw. `revised` is where the simulation now says the body was last frame:
    /// any gap from what it said then is a rollback's jump.
    pub fn draw(
        &mut self,
        simulated: Pose,
        revised: Pose,
        smoothing: &Smoothing,
        scale: f32,
        seconds: f32,
    ) -> Pose {
        let believed = std::mem::replace(&mut self.simulated, simulated);
        if smoothing.mode != SmoothingMode::Correction {
            self.offset = Follower::default();
        }
        match smoothing.mode {
            SmoothingMode::Off => self.chaser.pose = simulated,
            SmoothingMode::Chase => self.chaser.chase(simulated, &smoothing.follower, scale, seconds),
            SmoothingMode::Correction => {
                if believed != revised {
                    self.offset.pose.position += believed.position - revised.position;
                    self.offset.pose.rotation =
                        (self.offset.pose.rotation * believed.rotation * revised.rotation.inverse())
                            .normalize();
                }
                self.shrink_offset(&smoothing.follower, scale, seconds);
                let Pose { position, rotation } = self.offset.pose;
                self.chaser.pose =
                    Pose { position: simulated.position + position, rotation: rotation * simulated.rotation };
            }
        }
        self.chaser.pose
    }

    fn shrink_offset(&mut self, tuning: &FollowerTuning, scale: f32, seconds: f32) {
        let share_per_s = (1.0 - (-EASING_PER_S * seconds).exp()) / seconds.max(f32::EPSILON);
        let Pose { position, rotation } = self.offset.pose;
        self.offset.speed =
            self.offset.speed.min((position.length() + CRAWL_M_S / EASING_PER_S) * share_per_s);
        let eased_deg_s = (rotation.angle_between(Quat::IDENTITY).to_degrees() + 1.0) * share_per_s * 2.0;
        let tuning = FollowerTuning { rotate_deg_s: tuning.rotate_deg_s.min(eased_deg_s), ..*tuning };
        self.offset.chase(Pose::default(), &tuning, scale, seconds);
    }
}
