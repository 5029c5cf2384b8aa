//! Chat and notices.

use std::time::Duration;

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Align2, Context, FontId, Ui, vec2};

use super::widgets::{self, field};
use super::{Screens, fonts, theme};
use crate::party::{Line, Party};

const SHOWN_FOR: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct ChatBox {
    draft: String,
    is_open: bool,
}

pub fn in_a_panel(ui: &mut Ui, screens: &mut Screens, party: &mut Party) {
    let log = egui::ScrollArea::vertical()
        .id_salt("log")
        .max_height(96.0)
        .min_scrolled_height(96.0)
        .auto_shrink(false)
        .stick_to_bottom(true);
    theme::chip().show(ui, |ui| log.show(ui, |ui| party.log.iter().for_each(|line| show_line(ui, line))));
    let typed = field(ui, &mut screens.overlays.chat.draft, "Say something", ui.available_width());
    if typed.is_entered {
        send(&mut screens.overlays.chat, party);
        if !screens.touch.is_in_use {
            typed.response.request_focus();
        }
    }
}

pub fn over_the_match(context: &Context, screens: &mut Screens, party: &mut Party) {
    let chat = &mut screens.overlays.chat;
    let is_opening = !chat.is_open && screens.pressed.has_fresh("Enter") && party.door.is_some();
    let is_compact = widgets::is_compact(context);
    let (align, inset) = if is_compact {
        (Align2::LEFT_TOP, vec2(8.0, 150.0))
    } else {
        (Align2::RIGHT_BOTTOM, vec2(12.0, 100.0))
    };
    widgets::pinned(context, "chat", align, inset, chat.is_open, |ui| {
        ui.set_max_width(if is_compact { 240.0 } else { 330.0 });
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        let recent = party.log.iter().skip(party.log.len().saturating_sub(if is_compact { 2 } else { 6 }));
        for line in recent.filter(|line| chat.is_open || line.at.elapsed() < SHOWN_FOR) {
            theme::chip().show(ui, |ui| show_line(ui, line));
        }
        if chat.is_open {
            let typed = field(ui, &mut chat.draft, "Say something", 330.0);
            if typed.is_entered {
                send(chat, party);
            }
            chat.is_open = !typed.response.lost_focus() && !screens.pressed.has_fresh("Escape");
            if chat.is_open { typed.response.request_focus() } else { typed.response.surrender_focus() }
        }
    });
    chat.is_open |= is_opening;
}

/// A line that is refused stays in the box.
fn send(chat: &mut ChatBox, party: &mut Party) {
    match party.client_mut().is_some_and(|client| client.room_mut().chat(&chat.draft)) {
        true => chat.draft.clear(),
        false => party.say(None, "That is too fast. Wait a second and send it again.".into()),
    }
}

fn show_line(ui: &mut Ui, line: &Line) {
    let mut job = LayoutJob::default();
    let mut add = |text: &str, colour| {
        fonts::cover(ui.ctx(), text);
        job.append(text, 0.0, TextFormat::simple(FontId::proportional(13.5), colour));
    };
    if let Some((seat, name)) = &line.speaker {
        add(
            &format!("{name}: "),
            seat.map_or(theme::FADED, |seat| theme::seat_colour(seat).lerp_to_gamma(theme::CREAM, 0.35)),
        );
    }
    add(&line.text, if line.speaker.is_some() { theme::CREAM } else { theme::FADED });
    ui.label(job);
}
