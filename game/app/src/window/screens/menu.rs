//! The main menu.

use antics_rollback::Destination;
use antics_room::RoomCode;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, Sense, Ui, vec2};

use super::avatar::name_and_avatar;
use super::join::JoinPage;
use super::replays::ReplayList;
use super::settings::SettingsPage;
use crate::plan::{plan, setup_with_bots};
use crate::window::connect::{Complaint, Entrance};
use crate::window::input::Keys;
use crate::window::screen::{AddScreen, Pages, Screen};
use crate::window::servers;
use crate::window::settings::Settings;
use crate::window::ui::widgets::{self, wide_button};
use crate::window::ui::{Egui, theme};

const PRACTICE_BOTS: u8 = 5;

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::Menu, draw);
}

fn draw(
    context: Res<Egui>,
    keys: Keys,
    mut entrance: Entrance,
    mut settings: ResMut<Settings>,
    mut pages: ResMut<Pages>,
    mut exit: MessageWriter<AppExit>,
) {
    if keys.is_going_back() {
        *entrance.complaint = Complaint::default();
    }
    widgets::card(&context, "menu", 320.0, |ui| {
        title(ui);
        complaint(ui, &mut entrance);
        name_and_avatar(ui, &mut settings, &mut pages);
        start(ui, &mut entrance, &settings);
        if wide_button(ui, "Join", false) {
            *entrance.complaint = Complaint::default();
            pages.open::<JoinPage>();
        }
        ui.columns_const(|[left, right]| {
            if wide_button(left, "Replays", false) {
                *entrance.complaint = Complaint::default();
                pages.open::<ReplayList>();
            }
            if wide_button(right, "Settings", false) {
                pages.open::<SettingsPage>();
            }
        });
        if cfg!(not(target_arch = "wasm32")) && wide_button(ui, "Quit", false) {
            exit.write(AppExit::Success);
        }
    });
}

fn title(ui: &mut Ui) {
    let size = if widgets::is_compact(ui.ctx()) { 42.0 } else { 68.0 };
    let (title, _) = ui.allocate_exact_size(vec2(ui.available_width(), size), Sense::hover());
    widgets::outlined(ui.painter(), title.center(), Align2::CENTER_CENTER, "Antics", size, theme::HONEY);
    ui.vertical_centered(|ui| ui.label(RichText::new("Eight ants. One cup.").color(theme::FADED)));
    ui.add_space(4.0);
}

fn complaint(ui: &mut Ui, entrance: &mut Entrance) {
    if let Some(message) = &entrance.complaint.message {
        widgets::warning(ui, message);
    }
    let Some(retry) = &entrance.complaint.retry else { return };
    let is_watching = matches!(retry.destination, Destination::Join { is_spectator: true, .. });
    if wide_button(ui, if is_watching { "Watch" } else { "Try again" }, true) {
        entrance.enter(retry.clone());
    }
}

fn start(ui: &mut Ui, entrance: &mut Entrance, settings: &Settings) {
    if wide_button(ui, "Practice", entrance.complaint.retry.is_none()) {
        entrance.enter(plan(Destination::Offline(setup_with_bots(PRACTICE_BOTS)), &settings.name));
    }
    if wide_button(ui, "Host", false) {
        match servers::for_hosting(settings) {
            Ok(server) => {
                let room = Destination::Host { setup: setup_with_bots(0), server, code: RoomCode::random() };
                entrance.enter(plan(room, &settings.name));
            }
            Err(message) => entrance.complaint.message = Some(message),
        }
    }
}
