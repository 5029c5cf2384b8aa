//! Devices to the controls.

mod apply;
mod buttons;
mod focus;
mod mouse;
mod touch;

use bevy::prelude::*;
pub use buttons::{Keys, Pressed};
pub use focus::Focus;
pub use mouse::Pointer;
pub use touch::{STICK_RADIUS, TouchPad};

use super::schedule::FrameSystems;

/// What a local player plays with.
#[derive(Bundle, Default)]
pub struct Devices(Pressed, Pointer, TouchPad);

pub fn plugin(app: &mut App) {
    let read = (buttons::collect, mouse::capture, touch::read, apply::apply_bindings, mouse::look).chain();
    app.init_resource::<Focus>()
        .add_systems(Update, read.in_set(FrameSystems::Input))
        .add_systems(Update, mouse::point.in_set(FrameSystems::Present));
}
