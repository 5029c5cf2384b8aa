//! The ranking, and the call for a rematch. Play goes on behind it, for nothing.

use antics_rollback::Command;
use antics_room::{Order, PlayerId};
use antics_sim::State;
use bevy::prelude::{App, Res, ResMut};
use bevy_egui::egui::{self, Align, Label, Layout, RichText, Ui};

use crate::window::connect::InRoom;
use crate::window::hud;
use crate::window::input::Focus;
use crate::window::panels::portrait::{self, PortraitFrame};
use crate::window::panels::ready;
use crate::window::screen::{AddScreen, Screen};
use crate::window::ui::widgets::{self, caption, wide_button};
use crate::window::ui::{Egui, theme};
use crate::window::view::{Act, Sitting, Viewing};
use crate::window::wardrobe::SeatAvatars;

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::Results, draw);
}

fn draw(
    context: Res<Egui>,
    mut room: InRoom,
    mut focus: ResMut<Focus>,
    mut frame: PortraitFrame,
    avatars: Res<SeatAvatars>,
) {
    let Some(result) = room.result else { return };
    focus.needs_cursor = true;
    let winner = usize::from(result.winner.unwrap_or(0));
    let heading = match room.local_seats() == [winner] {
        true => "You win!".into(),
        false => format!("{} wins!", room.seat_names[winner]),
    };
    let outfit = avatars.shown(winner);
    let has_two_columns = outfit.is_some() && !widgets::is_narrow(&context);
    let mut celebrate = |ui: &mut Ui, side: f32| {
        let Some(outfit) = outfit else { return };
        ui.vertical_centered(|ui| {
            let sitting = Sitting {
                outfit: Some(outfit.clone()),
                seat: winner,
                act: Act::Cheer,
                viewing: Viewing::Facing,
            };
            frame.show(ui, sitting, side);
            portrait::credit(ui, &outfit.avatar.terms);
        });
    };
    widgets::card(&context, "results", if has_two_columns { 700.0 } else { 380.0 }, |ui| {
        ui.vertical_centered(|ui| widgets::heading(ui, &heading));
        if has_two_columns {
            ui.columns_const(|[left, right]| {
                celebrate(left, (left.available_width() - 12.0).min(context.content_rect().height() / 2.0));
                right.vertical(|ui| standings(ui, &mut room, &result));
            });
        } else {
            celebrate(ui, 140.0);
            standings(ui, &mut room, &result);
        }
    });
}

fn standings(ui: &mut Ui, room: &mut InRoom, result: &State) {
    let is_ready = room.is_ready();
    if !room.is_spectator && wide_button(ui, if is_ready { "Cancel rematch" } else { "Rematch" }, !is_ready) {
        room.send(Command::SetReady(!is_ready));
    }
    for (place, seat) in hud::ranking(result).into_iter().enumerate() {
        theme::chip().inner_margin(egui::vec2(10.0, 0.0)).show(ui, |ui| row(ui, room, result, place, seat));
    }
    if is_ready {
        caption(ui, "The rematch starts when everyone who is here has asked for it.");
    }
    ready::start_anyway(ui, room);
    ui.columns_const(|[left, right]| {
        if !room.is_host() {
            left.vertical(|ui| caption(ui, "The host can take everyone back to the lobby."));
        } else if wide_button(left, "Lobby", false) {
            room.order(Order::ReturnToLobby);
        }
        if wide_button(right, "Leave", false) {
            room.leave();
        }
    });
}

fn row(ui: &mut Ui, room: &InRoom, result: &State, place: usize, seat: usize) {
    let colour = if result.winner == Some(seat as u8) { theme::HONEY } else { theme::CREAM };
    let ordinal = format!("{}{}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th"));
    ui.horizontal(|ui| {
        ui.add_sized([30.0, 20.0], Label::new(RichText::new(ordinal).color(theme::FADED)));
        widgets::badge(ui, seat);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(result.seats[seat].points().to_string()).size(18.0).color(colour));
            if room.person(PlayerId(result.seats[seat].owner)).is_ready {
                ui.label(RichText::new("Rematch").small().color(theme::LEAF));
            }
            let name = RichText::new(&room.seat_names[seat]).color(colour);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
        });
    });
}
