//! The latest lines of chat over the match, and a field that Enter opens.

use std::time::Duration;

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{Align2, TextWrapMode, Ui, Vec2};

use crate::window::connect::InRoom;
use crate::window::device::Device;
use crate::window::input::{Focus, Keys};
use crate::window::panels::chat::{ChatBox, show_line};
use crate::window::player::Sights;
use crate::window::ui::pane::Pane;
use crate::window::ui::{Egui, theme};

const SHOWN_FOR: Duration = Duration::from_secs(8);

pub fn show(
    context: Res<Egui>,
    room: InRoom,
    keys: Res<Keys>,
    focus: Res<Focus>,
    sights: Sights,
    mut chat: ResMut<ChatBox>,
    mut is_open: Local<bool>,
) {
    #[cfg(target_arch = "wasm32")]
    chat.send_what_the_page_asked_for(&room);
    let is_opening = keys.has_fresh("Enter") && room.is_online() && !focus.has_the_keys;
    *is_open &= keys.device == Device::Keys;
    let pane = Pane::of_window(&context);
    let (align, width, most) = match pane.is_compact() {
        true => (Align2::CENTER_TOP, 270.0, if pane.is_short() { 1 } else { 2 }),
        // There they lie in somebody's view.
        false if sights.is_split() => (Align2::RIGHT_BOTTOM, 240.0, 2),
        false => (Align2::RIGHT_BOTTOM, 330.0, 6),
    };
    let is_typing = *is_open;
    if is_typing {
        pane.pin_controls("chat field", align, |ui| {
            let (field, _) = chat.field(ui, &room, width);
            *is_open = !field.lost_focus() && !keys.has_fresh("Escape");
            if *is_open { field.request_focus() } else { field.surrender_focus() }
        });
    }
    pane.pin("chat", align, Vec2::ZERO, |ui: &mut Ui| {
        ui.set_max_width(width);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        let lines = room.log.lines();
        let recent = lines.iter().skip(lines.len().saturating_sub(most));
        for line in recent.filter(|line| is_typing || line.at.elapsed() < SHOWN_FOR) {
            theme::chip().show(ui, |ui| show_line(ui, line));
        }
    });
    *is_open |= is_opening && !is_typing;
}
