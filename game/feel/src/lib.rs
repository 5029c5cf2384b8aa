//! How the game feels: devices to [`antics_sim::Input`] on the way in, and ticks to smooth poses on
//! the way out. Floats live here. None passes into the simulation, and nothing here writes to it.

mod ball;
mod camera;
mod capture;
mod clock;
mod coach;
mod compat;
mod controls;
mod cues;
mod cursor;
mod encore;
mod flourish;
mod follower;
mod interpolator;
mod pose;
mod smoothing;
pub mod trace;

pub use ball::{BallSmoother, DrawnBall};
pub use camera::{CameraRig, View};
pub use capture::Capture;
pub use coach::{Coach, Lesson, Press, Prompt};
pub use compat::*;
pub use controls::{Button, Controls, Gaze};
pub use cues::{CueTracker, Heard, SignalTracker};
pub use cursor::{Marker, Ray};
pub use encore::{Encore, Highlight, Highlights};
pub use flourish::Flourish;
pub use follower::{Follower, FollowerTuning};
pub use interpolator::{Drawn, History, Interpolator};
pub use pose::{Pose, ground_height, radians, to_map, to_view, wheel_lift};
pub use smoothing::{Smoother, Smoothing, SmoothingMode};
