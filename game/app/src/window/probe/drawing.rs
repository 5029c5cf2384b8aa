//! How the window is drawing, for the tests of that and for the benchmarks.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde_json::{Value, json};

use crate::window::quality::Quality;
use crate::window::rest::{DrawnFrames, Rest};
use crate::window::view::{PipelineCount, WarmUp};

/// Enough for a reader that looks a few times a second to miss none.
const RECENT_FRAMES: usize = 32;

#[derive(SystemParam)]
pub struct Drawing<'w, 's> {
    quality: Res<'w, Quality>,
    rest: Res<'w, Rest>,
    drawn: Res<'w, DrawnFrames>,
    pipelines: Res<'w, PipelineCount>,
    warm_up: Res<'w, WarmUp>,
    time: Res<'w, Time<Real>>,
    recent_micros: Local<'s, VecDeque<u32>>,
}

impl Drawing<'_, '_> {
    /// Once in each frame.
    pub fn describe(&mut self) -> Value {
        self.recent_micros.push_front(self.time.delta().as_micros() as u32);
        self.recent_micros.truncate(RECENT_FRAMES);
        json!({
            "percent": self.quality.percent,
            "rest": format!("{:?}", *self.rest).to_lowercase(),
            "frames": self.drawn.0,
            "pipelines": self.pipelines.0,
            "is_warm": self.warm_up.is_done(),
            "newest_frames_micros": self.recent_micros.iter().collect::<Vec<_>>(),
        })
    }
}
