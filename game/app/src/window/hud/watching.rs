//! For someone whose keys do not drive the match.

use antics_room::News;
use bevy::prelude::Res;
use bevy_egui::egui::{Align2, RichText, TextWrapMode, vec2};

use crate::window::connect::InRoom;
use crate::window::panels::camera::CameraChoice;
use crate::window::ui::{Egui, theme, widgets};

pub fn choose_camera(context: Res<Egui>, room: InRoom, mut choice: CameraChoice) {
    if room.local_seats().is_empty() {
        let inset = widgets::margin(&context);
        widgets::pinned_chip(&context, "spectator", Align2::CENTER_BOTTOM, inset, true, |ui| {
            _ = ui.horizontal(|ui| choice.show(ui))
        });
    }
}

/// Says why the keys do nothing, for as long as a bot plays for this player.
pub fn explain_stand_in(context: Res<Egui>, room: InRoom) {
    let Some(why) = room.player().and_then(|player| player.stand_in()) else { return };
    widgets::pinned(&context, "stand-in", Align2::CENTER_TOP, vec2(0.0, 110.0), false, |ui| {
        theme::card().inner_margin(12).show(ui, |ui| {
            ui.set_width(420f32.min(context.content_rect().width() - 60.0));
            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
            ui.label(RichText::new(News::OwnStandIn(why).to_string()).color(theme::HONEY));
        });
    });
}
