//! A line for the people at this machine, which shows for a few seconds over any screen.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

const SHOWN_FOR: Duration = Duration::from_secs(7);

#[derive(Resource, Default)]
pub struct Toast(Option<(String, Instant)>);

impl Toast {
    pub fn say(&mut self, text: impl Into<String>) {
        self.0 = Some((text.into(), Instant::now()));
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn text(&self) -> Option<&str> {
        self.0.as_ref().filter(|(_, said_at)| said_at.elapsed() < SHOWN_FOR).map(|(text, _)| text.as_str())
    }
}
