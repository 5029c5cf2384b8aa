//! The choice of how an ant is steered.

use antics_sim::Scheme;
use bevy_egui::egui::Ui;

use crate::window::device::Device;
use crate::window::profile::Profile;
use crate::window::ui::widgets::{capitalised, caption, choice};

pub fn show(ui: &mut Ui, profile: &mut Profile, device: Device) {
    let is_on_pad = device.is_pad();
    choice(ui, "Scheme", &mut profile.scheme, Scheme::ALL.map(|scheme| (scheme, capitalised(scheme.name()))));
    caption(
        ui,
        match profile.scheme {
            Scheme::Basic | Scheme::Extended if is_on_pad => "The left stick moves and turns.",
            _ if is_on_pad => "The left stick moves, and the right one looks.",
            Scheme::Basic => "Four keys: forward, back and turning.",
            Scheme::Extended => "Keys only, with running, sidesteps and a tilting view.",
            Scheme::Combined => "The mouse looks and the keys move.",
            Scheme::Click => "Click where to go, or on whom to shove.",
        },
    );
}
