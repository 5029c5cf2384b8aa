//! Chat and notices.

use antics_rollback::{Command, Line, Speaker};
use bevy::prelude::{Query, Res, ResMut, Resource};
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, FontId, Response, Ui};

use crate::window::connect::InRoom;
use crate::window::device::Device;
use crate::window::input::{Keys, Pressed};
use crate::window::player::{FIRST_PLAYER, LocalPlayer};
use crate::window::ui::field::field_for;
use crate::window::ui::{text, theme};

const QUESTION: &str = "Say something";
const VERB: &str = "Send";

#[derive(Resource, Default)]
pub struct ChatBox {
    draft: String,
    /// The index of whoever is working the field.
    speaker: usize,
}

pub fn follow_the_speaker(
    mut chat: ResMut<ChatBox>,
    keys: Res<Keys>,
    players: Query<(&LocalPlayer, &Pressed)>,
) {
    if !keys.device.is_pad() {
        chat.speaker = FIRST_PLAYER;
    } else if let Some((player, _)) = players.iter().find(|(_, pressed)| !pressed.fresh.is_empty()) {
        chat.speaker = player.index;
    }
}

/// Opens the page's text box, as a tap on the field does.
#[cfg(target_arch = "wasm32")]
pub fn gesture() -> crate::page::Gesture {
    crate::page::Gesture::ask(QUESTION, "", VERB)
}

impl ChatBox {
    /// The whole log, and a field. On a keyboard, that keeps the focus after a line is sent.
    pub fn show(&mut self, ui: &mut Ui, room: &InRoom, height: f32) {
        let log = egui::ScrollArea::vertical()
            .id_salt("log")
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .stick_to_bottom(true);
        theme::chip()
            .show(ui, |ui| log.show(ui, |ui| room.log.lines().iter().for_each(|line| show_line(ui, line))));
        let (field, is_entered) = self.field(ui, room, ui.available_width());
        if is_entered && theme::device(ui.ctx()) == Device::Keys {
            field.request_focus();
        }
    }

    /// Sends its line on Enter, and then returns true.
    pub fn field(&mut self, ui: &mut Ui, room: &InRoom, width: f32) -> (Response, bool) {
        let typed = field_for(ui, &mut self.draft, QUESTION, VERB, width);
        if typed.is_entered {
            self.send(room);
        }
        (typed.response, typed.is_entered)
    }

    #[cfg(target_arch = "wasm32")]
    pub fn send_what_the_page_asked_for(&mut self, room: &InRoom) {
        if let Some(line) = crate::page::take_answer(QUESTION) {
            self.draft = line;
            self.send(room);
        }
    }

    /// One that is refused stays in the field.
    fn send(&mut self, room: &InRoom) {
        room.send(match room.can_chat || self.draft.trim().is_empty() {
            true => Command::Chat(self.speaker, std::mem::take(&mut self.draft)),
            false => Command::Note("That is too fast. Wait a second and send it again.".into()),
        });
    }
}

pub fn show_line(ui: &mut Ui, line: &Line) {
    let (mut job, font) = (LayoutJob::default(), FontId::proportional(13.5));
    let mut add = |words: &str, colour| job.append(words, 0.0, TextFormat::simple(font.clone(), colour));
    if let Some(Speaker { seat, name, .. }) = &line.speaker {
        let name = format!("{}: ", text::shown(ui.ctx(), name));
        add(&name, seat.map_or(theme::FADED, |seat| theme::as_text(theme::seat_colour(ui.ctx(), seat))));
        let indent = ui.painter().layout_no_wrap(name, font.clone(), theme::CREAM).size().x;
        add(
            &text::shown_wrapped(ui.painter(), &line.text, &font, indent, ui.available_width()),
            theme::CREAM,
        );
    } else {
        add(&text::shown_in(ui, &line.text, &font), theme::FADED);
    }
    ui.label(job);
}
