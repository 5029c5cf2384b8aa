//! The clock of what this machine plays by itself.

use antics_sim::TICKS_PER_SECOND;

#[derive(Default)]
pub struct Pace {
    due_ticks: f32,
}

impl Pace {
    /// How many to play in a frame that lasts `seconds`.
    pub fn ticks(&mut self, seconds: f32) -> u32 {
        let due = self.due_ticks + seconds * TICKS_PER_SECOND as f32;
        self.due_ticks = due.fract();
        due as u32
    }
}
