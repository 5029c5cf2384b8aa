//! The ranking, and the call for a rematch. Play goes on behind it, for nothing.

use antics_room::PlayerId;
use antics_session::Client;
use antics_sim::State;
use bevy_egui::egui::{self, Align, Context, Layout, RichText};

use super::widgets::{self, caption, wide_button};
use super::{hud, lobby, theme};
use crate::window::scene::Scene;

pub fn show(
    context: &Context,
    scene: &Scene,
    result: &State,
    client: &mut Client,
    is_leaving: &mut bool,
) -> &'static str {
    widgets::card(context, "results", 380.0, |ui| {
        let winner = usize::from(result.winner.unwrap_or(0));
        ui.vertical_centered(|ui| {
            widgets::heading(
                ui,
                &if scene.local == Some(winner) {
                    "You win!".into()
                } else {
                    format!("{} wins!", scene.names[winner])
                },
            )
        });
        let is_ready = client.room().is_ready(client.room().me());
        if !client.room().is_spectator()
            && wide_button(ui, if is_ready { "Cancel rematch" } else { "Rematch" }, !is_ready)
        {
            client.room_mut().set_ready(!is_ready);
        }
        for (place, seat) in hud::ranking(result).into_iter().enumerate() {
            theme::chip().inner_margin(egui::vec2(10.0, 0.0)).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let colour = if seat == winner { theme::HONEY } else { theme::CREAM };
                    let ordinal = format!("{}{}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th"));
                    ui.add_sized([30.0, 20.0], egui::Label::new(RichText::new(ordinal).color(theme::FADED)));
                    widgets::badge(ui, seat);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.label(
                            RichText::new(result.seats[seat].points().to_string()).size(18.0).color(colour),
                        );
                        if client.room().is_ready(PlayerId(result.seats[seat].owner)) {
                            ui.label(RichText::new("Rematch").small().color(theme::LEAF));
                        }
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            ui.add(
                                egui::Label::new(RichText::new(&scene.names[seat]).color(colour)).truncate(),
                            )
                        });
                    });
                });
            });
        }
        if is_ready {
            caption(ui, "The rematch starts when everyone who is here has asked for it.");
        }
        if let Some(charter) = client.room().charter().cloned() {
            lobby::start_anyway(ui, client, &charter);
        }
        ui.columns(2, |halves| {
            if !client.room().is_host() {
                halves[0].vertical(|ui| caption(ui, "The host can take everyone back to the lobby."));
            } else if wide_button(&mut halves[0], "Lobby", false) {
                client.room_mut().return_to_lobby();
            }
            *is_leaving |= wide_button(&mut halves[1], "Leave", false);
        });
    });
    "results"
}
