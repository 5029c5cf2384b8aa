//! Devices to the controls.

mod bindings;
mod buttons;
mod mouse;
mod touch;

use bevy::prelude::*;
pub use bindings::{Bindings, Order, SLOTS, controls, spoken};
pub use buttons::Pressed;
pub use mouse::Pointer;
pub use touch::{STICK_RADIUS, TouchPad};

use super::Phase;

/// What the screens tell the devices, as of the last frame.
#[derive(Resource, Default)]
pub struct Focus {
    /// A menu is open or text is being typed, so keys and the mouse are not for the game.
    pub is_in_menu: bool,
    /// A panel needs the cursor, but the keys still play.
    pub needs_cursor: bool,
    pub is_over_panel: bool,
}

/// What a free camera is being asked to do this frame.
#[derive(Resource, Default)]
pub struct Steering {
    /// Right and up, in radians.
    pub look: Vec2,
    /// Right, up and forward, each from −1 to 1, and more when hurrying.
    pub push: Vec3,
    /// A factor on the high camera's distance.
    pub zoom: f32,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .init_resource::<Steering>()
        .init_resource::<Pressed>()
        .init_resource::<Pointer>()
        .init_resource::<TouchPad>()
        .add_systems(
            Update,
            (buttons::collect, mouse::capture, touch::read, buttons::obey, mouse::look)
                .chain()
                .in_set(Phase::Input),
        )
        .add_systems(Update, mouse::point.in_set(Phase::Draw));
}
