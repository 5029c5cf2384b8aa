//! The latest lines of chat over the match, and a field that Enter opens.

use std::time::Duration;

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{Align2, TextWrapMode, vec2};

use crate::window::connect::InRoom;
use crate::window::input::Keys;
use crate::window::panels::chat::{ChatBox, show_line};
use crate::window::ui::{Egui, theme, widgets};

const SHOWN_FOR: Duration = Duration::from_secs(8);

pub fn show(
    context: Res<Egui>,
    room: InRoom,
    keys: Keys,
    mut chat: ResMut<ChatBox>,
    mut is_open: Local<bool>,
) {
    let is_opening = !*is_open && keys.has_fresh("Enter") && room.is_online();
    let is_compact = widgets::is_compact(&context);
    let (align, inset) = if is_compact {
        (Align2::LEFT_TOP, vec2(8.0, 150.0))
    } else {
        (Align2::RIGHT_BOTTOM, vec2(12.0, 100.0))
    };
    widgets::pinned(&context, "chat", align, inset, *is_open, |ui| {
        ui.set_max_width(if is_compact { 240.0 } else { 330.0 });
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        let lines = room.log.lines();
        let recent = lines.iter().skip(lines.len().saturating_sub(if is_compact { 2 } else { 6 }));
        for line in recent.filter(|line| *is_open || line.at.elapsed() < SHOWN_FOR) {
            theme::chip().show(ui, |ui| show_line(ui, line));
        }
        if *is_open {
            let (field, _) = chat.field(ui, &room, 330.0);
            *is_open = !field.lost_focus() && !keys.has_fresh("Escape");
            if *is_open { field.request_focus() } else { field.surrender_focus() }
        }
    });
    *is_open |= is_opening;
}
