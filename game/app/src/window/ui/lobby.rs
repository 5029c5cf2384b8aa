//! The lobby: who is here, what will be played, and whether everyone is ready.

use antics_content::{ContentError, ImageScale, Level, Loaded, shipped_maps};
use antics_room::{Charter, SEATS, Standing};
use antics_session::Client;
use bevy_egui::egui::{self, Align, Context, Layout, RichText, Ui};

use super::widgets::{self, button, caption, choice, field, toggle, wide_button};
use super::{Screens, chat, fonts, invite, theme};
use crate::party::Party;

#[derive(Default)]
pub struct LobbyScreen {
    #[cfg(not(target_arch = "wasm32"))]
    map_path: String,
    map_complaint: String,
    /// The shipped maps' keys and titles.
    maps: Vec<(&'static str, String)>,
}

pub fn is_host(client: &Client) -> bool {
    client.room().standing() == Standing::In { host: client.room().me() }
}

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
    let Some(client) = party.client_mut() else { return };
    ui.horizontal(|ui| {
        widgets::heading(ui, if is_online { "Lobby" } else { "Practice" });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            *is_leaving |= button(ui, "Leave");
            screens.overlays.is_in_settings |= button(ui, "Settings");
        });
    });
    if field(ui, &mut screens.settings.name, "Your name", ui.available_width()).is_changed {
        client.room_mut().set_name(&screens.settings.name);
    }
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
    roster(ui, client, &charter);
    if is_online {
        chat::in_a_panel(ui, screens, party);
    }
}

fn waiting_for(client: &Client, charter: &Charter) -> String {
    let (here, ready) = (
        charter.members().count(),
        charter.members().filter(|member| client.room().is_ready(member.id)).count(),
    );
    match charter.settings.start_at {
        _ if !client.is_server_up() => "The server is gone, so nobody new can join.".into(),
        Some(wanted) => format!("Starts when {wanted} are ready. So far: {ready}."),
        None if here == 1 && charter.settings.bots == 0 && ready == 1 => {
            "Waiting for company: send the link, or add a bot.".into()
        }
        None => format!("Starts when everyone is ready: {ready} of {here}."),
    }
}

/// Each member's colour, name, ping and ready mark, and for the host a way to remove them.
pub fn roster(ui: &mut Ui, client: &mut Client, charter: &Charter) {
    let (names, me) = (client.seat_names(), client.room().me());
    for (seat, player) in
        charter.seats.iter().enumerate().filter_map(|(seat, player)| Some((seat, player.as_ref()?)))
    {
        fonts::cover(ui.ctx(), &names[seat]);
        theme::chip().inner_margin(egui::vec2(8.0, 1.0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                widgets::badge(ui, seat);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().button_padding.y = 2.0;
                    if is_host(client)
                        && player.id != me
                        && player.is_member()
                        && widgets::note(
                            &format!("Kick {seat}"),
                            ui.small_button(RichText::new("Kick").small()),
                        )
                        .clicked()
                    {
                        client.room_mut().kick(player.id);
                    }
                    if client.room().is_ready(player.id) {
                        ui.label(RichText::new("Ready").color(theme::LEAF));
                    }
                    let ping = client
                        .room()
                        .ping_ms(player.id)
                        .filter(|_| player.is_member())
                        .map(|ping| format!("{ping} ms"));
                    let marks = [
                        (player.id == charter.epoch.id.coordinator, "host"),
                        (player.id == me, "you"),
                        (client.is_relayed(player.id), "relayed"),
                        (!player.is_member(), "gone"),
                    ];
                    let marks: Vec<_> = marks
                        .into_iter()
                        .filter(|(holds, _)| *holds)
                        .map(|(_, mark)| mark)
                        .chain(ping.as_deref())
                        .collect();
                    caption(ui, &marks.join(", "));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(&names[seat]).truncate())
                    });
                });
            });
        });
    }
    if !charter.spectators.is_empty() {
        let names =
            charter.spectators.iter().map(|&id| client.room().name_of(id)).collect::<Vec<_>>().join(", ");
        fonts::cover(ui.ctx(), &names);
        caption(ui, &format!("Watching: {names}"));
    }
}

fn arrangements(ui: &mut Ui, screens: &mut Screens, party: &mut Party) {
    let is_host = party.client().is_some_and(is_host);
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
        choose_map(ui, &mut screens.overlays.lobby, client, &map_name);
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

fn choose_map(ui: &mut Ui, state: &mut LobbyScreen, client: &mut Client, current: &str) {
    if state.maps.is_empty() {
        state.maps = shipped_maps()
            .filter_map(|key| Some((key, Level::load(key, ImageScale::default()).ok()?.level.name)))
            .collect();
    }
    let mut chosen = state.maps.iter().find(|(_, title)| title == current).map_or("", |(key, _)| *key);
    let own = chosen.is_empty().then_some(("", current));
    let mut loaded = None;
    if choice(ui, "Map", &mut chosen, state.maps.iter().map(|(key, title)| (*key, title.as_str())).chain(own))
    {
        loaded = Some(Level::load(chosen, ImageScale::default()));
    }
    match loaded.or(own_map(ui, state)) {
        Some(Ok(Loaded { level, warnings })) => {
            client.room_mut().set_level(level.to_bytes());
            state.map_complaint = warnings.join(" ");
        }
        Some(Err(error)) => state.map_complaint = error.to_string(),
        None => {}
    }
    if !state.map_complaint.is_empty() {
        widgets::warning(ui, &state.map_complaint);
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn own_map(ui: &mut Ui, state: &mut LobbyScreen) -> Option<Result<Loaded, ContentError>> {
    let is_asked = ui.horizontal(|ui| {
        field(ui, &mut state.map_path, "Or the path of a heightmap or map file", ui.available_width() - 76.0)
            .is_entered
            | button(ui, "Load")
    });
    let path = state.map_path.trim().trim_matches(['"', '\'']);
    (is_asked.inner && !path.is_empty()).then(|| Level::load(path, ImageScale::default()))
}

#[cfg(target_arch = "wasm32")]
fn own_map(ui: &mut Ui, _: &mut LobbyScreen) -> Option<Result<Loaded, ContentError>> {
    if button(ui, "Your own heightmap…") {
        crate::browser::pick_file(".png,.jpg,.jpeg,.r16,.raw");
    }
    crate::browser::take_file().map(|(name, bytes)| Level::from_image(&name, &bytes, ImageScale::default()))
}
