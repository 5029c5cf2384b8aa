//! What is shown while this player is on the way into a room, or out of it.

use antics_room::Membership;
use bevy::prelude::*;
use bevy_egui::egui::Spinner;

use super::doctor;
use crate::window::connect::InRoom;
use crate::window::input::Keys;
use crate::window::screen::{AddScreen, Pages, Screen};
use crate::window::ui::{Egui, cards, text, theme, widgets};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::Waiting, draw);
}

fn draw(context: Res<Egui>, keys: Res<Keys>, mut room: InRoom, mut pages: ResMut<Pages>) {
    cards::card(&context, "waiting", 380.0, |ui| {
        if let Some(percent) = room.person(room.me).download_percent {
            widgets::progress(ui, "Getting the map", percent);
        } else {
            let words = text::shown(&context, &format!("{}…", waits_for(&room)));
            ui.vertical_centered(|ui| {
                ui.add(Spinner::new().size(32.0).color(theme::HONEY));
                ui.label(words);
            });
        }
        if matches!(&room.membership, Some(Membership::SetAside { cannot_reach }) if !cannot_reach.is_empty())
        {
            ui.vertical_centered(|ui| doctor::offer(ui, &mut pages));
        }
        if widgets::wide_button(ui, "Cancel", false) || keys.has_fresh("PadEast") {
            room.leave();
        }
    });
}

fn waits_for(room: &InRoom) -> String {
    match (&room.membership, &room.invite) {
        (None, Some(invite)) => format!("Asking {} about room {}", invite.server, invite.code),
        (Some(Membership::In { .. }), _) => "Receiving the match".into(),
        (Some(Membership::Joining), _) => "Connecting to the other players".into(),
        (Some(Membership::SetAside { cannot_reach }), _) if cannot_reach.is_empty() => {
            "Catching up with the other players".into()
        }
        (Some(Membership::SetAside { cannot_reach }), _) => format!(
            "You cannot reach {}{}. A firewall, guest Wi-Fi or a strict NAT is the likely cause. Trying again for a minute",
            cannot_reach.join(", "),
            if room.is_spectator { "" } else { ", so a bot holds your seat" }
        ),
        _ => "Leaving".into(),
    }
}
