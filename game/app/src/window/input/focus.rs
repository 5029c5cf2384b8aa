//! Whether the devices are for the game or for a screen.

use bevy::prelude::*;

/// What the screens tell the devices, as of the last frame.
#[derive(Resource, Default)]
pub struct Focus {
    /// A menu is open or text is being typed, so keys and the mouse are not for the game.
    pub is_in_menu: bool,
    /// A panel needs the cursor, but the keys still play. It must say so on every frame.
    pub needs_cursor: bool,
    /// Likewise, a panel leaves no room to play.
    pub is_covered: bool,
    /// A field or a button has the keys.
    pub is_on_a_widget: bool,
    pub is_over_panel: bool,
}
