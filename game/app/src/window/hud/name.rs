//! Asks a newcomer's name once, if they came straight into a match and so never saw the lobby.

use bevy::prelude::{Query, Res, ResMut, Resource};
use bevy_egui::egui::{Align2, RichText};

use crate::window::connect::InRoom;
use crate::window::device::Device;
use crate::window::input::{Focus, Keys, Pointer};
use crate::window::player::{FIRST_PLAYER, LocalPlayer};
use crate::window::profile::Profile;
use crate::window::ui::field::name_field;
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{button, caption};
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
    (pointer, keys): (Res<Pointer>, Res<Keys>),
    mut prompt: ResMut<NamePrompt>,
    mut players: Query<(&LocalPlayer, &mut Profile)>,
    mut focus: ResMut<Focus>,
) {
    let is_in_a_browser = cfg!(target_arch = "wasm32");
    // In a browser, a click on the game is an answer too.
    prompt.is_over |= is_in_a_browser && pointer.capture.is_captured();
    prompt.is_over |= !room.typed_name.trim().is_empty() || keys.has_fresh("PadEast");
    let first = players.iter_mut().find(|(player, _)| player.index == FIRST_PLAYER);
    let (false, true, Some((_, mut profile))) = (prompt.is_over, room.is_newcomer, first) else { return };
    let pane = Pane::of_window(&context);
    pane.pin_controls(
        "name",
        if pane.is_compact() { Align2::CENTER_TOP } else { Align2::CENTER_CENTER },
        |ui| {
            theme::card().inner_margin(10).show(ui, |ui| {
                ui.label(RichText::new("Who are you?").size(18.0).color(theme::HONEY));
                ui.horizontal(|ui| {
                    if name_field(ui, &mut prompt.draft, 170.0) | button(ui, "OK") {
                        profile.name = antics_room::clean_name(&prompt.draft);
                        prompt.is_over = true;
                    }
                });
                caption(
                    ui,
                    if keys.device == Device::Keys {
                        "Tab goes there. So does the menu, later."
                    } else {
                        "You can change it in the menu."
                    },
                );
            });
        },
    );
    focus.has_panel = true;
    // A browser captures the cursor only on a click, so there it is needed only over the prompt.
    focus.needs_cursor |= !is_in_a_browser || context.is_pointer_over_egui();
}
