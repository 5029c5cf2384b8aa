//! The title: one obvious way to play, over a live match.

use antics_feel::Lesson;
use antics_rollback::Destination;
use antics_room::RoomCode;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, FontId, RichText, Sense, Ui, vec2};

use super::avatar::name_and_avatar;
use super::join::JoinPage;
use super::replays::ReplayList;
use super::settings::SettingsPage;
use crate::plan::{first_game, plan, setup_with_bots};
use crate::window::connect::{Complaint, Entrance};
use crate::window::input::{Focus, Keys};
use crate::window::screen::{AddScreen, Pages, Screen};
use crate::window::servers;
use crate::window::settings::Settings;
use crate::window::ui::widgets::{self, wide_button};
use crate::window::ui::{Egui, theme};

const PRACTICE_BOTS: u8 = 5;
const WIDTH: f32 = 320.0;
/// Each presses Play.
const PLAY_KEYS: [&str; 4] = ["Enter", "NumpadEnter", "Space", "PadSouth"];

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::Menu, draw);
}

fn draw(
    context: Res<Egui>,
    keys: Keys,
    focus: Res<Focus>,
    mut entrance: Entrance,
    mut settings: ResMut<Settings>,
    mut pages: ResMut<Pages>,
    mut exit: MessageWriter<AppExit>,
) {
    if keys.is_going_back() {
        *entrance.complaint = Complaint::default();
    }
    // Not while they are for a field or another button.
    let is_started_by_key = !focus.is_on_a_widget && PLAY_KEYS.iter().any(|key| keys.has_fresh(key));
    let align = if widgets::is_narrow(&context) { Align2::CENTER_BOTTOM } else { Align2::LEFT_CENTER };
    widgets::card_inset(
        &context,
        "menu",
        align,
        if widgets::is_compact(&context) { 8.0 } else { 56.0 },
        WIDTH,
        |ui| {
            title(ui);
            complaint(ui, &mut entrance);
            if play_button(ui, &settings) || is_started_by_key {
                let has_played = settings.lessons.contains(&Lesson::Score);
                let setup = if has_played { setup_with_bots(PRACTICE_BOTS) } else { first_game() };
                entrance.enter(plan(Destination::Offline(setup), &settings.name));
            }
            widgets::caption(ui, "With friends");
            ui.columns_const(|[left, right]| {
                if wide_button(left, "Host", false) {
                    host(&mut entrance, &settings);
                }
                if wide_button(right, "Join", false) {
                    *entrance.complaint = Complaint::default();
                    pages.open::<JoinPage>();
                }
            });
            name_and_avatar(ui, &mut settings, &mut pages);
            ui.horizontal(|ui| {
                if widgets::button(ui, "Replays") {
                    *entrance.complaint = Complaint::default();
                    pages.open::<ReplayList>();
                }
                if widgets::button(ui, "Settings") {
                    pages.open::<SettingsPage>();
                }
                if cfg!(not(target_arch = "wasm32")) && widgets::button(ui, "Quit") {
                    exit.write(AppExit::Success);
                }
            });
        },
    );
}

/// Its letters bob in turn.
fn title(ui: &mut Ui) {
    let size = if widgets::is_compact(ui.ctx()) { 44.0 } else { 84.0 };
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), size * 1.05), Sense::hover());
    let font = FontId::proportional(size);
    let widths =
        "Antics".chars().map(|letter| (letter, ui.fonts_mut(|fonts| fonts.glyph_width(&font, letter))));
    let letters: Vec<_> = widths.collect();
    let mut at = area.center() - vec2(letters.iter().map(|(_, width)| width).sum::<f32>() / 2.0, 0.0);
    for (index, (letter, width)) in letters.into_iter().enumerate() {
        let bob =
            vec2(0.0, (ui.input(|input| input.time) * 2.4 - index as f64 * 0.8).sin() as f32 * size * 0.03);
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
    if !widgets::is_compact(ui.ctx()) {
        ui.vertical_centered(|ui| ui.label(RichText::new("Eight ants. One cup.").size(17.0)));
        ui.add_space(10.0);
    }
}

fn play_button(ui: &mut Ui, settings: &Settings) -> bool {
    let is_compact = widgets::is_compact(ui.ctx());
    let text = RichText::new("Play").size(if is_compact { 22.0 } else { 32.0 }).color(theme::INK);
    let size = [ui.available_width(), if is_compact { 46.0 } else { 68.0 }];
    let button =
        widgets::note("Play", ui.add_sized(size, Button::new(text).fill(theme::HONEY).corner_radius(14)));
    if !is_compact {
        let what = if settings.lessons.contains(&Lesson::Score) {
            "A cup against bots"
        } else {
            "Learn in a minute"
        };
        ui.vertical_centered(|ui| widgets::caption(ui, &format!("{what}. Or press Enter.")));
        ui.add_space(6.0);
    }
    button.clicked()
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

fn host(entrance: &mut Entrance, settings: &Settings) {
    match servers::for_hosting(settings) {
        Ok(server) => {
            let room = Destination::Host { setup: setup_with_bots(0), server, code: RoomCode::random() };
            entrance.enter(plan(room, &settings.name));
        }
        Err(message) => entrance.complaint.message = Some(message),
    }
}
