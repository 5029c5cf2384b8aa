//! The title: one obvious way to play, over a live match.

use antics_feel::Lesson;
use antics_rollback::Destination;
use antics_room::RoomCode;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, FontId, RichText, Sense, Ui, vec2};

use super::avatar::name_and_avatar;
use super::doctor;
use super::join::JoinPage;
use super::replays::ReplayList;
use super::settings::SettingsPage;
use crate::plan::{first_game, plan, remote_server, setup_with_bots};
use crate::window::connect::{Complaint, Entrance};
use crate::window::device::Device;
use crate::window::input::{Focus, Keys};
use crate::window::lab::OpenLab;
use crate::window::panels::sofa::Sofa;
use crate::window::player::LocalPilot;
use crate::window::screen::{AddScreen, Pages, Screen};
use crate::window::servers;
use crate::window::settings::Settings;
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{self, wide_button};
use crate::window::ui::{Egui, cards, theme};

const PRACTICE_BOTS: u8 = 5;
const WIDTH: f32 = 320.0;

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::Menu, draw);
}

#[derive(SystemParam)]
struct Menu<'w, 's> {
    entrance: Entrance<'w>,
    sofa: Sofa<'w, 's>,
    settings: Res<'w, Settings>,
    pages: ResMut<'w, Pages>,
    exit: MessageWriter<'w, AppExit>,
    pilot: Res<'w, LocalPilot>,
    commands: Commands<'w, 's>,
    time: Res<'w, Time>,
}

fn draw(context: Res<Egui>, keys: Res<Keys>, focus: Res<Focus>, mut menu: Menu) {
    if keys.is_going_back() {
        *menu.entrance.complaint = Complaint::default();
    }
    let is_started_by_space = keys.has_fresh("Space") && !focus.has_the_keys;
    let pane = Pane::of_window(&context);
    let align = if pane.is_narrow() { Align2::CENTER_BOTTOM } else { Align2::LEFT_CENTER };
    let (inset, width) =
        (if pane.is_compact() { 8.0 } else { 56.0 }, if pane.is_short() { 540.0 } else { WIDTH });
    cards::card_inset(&context, "menu", align, inset, width, |ui| {
        if pane.is_short() {
            return cards::two_columns(
                ui,
                &mut menu,
                |ui, menu| menu.play(ui, is_started_by_space),
                |ui, menu| menu.the_rest(ui),
            );
        }
        menu.play(ui, is_started_by_space);
        menu.the_rest(ui);
    });
}

impl Menu<'_, '_> {
    fn play(&mut self, ui: &mut Ui, is_started: bool) {
        title(ui, self.time.elapsed_secs_f64());
        complaint(ui, &mut self.entrance, &mut self.pages);
        let has_played =
            self.sofa.players.iter().any(|(_, _, profile, ..)| profile.lessons.contains(&Lesson::Score));
        if play_button(ui, has_played) || is_started {
            let setup = if has_played { setup_with_bots(PRACTICE_BOTS) } else { first_game() };
            self.entrance.enter(plan(Destination::Offline(setup)));
        }
    }

    fn the_rest(&mut self, ui: &mut Ui) {
        widgets::caption(ui, "With friends");
        ui.columns_const(|[left, right]| {
            if wide_button(left, "Host", false) {
                host(&mut self.entrance, &self.settings);
            }
            if wide_button(right, "Join", false) {
                *self.entrance.complaint = Complaint::default();
                self.pages.open::<JoinPage>();
            }
        });
        // A page cannot hear announcements.
        #[cfg(not(target_arch = "wasm32"))]
        if wide_button(ui, "Games nearby", false) {
            *self.entrance.complaint = Complaint::default();
            self.pages.open::<super::nearby::NearbyPage>();
        }
        self.sofa.tabs(ui);
        name_and_avatar(ui, &mut self.sofa, &mut self.pages);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.spacing_mut().button_padding.x = 10.0;
            if widgets::button(ui, "Replays") {
                *self.entrance.complaint = Complaint::default();
                self.pages.open::<ReplayList>();
            }
            if widgets::plain_button(ui, "Lab", "Lab").on_hover_text("See how the netcode works").clicked() {
                self.commands.insert_resource(OpenLab::new(self.pilot.clone()));
            }
            if widgets::button(ui, "Settings") {
                self.pages.open::<SettingsPage>();
            }
            if cfg!(not(target_arch = "wasm32")) && widgets::button(ui, "Quit") {
                self.exit.write(AppExit::Success);
            }
        });
        if self.sofa.has_company() || theme::device(ui.ctx()).is_pad() {
            self.sofa.comings_and_goings(ui);
        }
    }
}

/// Its letters bob in turn, by the scene's clock, which stops when the menu rests.
fn title(ui: &mut Ui, seconds: f64) {
    let size = if Pane::of_window(ui.ctx()).is_compact() { 44.0 } else { 84.0 };
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), size * 1.05), Sense::hover());
    let font = FontId::proportional(size);
    let widths =
        "Antics".chars().map(|letter| (letter, ui.fonts_mut(|fonts| fonts.glyph_width(&font, letter))));
    let letters: Vec<_> = widths.collect();
    let mut at = area.center() - vec2(letters.iter().map(|(_, width)| width).sum::<f32>() / 2.0, 0.0);
    for (index, (letter, width)) in letters.into_iter().enumerate() {
        let bob = vec2(0.0, (seconds * 2.4 - index as f64 * 0.8).sin() as f32 * size * 0.03);
        widgets::outlined(
            ui.painter(),
            at + bob,
            Align2::LEFT_CENTER,
            &letter.to_string(),
            size,
            theme::HONEY,
        );
        at.x += width;
    }
    if !Pane::of_window(ui.ctx()).is_compact() {
        ui.vertical_centered(|ui| ui.label(RichText::new("Eight ants. One cup.").size(17.0)));
        ui.add_space(10.0);
    }
}

fn play_button(ui: &mut Ui, has_played: bool) -> bool {
    let is_compact = Pane::of_window(ui.ctx()).is_compact();
    let text = RichText::new("Play").size(if is_compact { 22.0 } else { 32.0 }).color(theme::INK);
    let size = [ui.available_width(), if is_compact { 46.0 } else { 68.0 }];
    let button =
        widgets::note("Play", ui.add_sized(size, Button::new(text).fill(theme::HONEY).corner_radius(14)));
    if !is_compact {
        let what = if has_played { "A cup against bots" } else { "Learn in a minute" };
        let how = if theme::device(ui.ctx()) == Device::Keys { " Or press Enter." } else { "" };
        ui.vertical_centered(|ui| widgets::caption(ui, &format!("{what}.{how}")));
        ui.add_space(6.0);
    }
    widgets::is_main_pressed(&button)
}

fn complaint(ui: &mut Ui, entrance: &mut Entrance, pages: &mut Pages) {
    if let Some(message) = &entrance.complaint.message {
        widgets::warning(ui, message);
    }
    let Some(retry) = &entrance.complaint.retry else { return };
    let is_watching = matches!(retry.destination, Destination::Join { is_spectator: true, .. });
    let is_remote = remote_server(&retry.destination).is_some();
    if wide_button(ui, if is_watching { "Watch" } else { "Try again" }, true) {
        entrance.enter(retry.clone());
    }
    if is_remote {
        ui.vertical_centered(|ui| doctor::offer(ui, pages));
    }
}

fn host(entrance: &mut Entrance, settings: &Settings) {
    match servers::for_hosting(settings) {
        Ok(server) => {
            let room = Destination::Host { setup: setup_with_bots(0), server, code: RoomCode::random() };
            entrance.enter(plan(room));
        }
        Err(message) => entrance.complaint.message = Some(message),
    }
}
