//! The choice of how an ant is steered.

use antics_sim::Scheme;
use bevy_egui::egui::Ui;

use crate::window::settings::Settings;
use crate::window::ui::widgets::{capitalised, caption, choice};

pub fn show(ui: &mut Ui, settings: &mut Settings) {
    choice(
        ui,
        "Scheme",
        &mut settings.scheme,
        Scheme::ALL.map(|scheme| (scheme, capitalised(scheme.name()))),
    );
    caption(
        ui,
        match settings.scheme {
            Scheme::Basic => "Four keys: forward, back and turning.",
            Scheme::Extended => "Keys only, with running, sidesteps and a tilting view.",
            Scheme::Combined => "The mouse looks and the keys move.",
            Scheme::Click => "Click where to go, or on whom to shove.",
        },
    );
}
