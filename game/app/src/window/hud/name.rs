//! Asks a newcomer's name once, if they came straight into a match and so never saw the lobby.

use bevy::prelude::{Res, ResMut, Resource, Single};
use bevy_egui::egui::{Align2, Vec2};

use crate::window::connect::InRoom;
use crate::window::input::{Focus, Pointer};
use crate::window::settings::Settings;
use crate::window::ui::widgets::{self, button, caption, name_field};
use crate::window::ui::{Egui, theme};

#[derive(Resource, Default)]
pub struct NamePrompt {
    draft: String,
    is_over: bool,
}

/// In the next room.
pub fn offer(mut prompt: ResMut<NamePrompt>) {
    prompt.is_over = false;
}

/// The lobby has a field for it.
pub fn withdraw(mut prompt: ResMut<NamePrompt>) {
    prompt.is_over = true;
}

pub fn ask(
    context: Res<Egui>,
    room: InRoom,
    pointer: Single<&Pointer>,
    mut prompt: ResMut<NamePrompt>,
    mut settings: ResMut<Settings>,
    mut focus: ResMut<Focus>,
) {
    let is_in_a_browser = cfg!(target_arch = "wasm32");
    // In a browser, a click on the game is an answer too.
    prompt.is_over |= is_in_a_browser && pointer.capture.is_captured();
    prompt.is_over |= !room.typed_name.trim().is_empty();
    if prompt.is_over || !room.is_newcomer {
        return;
    }
    widgets::pinned(&context, "name", Align2::CENTER_CENTER, Vec2::ZERO, true, |ui| {
        theme::card().inner_margin(14).show(ui, |ui| {
            widgets::heading(ui, "Who are you?");
            ui.horizontal(|ui| {
                if name_field(ui, &mut prompt.draft, 170.0) | button(ui, "OK") {
                    settings.name = antics_room::clean_name(&prompt.draft);
                    prompt.is_over = true;
                }
            });
            caption(ui, "You can change it in the menu.");
        });
    });
    // A browser captures the cursor only on a click, so there it is needed only over the prompt.
    focus.needs_cursor |= !is_in_a_browser || context.is_pointer_over_egui();
}
