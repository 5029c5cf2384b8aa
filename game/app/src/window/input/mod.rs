//! Devices to the controls.

mod apply;
mod buttons;
mod focus;
mod mouse;
mod touch;

use bevy::prelude::*;
pub use buttons::{Keys, OwnPad, Pressed};
pub use focus::Focus;
pub use mouse::Pointer;
pub use touch::{STICK_RADIUS, TouchPad};

use super::device::Device;
use super::player::LocalPlayer;
use super::schedule::FrameSystems;

pub fn plugin(app: &mut App) {
    let read = (buttons::collect, mouse::capture, touch::read, mouse::sweep, apply::apply_bindings).chain();
    let untouched = || Pressed { device: Device::likeliest(), ..default() };
    app.init_resource::<Focus>()
        .init_resource::<Pointer>()
        .init_resource::<TouchPad>()
        .insert_resource(Keys(untouched()))
        .register_required_components_with::<LocalPlayer, Pressed>(untouched)
        .register_required_components::<LocalPlayer, OwnPad>()
        .add_systems(Update, read.in_set(FrameSystems::Input))
        .add_systems(Update, mouse::point.in_set(FrameSystems::Present));
}
