//! For someone whose controls do not drive the match.

use antics_room::News;
use bevy::prelude::Res;
use bevy_egui::egui::{Align2, RichText, TextWrapMode, Vec2};

use super::each::Huds;
use crate::window::connect::InRoom;
use crate::window::panels::camera::CameraChoice;
use crate::window::player::FIRST_PLAYER;
use crate::window::ui::pane::Pane;
use crate::window::ui::{Egui, theme, widgets};

pub fn choose_camera(context: Res<Egui>, room: InRoom, mut choice: CameraChoice) {
    if room.local_seats().is_empty() {
        Pane::of_window(&context).pin_controls("spectator", Align2::CENTER_BOTTOM, |ui| {
            theme::chip().show(ui, |ui| {
                let width = ui.horizontal(|ui| choice.show(ui)).response.rect.width();
                ui.set_max_width(width);
                choice.legend(ui, &[]);
            });
        });
    }
}

/// Says why their controls do nothing, for as long as that lasts.
pub fn explain_bots(huds: Huds, room: InRoom) {
    let Some(player) = room.player() else { return };
    for hud in huds.iter() {
        let why = match hud.viewpoint.own_seat.and_then(|seat| player.local_in(seat)) {
            None => "No seat is free. You get the next one.".into(),
            Some(local) if local.lacks_device => {
                let or_keys = if hud.index == FIRST_PLAYER { ", or press a key" } else { "" };
                format!("No gamepad, so a bot plays for you. Plug one in and press a button{or_keys}.")
            }
            Some(_) => match player.stand_in() {
                Some(why) => News::OwnStandIn(why).to_string(),
                None => continue,
            },
        };
        hud.pane.pin("stand-in", Align2::CENTER_TOP, Vec2::ZERO, |ui| {
            theme::card().inner_margin(10).show(ui, |ui| {
                let width: f32 = if hud.pane.is_compact() { 250.0 } else { 420.0 };
                ui.set_width(width.min(hud.pane.inner().width() - 24.0));
                ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
                widgets::note(&why, ui.label(RichText::new(&why).color(theme::HONEY)));
            });
        });
    }
}
