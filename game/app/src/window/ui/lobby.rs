//! The lobby: who is here, what will be played, and whether everyone is ready.

use antics_room::{Charter, SEATS};
use antics_session::Client;
use bevy_egui::egui::{Align, Context, Layout, Ui};

use super::widgets::{self, button, caption, choice, field, toggle, wide_button};
use super::{Screens, chat, fonts, invite, maps, name, roster};
use crate::party::Party;

pub fn show(
    context: &Context,
    screens: &mut Screens,
    party: &mut Party,
    is_leaving: &mut bool,
) -> &'static str {
    let is_narrow = context.content_rect().width() < 700.0;
    widgets::card(context, "lobby", if is_narrow { 420.0 } else { 820.0 }, |ui| {
        if is_narrow {
            people(ui, screens, party, is_leaving);
            ui.separator();
            arrangements(ui, screens, party);
        } else {
            ui.spacing_mut().item_spacing.x = 24.0;
            ui.columns(2, |halves| {
                for (index, half) in halves.iter_mut().enumerate() {
                    half.spacing_mut().item_spacing.x = 8.0;
                    half.vertical(|ui| {
                        if index == 0 {
                            people(ui, screens, party, is_leaving)
                        } else {
                            arrangements(ui, screens, party)
                        }
                    });
                }
            });
        }
    });
    "lobby"
}

fn people(ui: &mut Ui, screens: &mut Screens, party: &mut Party, is_leaving: &mut bool) {
    let is_online = party.door.is_some();
    party.lacks_a_name = false;
    let Some(client) = party.client_mut() else { return };
    ui.horizontal(|ui| {
        widgets::heading(ui, if is_online { "Lobby" } else { "Practice" });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            *is_leaving |= button(ui, "Leave");
            screens.overlays.is_in_settings |= button(ui, "Settings");
        });
    });
    field(ui, &mut screens.settings.name, name::HINT, ui.available_width());
    let Some(charter) = client.room().charter().cloned() else { return };
    let is_ready = client.room().is_ready(client.room().me());
    if !client.room().is_spectator()
        && wide_button(ui, if is_ready { "Not ready" } else { "Ready" }, !is_ready)
    {
        if !is_online {
            // Alone, there is nobody to wait for.
            client
                .room_mut()
                .set_settings(antics_room::MatchSettings { start_at: Some(1), ..charter.settings });
        }
        client.room_mut().set_ready(!is_ready);
    }
    caption(ui, &waiting_for(client, &charter));
    start_anyway(ui, client, &charter);
    roster::show(ui, &mut screens.overlays.roster, client, &charter);
    if is_online {
        chat::in_a_panel(ui, screens, party);
    }
}

fn waiting_for(client: &Client, charter: &Charter) -> String {
    let room = client.room();
    let ready = charter.members().filter(|member| room.is_ready(member.id)).count();
    let awaited =
        charter.members().filter(|member| room.is_ready(member.id) || !room.is_away(member.id)).count();
    let is_alone = charter.members().count() == 1 && charter.settings.bots == 0;
    match charter.settings.start_at {
        _ if !client.is_server_up() => "The server is gone, so nobody new can join.".into(),
        _ if room.is_away(room.me()) => {
            "You seem to be away. Press Ready, or the others start without you.".into()
        }
        _ if room.is_waiting_for_the_owner() => "Waiting half a minute for the host to come back.".into(),
        Some(wanted) => format!("Starts when {wanted} are ready. So far: {ready}."),
        None if is_alone && ready == 1 => "Waiting for company: send the link, or add a bot.".into(),
        None => format!("Starts when everyone is ready: {ready} of {awaited}."),
    }
}

/// For a host who is ready and has company.
pub fn start_anyway(ui: &mut Ui, client: &mut Client, charter: &Charter) {
    let room = client.room_mut();
    let is_held_up = room.is_host() && room.is_ready(room.me()) && charter.members().count() > 1;
    if is_held_up && wide_button(ui, "Start anyway", false) {
        room.start_anyway();
    }
}

fn arrangements(ui: &mut Ui, screens: &mut Screens, party: &mut Party) {
    let is_host = party.client().is_some_and(|client| client.room().is_host());
    if let Some(door) = &party.door {
        invite::show(ui, &mut screens.overlays.invite, door, is_host);
        ui.separator();
    }
    let is_online = party.door.is_some();
    let Some((mut settings, client)) =
        party.client_mut().and_then(|client| Some((client.room().charter()?.settings, client)))
    else {
        return;
    };
    let map_name = client.level().map_or("on its way".into(), |(level, _)| level.name.clone());
    fonts::cover(ui.ctx(), &map_name);
    let modes = [(false, "Hold the hill"), (true, "Free roam")];
    if is_host {
        maps::show(ui, &mut screens.overlays.maps, client);
        choice(ui, "Mode", &mut settings.free_roam, modes);
        choice(ui, "Bots", &mut settings.bots, (0..SEATS as u8).map(|count| (count, count.to_string())));
        ui.horizontal(|ui| {
            toggle(ui, &mut settings.sliding, "Sliding")
                | (is_online && toggle(ui, &mut settings.locked, "Lock the room"))
        });
        client.room_mut().set_settings(settings);
    } else {
        ui.label(format!("{} on {map_name}", modes[usize::from(settings.free_roam)].1));
        caption(
            ui,
            &format!(
                "Bots: {}. Sliding is {}.{}",
                settings.bots,
                if settings.sliding { "on" } else { "off" },
                if settings.locked { " The room is locked." } else { "" }
            ),
        );
    }
    let goal = client.level().map(|(_, world)| world.tuning().hill.winning_points).unwrap_or_default();
    caption(
        ui,
        &match settings.free_roam {
            true => "No score and no clock: try every form.".into(),
            false => format!(
                "Stand in the golden ring to score, and shove the others out. Ants score double. First to {goal} wins."
            ),
        },
    );
}
