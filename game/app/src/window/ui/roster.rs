//! Who is in the room, and what the host can do about each of them.

use antics_room::{Charter, Player, PlayerId, StandIn};
use antics_session::Client;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};

use super::widgets::{self, caption, small_button};
use super::{fonts, theme};

#[derive(Default)]
pub struct Roster {
    question: Option<(PlayerId, Question)>,
}

/// What the host is being asked about someone.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    WhatToDo,
    ReallyKick,
}

pub fn show(ui: &mut Ui, state: &mut Roster, client: &mut Client, charter: &Charter) {
    let names = client.seat_names();
    for (seat, player) in
        charter.seats.iter().enumerate().filter_map(|(seat, player)| Some((seat, player.as_ref()?)))
    {
        let marks = marks(client, charter, player);
        row(ui, state, client, Row { id: player.id, seat: Some(seat), name: &names[seat], marks: &marks });
    }
    for &id in &charter.spectators {
        let name = client.room().name_of(id);
        row(ui, state, client, Row { id, seat: None, name: &name, marks: "watching" });
    }
    for (id, percent) in client.room().downloads() {
        let name = client.room().name_of(id);
        fonts::cover(ui.ctx(), &name);
        widgets::progress(ui, &format!("{name} is getting the map"), percent);
    }
    for (id, name) in charter.kicked().filter(|_| client.room().is_host()).collect::<Vec<_>>() {
        fonts::cover(ui.ctx(), name);
        ui.horizontal(|ui| {
            if small_button(ui, "Undo", &format!("Undo {name}")) {
                client.room_mut().pardon(id);
            }
            caption(ui, &format!("{name} was kicked."));
        });
    }
}

fn marks(client: &Client, charter: &Charter, player: &Player) -> String {
    let room = client.room();
    let ping = room.ping_ms(player.id).filter(|_| player.is_member()).map(|ping| format!("{ping} ms"));
    let trouble = match player.stand_in() {
        _ if !player.is_member() => Some("gone"),
        Some(StandIn::SlowComputer | StandIn::UnsteadyConnection) => Some("too slow"),
        Some(StandIn::OutOfSync) => Some("out of sync"),
        _ => room.is_away(player.id).then_some("away"),
    };
    let marks = [
        (player.id == charter.host()).then_some("host"),
        (player.id == room.me()).then_some("you"),
        client.is_relayed(player.id).then_some("relayed"),
        trouble.or(ping.as_deref()),
    ];
    marks.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

struct Row<'a> {
    id: PlayerId,
    /// `None` for a spectator.
    seat: Option<usize>,
    name: &'a str,
    marks: &'a str,
}

fn row(ui: &mut Ui, state: &mut Roster, client: &mut Client, row: Row) {
    let can_manage = client.room().is_host() && row.id != client.room().me();
    let question = state.question.filter(|(id, _)| *id == row.id && can_manage).map(|(_, question)| question);
    fonts::cover(ui.ctx(), row.name);
    theme::chip().inner_margin(egui::vec2(8.0, 1.0)).show(ui, |ui| {
        ui.spacing_mut().button_padding.y = 2.0;
        ui.horizontal(|ui| {
            row.seat.into_iter().for_each(|seat| widgets::badge(ui, seat));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if can_manage && small_button(ui, "…", &format!("Manage {}", row.name)) {
                    state.question = question.is_none().then_some((row.id, Question::WhatToDo));
                }
                if row.seat.is_some() && client.room().is_ready(row.id) {
                    ui.label(RichText::new("Ready").color(theme::LEAF));
                }
                caption(ui, row.marks);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(row.name).truncate())
                });
            });
        });
        if let Some(question) = question {
            ui.horizontal_wrapped(|ui| {
                state.question = ask(ui, client, &row, question).map(|next| (row.id, next))
            });
        }
    });
}

/// Returns the question that is open afterwards.
fn ask(ui: &mut Ui, client: &mut Client, row: &Row, question: Question) -> Option<Question> {
    let pressed = |ui: &mut Ui, label| small_button(ui, label, label);
    let room = client.room_mut();
    let is_member = room.charter().and_then(|charter| charter.player(row.id)).map(Player::is_member);
    match question {
        Question::WhatToDo if is_member == Some(true) && pressed(ui, "Make host") => room.hand_over(row.id),
        Question::WhatToDo if is_member == Some(false) && pressed(ui, "Free the seat") => {
            room.free_seat(row.id)
        }
        Question::WhatToDo => return Some(if pressed(ui, "Kick") { Question::ReallyKick } else { question }),
        Question::ReallyKick => {
            caption(ui, "Remove them, and keep them out?");
            if !pressed(ui, "Yes, kick") {
                return (!pressed(ui, "No")).then_some(question);
            }
            room.kick(row.id);
        }
    }
    None
}
