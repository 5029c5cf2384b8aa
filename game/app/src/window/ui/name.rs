//! Asks a newcomer's name once, if they came straight into a match and so never saw the lobby.

use bevy_egui::egui::{Align2, Context, vec2};

use super::widgets::{self, button, caption, field};
use super::{Screens, theme};
use crate::party::Party;

pub const HINT: &str = "Your name";

#[derive(Default)]
pub struct NamePrompt {
    draft: String,
    pub is_open: bool,
}

pub fn ask(context: &Context, screens: &mut Screens, party: &mut Party) {
    // In a browser, a click on the game is an answer too.
    party.lacks_a_name &= !(cfg!(target_arch = "wasm32") && screens.pointer.capture.is_captured());
    let prompt = &mut screens.overlays.name;
    prompt.is_open = party.lacks_a_name;
    if !prompt.is_open {
        return;
    }
    widgets::pinned(context, "name", Align2::CENTER_CENTER, vec2(0.0, 0.0), true, |ui| {
        theme::card().inner_margin(14).show(ui, |ui| {
            widgets::heading(ui, "Who are you?");
            ui.horizontal(|ui| {
                if field(ui, &mut prompt.draft, HINT, 170.0).is_entered | button(ui, "OK") {
                    screens.settings.name = antics_room::clean_name(&prompt.draft);
                    party.lacks_a_name = false;
                }
            });
            caption(ui, "You can change it in the menu.");
        });
    });
}
