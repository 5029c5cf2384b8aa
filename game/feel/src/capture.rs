//! When the mouse is captured, and which of its motion counts.

use glam::Vec2;

/// Follows the cursor's real state, which in a browser can change without being asked.
#[derive(Default)]
pub struct Capture {
    is_captured: bool,
    /// Capturing warps the cursor, which some systems report as one great motion.
    drops_next_motion: bool,
}

impl Capture {
    /// `is_playing` is false under any menu, and in a scheme that needs the cursor.
    pub fn is_wanted(
        is_playing: bool,
        is_focused: bool,
        is_fullscreen: bool,
        only_in_fullscreen: bool,
    ) -> bool {
        is_playing && is_focused && (is_fullscreen || !only_in_fullscreen)
    }

    /// As last observed.
    pub fn is_captured(&self) -> bool {
        self.is_captured
    }

    /// Returns true if this released the cursor.
    pub fn observe(&mut self, is_captured: bool) -> bool {
        let was_captured = std::mem::replace(&mut self.is_captured, is_captured);
        self.drops_next_motion = is_captured && (self.drops_next_motion || !was_captured);
        was_captured && !is_captured
    }

    /// The part of a relative motion that turns the view. A free cursor turns it only by dragging.
    pub fn filter(&mut self, motion: Vec2, is_dragging: bool) -> Vec2 {
        let is_dropped = motion != Vec2::ZERO && std::mem::take(&mut self.drops_next_motion);
        if !is_dropped && (self.is_captured || is_dragging) { motion } else { Vec2::ZERO }
    }
}
