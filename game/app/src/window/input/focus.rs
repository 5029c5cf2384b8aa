//! Whether the devices are for the game or for a screen.

use bevy::prelude::*;

/// What the screens tell the devices, as of the last frame.
#[derive(Resource, Clone, Copy, Default)]
pub struct Focus {
    /// A menu is open, so no device is for the game.
    pub is_in_menu: bool,
    /// A field or a button has the keyboard. Gamepads play on.
    pub has_the_keys: bool,
    pub is_typing: bool,
    pub is_over_panel: bool,

    // A screen must say each of these on every frame.
    /// A panel needs the cursor, but the keys still play.
    pub needs_cursor: bool,
    /// A panel over the game takes Tab, or a gamepad's D-pad and its lower button.
    pub has_panel: bool,
    /// A panel leaves no room to play.
    pub is_covered: bool,
    /// Presses neither move the focus nor press a button, as while one is being bound.
    pub ignores_presses: bool,
}

impl Focus {
    /// Whether the keyboard and the mouse are not for the game.
    pub fn withholds_keys(&self) -> bool {
        self.is_in_menu || self.has_the_keys
    }
}
