//! The Settings screen.

use antics_sim::Scheme;
use bevy_egui::egui::{self, Align, Context, Layout, RichText, Slider, Ui};

use super::widgets::{self, button, capitalised, caption, choice, field, toggle};
use super::{Screens, name};
use crate::window::input::{Bindings, SLOTS, controls, spoken};
use crate::window::settings::{Graphics, Settings};

#[derive(Default)]
pub struct SettingsScreen {
    shows_keys: bool,
    /// The control and slot that the next key is for.
    listening: Option<(&'static str, usize)>,
    /// A click that has just been bound must not also press the button under it.
    ignores_click: bool,
    /// What the last binding calls for a word about.
    remark: Option<String>,
}

impl SettingsScreen {
    /// Returns whether it was waiting for a key.
    pub fn stop_listening(&mut self) -> bool {
        self.listening.take().is_some()
    }
}

pub fn show(context: &Context, screens: &mut Screens) -> &'static str {
    widgets::card(context, "settings", 560.0, |ui| {
        ui.horizontal(|ui| {
            widgets::heading(ui, "Settings");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                screens.overlays.is_in_settings &= !button(ui, "Done");
                screens.overlays.settings.shows_keys ^=
                    button(ui, if screens.overlays.settings.shows_keys { "General" } else { "Keys" });
            });
        });
        if screens.overlays.settings.shows_keys {
            keys(ui, screens)
        } else {
            general(ui, &mut screens.settings)
        }
    });
    "settings"
}

pub fn scheme(ui: &mut Ui, settings: &mut Settings) {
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

fn general(ui: &mut Ui, settings: &mut Settings) {
    field(ui, &mut settings.name, name::HINT, ui.available_width());
    scheme(ui, settings);
    choice(ui, "View", &mut settings.first_person, [(false, "Third person"), (true, "First person")]);
    for ((_, value, range), label) in settings.numbers().into_iter().zip(["Look sensitivity", "Volume"]) {
        ui.add(Slider::new(value, range).text(label).max_decimals(2));
    }
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        toggle(ui, &mut settings.invert_look, "Invert looking");
        toggle(ui, &mut settings.invert_flight, "Invert flying");
        toggle(ui, &mut settings.show_keys, "Show the keys");
        toggle(ui, &mut settings.fullscreen, "Fullscreen");
        toggle(ui, &mut settings.capture_only_in_fullscreen, "Capture the mouse only in fullscreen");
    });
    choice(
        ui,
        "Graphics",
        &mut settings.graphics,
        [(Graphics::Auto, "Automatic"), (Graphics::Low, "Low"), (Graphics::High, "High")],
    );
    caption(ui, "Server, for codes typed without a link");
    field(ui, &mut settings.server, "Server, such as 192.168.1.20", ui.available_width());
    if cfg!(not(target_arch = "wasm32")) {
        toggle(ui, &mut settings.hosts_on_server, "Host on that server too");
    }
}

fn keys(ui: &mut Ui, screens: &mut Screens) {
    let (state, bindings) = (&mut screens.overlays.settings, &mut screens.settings.bindings);
    if let Some(((id, slot), key)) = state.listening.zip(screens.pressed.fresh.first()) {
        state.remark = bindings.bind(id, slot, if key == "Backspace" { "" } else { key });
        (state.listening, state.ignores_click) = (None, key == "MouseLeft");
    }
    match &state.remark {
        Some(remark) => widgets::warning(ui, remark),
        None => {
            caption(ui, "Choose a slot, then press a key, mouse button or pad button. Backspace clears it.")
        }
    }
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (22.0, egui::vec2(4.0, 2.0));
    let width = ((ui.available_width() - 200.0) / SLOTS as f32).max(50.0);
    egui::Grid::new("bindings")
        .spacing([5.0, 4.0])
        .max_col_width(ui.available_width() - (width + 5.0) * SLOTS as f32)
        .show(ui, |ui| {
            for control in controls() {
                ui.label(RichText::new(capitalised(control.label)).size(13.5));
                for slot in 0..SLOTS {
                    let is_listening = state.listening == Some((control.id, slot));
                    let text = if is_listening {
                        "Press…".into()
                    } else {
                        spoken(bindings.keys(&control).get(slot).map_or("", String::as_str))
                    };
                    let response = ui.add_sized(
                        [width, 22.0],
                        egui::Button::new(RichText::new(text).small())
                            .selected(is_listening)
                            .truncate()
                            .sense(egui::Sense::CLICK),
                    );
                    if widgets::note(&format!("Bind {} {slot}", control.id), response).clicked()
                        && !state.ignores_click
                    {
                        state.listening = Some((control.id, slot));
                    }
                }
                ui.end_row();
            }
        });
    state.ignores_click &= ui.input(|input| input.pointer.any_down());
    if button(ui, "Restore the defaults") {
        *bindings = Bindings::default();
    }
}
