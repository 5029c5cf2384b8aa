//! What is shown while this player is on the way into a room, or out of it.

use antics_room::Standing;
use bevy_egui::egui::{self, Context};

use super::{fonts, theme, widgets};
use crate::party::Party;

pub fn show(context: &Context, party: &Party, is_leaving: &mut bool) -> &'static str {
    let room = party.client().map(|client| client.room());
    let download = room.and_then(|room| room.downloads().into_iter().find(|(id, _)| *id == room.me()));
    let waits_for = match (room.map(|room| room.standing()), &party.door) {
        _ if download.is_some() => "Getting the map".into(),
        (None, Some(door)) => format!("Asking {} about room {}", door.server, door.code),
        (Some(Standing::In { .. }), _) => "Receiving the match".into(),
        (Some(Standing::Joining), _) => "Connecting to the other players".into(),
        (Some(Standing::SetAside { cannot_reach }), _) if cannot_reach.is_empty() => {
            "Catching up with the other players".into()
        }
        (Some(Standing::SetAside { cannot_reach }), _) => format!(
            "You cannot reach {}{}. A firewall, guest Wi-Fi or a strict NAT is the likely cause. Trying again for a minute",
            cannot_reach.join(", "),
            if room.is_some_and(|room| room.is_spectator()) { "" } else { ", so a bot holds your seat" }
        ),
        _ => "Leaving".into(),
    };
    widgets::card(context, "waiting", 380.0, |ui| {
        match download {
            Some((_, percent)) => widgets::progress(ui, &waits_for, percent),
            None => drop(ui.vertical_centered(|ui| {
                ui.add(egui::Spinner::new().size(32.0).color(theme::HONEY));
                fonts::cover(context, &waits_for);
                ui.label(format!("{waits_for}…"));
            })),
        }
        *is_leaving |= widgets::wide_button(ui, "Cancel", false);
    });
    "waiting"
}
