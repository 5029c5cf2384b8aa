//! The menu during a match. The match goes on behind it.

use bevy_egui::egui::Context;

use super::widgets::{self, caption, field, toggle, wide_button};
use super::{Menu, Screens, chat, invite, name, roster, settings};
use crate::party::Party;
use crate::window::scene::Show;

/// What Esc does.
pub fn step_back(screens: &mut Screens) {
    let overlays = &mut *screens.overlays;
    if overlays.is_in_settings {
        overlays.is_in_settings = overlays.settings.stop_listening();
    } else if screens.source.viewer.is_some() {
        screens.source.leave();
    } else if screens.scene.show != Show::Backdrop {
        overlays.is_paused ^= true;
    } else {
        *screens.menu = Menu::default();
    }
}

pub fn show(
    context: &Context,
    screens: &mut Screens,
    party: &mut Party,
    is_leaving: &mut bool,
) -> &'static str {
    let is_host = party.client().is_some_and(|client| client.room().is_host());
    widgets::card(context, "paused", 440.0, |ui| {
        screens.overlays.is_paused &= !wide_button(ui, "Back to the match", true);
        ui.columns(2, |halves| {
            screens.overlays.is_in_settings |= wide_button(&mut halves[0], "Settings", false);
            *is_leaving |= wide_button(&mut halves[1], "Leave", false);
        });
        field(ui, &mut screens.settings.name, name::HINT, ui.available_width());
        settings::scheme(ui, &mut screens.settings);
        toggle(ui, &mut screens.overlays.network.is_open, "Network panel (F3)");
        if let Some(client) = party.client_mut().filter(|_| is_host)
            && wide_button(ui, "End match: change map or mode", false)
        {
            client.room_mut().return_to_lobby();
        }
        let Some(door) = &party.door else { return };
        ui.separator();
        caption(ui, "Friends can join while you play.");
        invite::show(ui, &mut screens.overlays.invite, door, is_host);
        if let Some((mut charter, client)) =
            party.client_mut().and_then(|client| Some((client.room().charter()?.clone(), client)))
        {
            roster::show(ui, &mut screens.overlays.roster, client, &charter);
            if is_host && toggle(ui, &mut charter.settings.locked, "Lock the room") {
                client.room_mut().set_settings(charter.settings);
            }
        }
        chat::in_a_panel(ui, screens, party);
    });
    "paused"
}
