//! The Settings screen.

use antics_rollback::Snapshot;
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};

use crate::window::bindings::{Bindings, Control, SLOTS, controls, spoken};
use crate::window::input::Keys;
use crate::window::panels::{ongoing, scheme};
use crate::window::screen::{AddScreen, Page, Pages};
use crate::window::settings::{Graphics, Settings};
use crate::window::ui::Egui;
use crate::window::ui::widgets::{self, button, capitalised, caption, choice, field, name_field, toggle};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    General,
    PictureAndSound,
    Keys,
}

const TABS: [(Tab, &str); 3] =
    [(Tab::General, "General"), (Tab::PictureAndSound, "Picture and sound"), (Tab::Keys, "Keys")];

#[derive(Resource, Default)]
pub struct SettingsPage {
    tab: Tab,
    /// The control and slot that the next key is for.
    listening: Option<(&'static str, usize)>,
    /// A click that has just been bound must not also press the button under it.
    ignores_click: bool,
    /// What the last binding calls for a word about.
    remark: Option<String>,
}

impl Page for SettingsPage {
    const NAME: &str = "settings";
}

pub fn plugin(app: &mut App) {
    app.add_page(SettingsPage::default(), draw);
}

fn draw(
    context: Res<Egui>,
    keys: Keys,
    snapshot: Option<Res<Snapshot<Party>>>,
    mut page: ResMut<SettingsPage>,
    mut settings: ResMut<Settings>,
    mut pages: ResMut<Pages>,
) {
    // While it waits for a key, Esc only ends the wait.
    if keys.is_going_back() && context.current_pass_index() == 0 && page.listening.take().is_none() {
        pages.close::<SettingsPage>();
    }
    widgets::card_inset(&context, "settings", egui::Align2::CENTER_TOP, 8.0, 560.0, |ui| {
        ui.horizontal(|ui| {
            widgets::heading(ui, "Settings");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if button(ui, "Done") {
                    pages.close::<SettingsPage>();
                }
            });
        });
        ongoing::show(ui, snapshot.as_deref());
        ui.horizontal_wrapped(|ui| {
            for (tab, label) in TABS {
                if widgets::note(label, ui.add(egui::Button::new(label).selected(page.tab == tab))).clicked()
                {
                    page.tab = tab;
                    page.listening = None;
                }
            }
        });
        ui.separator();
        match page.tab {
            Tab::General => general(ui, &mut settings),
            Tab::PictureAndSound => picture_and_sound(ui, &mut settings),
            Tab::Keys => {
                page.listen(keys.first_fresh(), &mut settings.bindings);
                page.bindings(ui, &mut settings.bindings);
            }
        }
    });
}

/// `key` is the number's name in the file.
fn slider(ui: &mut Ui, settings: &mut Settings, key: &str, label: &str) {
    for (_, value, range) in settings.numbers().into_iter().filter(|(name, ..)| *name == key) {
        let slider = widgets::slider(ui, value, range, |slider| slider.text(label).fixed_decimals(2));
        widgets::note(label, slider);
    }
}

fn general(ui: &mut Ui, settings: &mut Settings) {
    name_field(ui, &mut settings.name, ui.available_width());
    scheme::show(ui, settings);
    choice(ui, "View", &mut settings.first_person, [(false, "Third person"), (true, "First person")]);
    slider(ui, settings, "sensitivity", "Look sensitivity");
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        toggle(ui, &mut settings.invert_look, "Invert looking");
        toggle(ui, &mut settings.invert_flight, "Invert flying");
        toggle(ui, &mut settings.show_keys, "Always show the keys");
        toggle(ui, &mut settings.capture_only_in_fullscreen, "Capture the mouse only in fullscreen");
    });
    if !settings.lessons.is_empty() && button(ui, "Show the first prompts again") {
        settings.lessons.clear();
    }
    caption(ui, "Server, for codes typed without a link");
    field(ui, &mut settings.server, "Server, such as 192.168.1.20", ui.available_width());
    if cfg!(not(target_arch = "wasm32")) {
        toggle(ui, &mut settings.hosts_on_server, "Host on that server too");
    }
}

fn picture_and_sound(ui: &mut Ui, settings: &mut Settings) {
    let levels = [(Graphics::Auto, "Automatic"), (Graphics::Low, "Low"), (Graphics::High, "High")];
    choice(ui, "Graphics", &mut settings.graphics, levels);
    choice(ui, "Text size", &mut settings.text_size, [(1.0, "Normal"), (1.25, "Large"), (1.5, "Largest")]);
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        toggle(ui, &mut settings.fullscreen, "Fullscreen");
        toggle(ui, &mut settings.shake, "Camera shake");
        toggle(ui, &mut settings.flashes, "Flashes");
        toggle(ui, &mut settings.rumble, "Rumble");
    });
    slider(ui, settings, "volume", "Volume");
    slider(ui, settings, "music_volume", "Music");
    slider(ui, settings, "effects_volume", "Effects");
}

impl SettingsPage {
    fn listen(&mut self, pressed: Option<&str>, bindings: &mut Bindings) {
        if let Some(key) = pressed
            && let Some((id, slot)) = self.listening.take()
        {
            self.remark = bindings.bind(id, slot, if key == "Backspace" { "" } else { key });
            self.ignores_click = key == "MouseLeft";
        }
    }

    fn bindings(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        match &self.remark {
            Some(remark) => widgets::warning(ui, remark),
            None => caption(
                ui,
                "Choose a slot, then press a key, mouse button or pad button. Backspace clears it.",
            ),
        }
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding = egui::vec2(4.0, 2.0);
        let width = ((ui.available_width() - 200.0) / SLOTS as f32).max(50.0);
        let label_width = ui.available_width() - (width + 5.0) * SLOTS as f32;
        egui::Grid::new("bindings").spacing([5.0, 4.0]).max_col_width(label_width).show(ui, |ui| {
            for control in controls() {
                ui.label(RichText::new(capitalised(control.label)).size(13.5));
                (0..SLOTS).for_each(|slot| self.slot(ui, bindings, &control, slot, width));
                ui.end_row();
            }
        });
        self.ignores_click &= ui.input(|input| input.pointer.any_down());
        if button(ui, "Restore the defaults") {
            *bindings = Bindings::default();
        }
    }

    fn slot(&mut self, ui: &mut Ui, bindings: &Bindings, control: &Control, slot: usize, width: f32) {
        let is_listening = self.listening == Some((control.id, slot));
        let key = bindings.keys(control).get(slot).map_or("", String::as_str);
        let text = if is_listening { "Press…".into() } else { spoken(key) };
        let button = egui::Button::new(RichText::new(text).small())
            .selected(is_listening)
            .truncate()
            .sense(egui::Sense::CLICK);
        let response =
            widgets::note(&format!("Bind {} {slot}", control.id), ui.add_sized([width, 22.0], button));
        if response.clicked() && !self.ignores_click {
            self.listening = Some((control.id, slot));
        }
    }
}
