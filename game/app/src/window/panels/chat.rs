//! Chat and notices.

use antics_rollback::{Command, Line, Speaker};
use bevy::prelude::Resource;
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, FontId, Response, Ui};

use crate::window::connect::InRoom;
use crate::window::ui::widgets::field;
use crate::window::ui::{fonts, theme};

#[derive(Resource, Default)]
pub struct ChatBox {
    draft: String,
}

impl ChatBox {
    /// The whole log, and a field. After a line is sent, the field keeps the focus unless a phone's keyboard would stay up.
    pub fn show(&mut self, ui: &mut Ui, room: &InRoom, is_by_touch: bool) {
        let log = egui::ScrollArea::vertical()
            .id_salt("log")
            .max_height(96.0)
            .min_scrolled_height(96.0)
            .auto_shrink(false)
            .stick_to_bottom(true);
        theme::chip()
            .show(ui, |ui| log.show(ui, |ui| room.log.lines().iter().for_each(|line| show_line(ui, line))));
        let (field, is_entered) = self.field(ui, room, ui.available_width());
        if is_entered && !is_by_touch {
            field.request_focus();
        }
    }

    /// Sends its line on Enter, and then returns true. One that is refused stays in the field.
    pub fn field(&mut self, ui: &mut Ui, room: &InRoom, width: f32) -> (Response, bool) {
        let typed = field(ui, &mut self.draft, "Say something", width);
        if typed.is_entered {
            room.send(match room.can_chat || self.draft.trim().is_empty() {
                true => Command::Chat(std::mem::take(&mut self.draft)),
                false => Command::Note("That is too fast. Wait a second and send it again.".into()),
            });
        }
        (typed.response, typed.is_entered)
    }
}

pub fn show_line(ui: &mut Ui, line: &Line) {
    let mut job = LayoutJob::default();
    let mut add = |text: &str, colour| {
        fonts::cover(ui.ctx(), text);
        job.append(text, 0.0, TextFormat::simple(FontId::proportional(13.5), colour));
    };
    if let Some(Speaker { seat, name, .. }) = &line.speaker {
        add(
            &format!("{name}: "),
            seat.map_or(theme::FADED, |seat| theme::as_text(theme::seat_colour(ui.ctx(), seat))),
        );
    }
    add(&line.text, if line.speaker.is_some() { theme::CREAM } else { theme::FADED });
    ui.label(job);
}
