//! The Settings screen.

use antics_rollback::Snapshot;
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use crate::window::bindings::{Bindings, Control, SLOTS, controls, spoken};
use crate::window::input::{Focus, Keys};
use crate::window::panels::sofa::Sofa;
use crate::window::panels::{ongoing, scheme};
use crate::window::profile::SENSITIVITIES;
use crate::window::quality::Quality;
use crate::window::screen::{AddScreen, Page, Pages};
use crate::window::settings::{Graphics, Resolution, Settings};
use crate::window::ui::field::{field, name_field};
use crate::window::ui::widgets::{self, button, capitalised, caption, choice, toggle};
use crate::window::ui::{Egui, cards, key_pictures, notes, theme};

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
    (keys, quality): (Res<Keys>, Res<Quality>),
    snapshot: Option<Res<Snapshot<Party>>>,
    mut page: ResMut<SettingsPage>,
    mut settings: ResMut<Settings>,
    mut sofa: Sofa,
    mut pages: ResMut<Pages>,
    mut focus: ResMut<Focus>,
) {
    if page.listening.is_some() {
        page.listen(&keys, &mut sofa.profile().bindings);
    } else if keys.is_going_back() {
        pages.close::<SettingsPage>();
    }
    cards::card_inset(&context, "settings", egui::Align2::CENTER_TOP, 8.0, 560.0, |ui| {
        if widgets::header(ui, "Settings", |ui| button(ui, "Done")) {
            page.listening = None;
            pages.close::<SettingsPage>();
        }
        ui.scope(|ui| ongoing::show(ui, snapshot.as_deref()));
        ui.horizontal_wrapped(|ui| {
            for (tab, label) in TABS {
                if widgets::tab(ui, label, label, page.tab == tab) {
                    page.tab = tab;
                    page.listening = None;
                }
            }
        });
        ui.separator();
        match page.tab {
            Tab::General => {
                sofa.tabs(ui);
                personal(ui, &mut sofa);
                ui.separator();
                shared(ui, &mut settings);
            }
            Tab::PictureAndSound => picture_and_sound(ui, &mut settings, *quality),
            Tab::Keys => {
                sofa.tabs(ui);
                page.bindings(ui, &mut sofa.profile().bindings);
            }
        }
    });
    focus.ignores_presses = page.listening.is_some();
}

/// `key` is the number's name in the file.
fn slider(ui: &mut Ui, settings: &mut Settings, key: &str, label: &str) {
    for (_, value, range) in settings.numbers().into_iter().filter(|(name, ..)| *name == key) {
        widgets::slider(ui, value, range, label);
    }
}

fn personal(ui: &mut Ui, sofa: &mut Sofa) {
    let (device, profile) = (sofa.device(), sofa.profile());
    name_field(ui, &mut profile.name, ui.available_width());
    if !widgets::is_by_touch(ui) {
        scheme::show(ui, profile, device);
    }
    choice(ui, "View", &mut profile.first_person, [(false, "Third person"), (true, "First person")]);
    widgets::slider(ui, &mut profile.sensitivity, SENSITIVITIES, "Look sensitivity");
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        toggle(ui, &mut profile.invert_look, "Invert looking");
        toggle(ui, &mut profile.invert_flight, "Invert flying");
        toggle(ui, &mut profile.rumble, "Rumble");
    });
    if !profile.lessons.is_empty() && button(ui, "Show the first prompts again") {
        profile.lessons.clear();
    }
}

fn shared(ui: &mut Ui, settings: &mut Settings) {
    if !widgets::is_by_touch(ui) {
        toggle(ui, &mut settings.show_keys, "Always show the keys");
        toggle(ui, &mut settings.capture_only_in_fullscreen, "Capture the mouse only in fullscreen");
    }
    caption(ui, "Server, for codes typed without a link");
    field(ui, &mut settings.server, "Server, such as 192.168.1.20", ui.available_width());
    if cfg!(not(target_arch = "wasm32")) {
        toggle(ui, &mut settings.hosts_on_server, "Host on that server too");
    }
}

fn picture_and_sound(ui: &mut Ui, settings: &mut Settings, quality: Quality) {
    let levels = [(Graphics::Auto, "Automatic"), (Graphics::Low, "Low"), (Graphics::High, "High")];
    choice(ui, "Graphics", &mut settings.graphics, levels);
    let resolutions = [
        (Resolution::Auto, "Automatic"),
        (Resolution::Full, "Full"),
        (Resolution::Reduced, "Reduced"),
        (Resolution::Half, "Half"),
    ];
    choice(ui, "Resolution", &mut settings.resolution, resolutions);
    let level = if quality.is_low { "Low" } else { "High" };
    let now = format!("Now {level}, at {}% resolution.", quality.percent);
    widgets::note(&now, ui.label(RichText::new(&now).small()));
    choice(ui, "Text size", &mut settings.text_size, [(1.0, "Normal"), (1.25, "Large"), (1.5, "Largest")]);
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        fullscreen(ui, settings);
        toggle(ui, &mut settings.shake, "Camera shake");
        toggle(ui, &mut settings.flashes, "Flashes");
    });
    slider(ui, settings, "volume", "Volume");
    slider(ui, settings, "music_volume", "Music");
    slider(ui, settings, "effects_volume", "Effects");
}

#[cfg(not(target_arch = "wasm32"))]
fn fullscreen(ui: &mut Ui, settings: &mut Settings) {
    toggle(ui, &mut settings.fullscreen, "Fullscreen");
}

/// An iPhone has none. Elsewhere the tick follows what the browser then does.
#[cfg(target_arch = "wasm32")]
fn fullscreen(ui: &mut Ui, settings: &mut Settings) {
    if crate::page::has_fullscreen() {
        let tick = widgets::note("Fullscreen", ui.checkbox(&mut { settings.fullscreen }, "Fullscreen"));
        crate::window::ui::gestures::attach(&tick, crate::page::Gesture::ToggleFullscreen);
    }
}

impl SettingsPage {
    fn listen(&mut self, keys: &Keys, bindings: &mut Bindings) {
        let Some(key) = keys.fresh.first() else { return };
        let Some((id, slot)) = self.listening.take().filter(|_| !keys.wants_menu()) else { return };
        self.remark =
            bindings.bind(id, slot, if key == "Backspace" || key == "PadSelect" { "" } else { key });
        self.ignores_click = key == "MouseLeft";
    }

    fn bindings(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        if self.listening.is_some() && theme::device(ui.ctx()).is_pad() {
            notes::leave(ui.ctx(), cards::Legend(&[("PadStart", "Cancel"), ("PadSelect", "Clear")]));
        }
        match &self.remark {
            Some(remark) => widgets::warning(ui, remark),
            None => caption(
                ui,
                "Choose a slot, then press a key or a button. Backspace clears it, and Esc cancels.",
            ),
        }
        widgets::tighten(ui, egui::vec2(4.0, 2.0), 22.0);
        ui.spacing_mut().item_spacing.x = 5.0;
        // On a phone, each label has a line of its own.
        let label_width = if ui.available_width() < 440.0 { 0.0 } else { 190.0 };
        let size = egui::vec2(
            (ui.available_width() - label_width) / SLOTS as f32 - 5.0,
            ui.spacing().interact_size.y,
        );
        for control in controls() {
            let label = RichText::new(capitalised(control.label)).size(13.5);
            if label_width == 0.0 {
                ui.label(label.clone());
            }
            ui.horizontal(|ui| {
                if label_width > 0.0 {
                    let used = ui.label(label).rect.width();
                    ui.add_space(label_width - used - 5.0);
                }
                (0..SLOTS).for_each(|slot| self.slot(ui, bindings, &control, slot, size));
            });
        }
        self.ignores_click &= ui.input(|input| input.pointer.any_down());
        if button(ui, "Restore the defaults") {
            *bindings = Bindings::default();
        }
    }

    fn slot(&mut self, ui: &mut Ui, bindings: &Bindings, control: &Control, slot: usize, size: egui::Vec2) {
        let is_listening = self.listening == Some((control.id, slot));
        let key = bindings.keys(control).get(slot).map_or("", String::as_str);
        let is_pictured = key.starts_with("Pad") && !is_listening;
        let text = match is_listening {
            true => "Press…".into(),
            false if is_pictured => String::new(),
            false => spoken(key),
        };
        let button = egui::Button::new(RichText::new(text).small()).selected(is_listening).truncate();
        let response = widgets::note(&format!("Bind {} {slot}", control.id), ui.add_sized(size, button));
        if is_pictured {
            key_pictures::paint(ui.painter(), response.rect.center(), key, theme::device(ui.ctx()), 11.0);
        }
        if response.clicked() && !self.ignores_click {
            self.listening = Some((control.id, slot));
        }
    }
}
