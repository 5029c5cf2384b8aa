//! Who is in the room, and what the host can do about each of them.

use antics_room::{Order, Player, PlayerId, StandIn};
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};

use super::portrait;
use crate::window::connect::InRoom;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, caption, small_button};
use crate::window::wardrobe::SeatAvatars;

#[derive(Resource, Default)]
pub struct Roster {
    question: Option<(PlayerId, Question)>,
}

/// What the host is being asked about someone.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    WhatToDo,
    ReallyKick,
}

struct Row<'a> {
    id: PlayerId,
    /// `None` for a spectator.
    seat: Option<usize>,
    name: &'a str,
    marks: &'a str,
}

impl Roster {
    pub fn show(&mut self, ui: &mut Ui, room: &InRoom, avatars: &mut SeatAvatars) {
        let Some(state) = &room.room else { return };
        for (seat, name) in room.seat_names.iter().enumerate() {
            if let Some(player) = state.holder_of(seat) {
                let marks = marks(room, player, seat, state.host());
                self.row(ui, room, avatars, Row { id: player.id, seat: Some(seat), name, marks: &marks });
            }
        }
        for &id in &state.spectators {
            self.row(
                ui,
                room,
                avatars,
                Row { id, seat: None, name: &room.person(id).name, marks: "watching" },
            );
        }
        for person in room.people.values() {
            if let Some(percent) = person.download_percent {
                widgets::progress(ui, &format!("{} is getting the map", person.name), percent);
            }
        }
        if room.is_host() {
            state.kicked().for_each(|(id, name)| offer_pardon(ui, room, id, name));
        }
    }

    fn row(&mut self, ui: &mut Ui, room: &InRoom, avatars: &mut SeatAvatars, row: Row) {
        // What the host does, it does to a whole machine.
        let first_seat = room.room.as_ref().and_then(|state| state.seat_of(row.id));
        let can_manage = room.is_host() && row.id != room.me && row.seat == first_seat;
        let question = match self.question {
            Some((id, question)) if id == row.id && can_manage => Some(question),
            _ => None,
        };
        theme::chip().inner_margin(egui::vec2(8.0, 1.0)).show(ui, |ui| {
            ui.spacing_mut().button_padding.y = 2.0;
            ui.horizontal(|ui| {
                if let Some(seat) = row.seat {
                    widgets::badge(ui, seat);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if can_manage && small_button(ui, "…", &format!("Manage {}", row.name)) {
                        self.question = question.is_none().then_some((row.id, Question::WhatToDo));
                    }
                    if row.seat.is_some() && room.person(row.id).is_ready {
                        ui.label(RichText::new("Ready").color(theme::LEAF));
                    }
                    caption(ui, row.marks);
                    widgets::name(ui, row.name, 15.0, theme::CREAM);
                });
            });
            avatar_line(ui, room, avatars, &row);
            if let Some(question) = question {
                ui.horizontal_wrapped(|ui| {
                    self.question = ask(ui, room, row.id, question).map(|next| (row.id, next))
                });
            }
        });
    }
}

/// Its author's credit, and a way not to see it.
fn avatar_line(ui: &mut Ui, room: &InRoom, avatars: &mut SeatAvatars, row: &Row) {
    let Some((seat, outfit)) = row.seat.and_then(|seat| Some((seat, avatars.held(seat)?.clone()))) else {
        return;
    };
    if !widgets::is_by_touch(ui) {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.add_space(-ui.spacing().item_spacing.y);
    }
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = if avatars.shown(seat).is_some() { "Hide" } else { "Show" };
            if row.id != room.me && small_button(ui, label, &format!("{label} {}", row.name)) {
                avatars.toggle_hidden(row.id);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                portrait::credit(ui, &outfit.avatar.terms)
            });
        });
    });
}

fn marks(room: &InRoom, player: &Player, seat: usize, host: PlayerId) -> String {
    let person = room.person(player.id);
    let ping = person.ping_ms.map(|ping| format!("{ping} ms"));
    let trouble = match player.stand_in() {
        _ if !player.is_member() => Some("gone"),
        Some(StandIn::SlowComputer | StandIn::UnsteadyConnection) => Some("too slow"),
        Some(StandIn::OutOfSync) => Some("out of sync"),
        _ if player.local_in(seat).is_some_and(|local| local.lacks_device) => Some("no gamepad"),
        _ => person.is_away.then_some("away"),
    };
    let marks = [
        (player.id == host && player.seats()[0] == seat).then_some("host"),
        (player.id == room.me).then_some("you"),
        person.is_relayed.then_some("relayed"),
        trouble.or(ping.as_deref()),
    ];
    marks.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn offer_pardon(ui: &mut Ui, room: &InRoom, id: PlayerId, name: &str) {
    ui.horizontal(|ui| {
        if small_button(ui, "Undo", &format!("Undo {name}")) {
            room.order(Order::Pardon(id));
        }
        caption(ui, &format!("{name} was kicked."));
    });
}

/// Returns the question that is open afterwards.
fn ask(ui: &mut Ui, room: &InRoom, id: PlayerId, question: Question) -> Option<Question> {
    let pressed = |ui: &mut Ui, label| small_button(ui, label, label);
    let is_member = room.room.as_ref().and_then(|state| state.player(id)).map(Player::is_member);
    match question {
        Question::WhatToDo if is_member == Some(true) && pressed(ui, "Make host") => {
            room.order(Order::HandOver(id))
        }
        Question::WhatToDo if is_member == Some(false) && pressed(ui, "Free the seat") => {
            room.order(Order::FreeSeats(id))
        }
        Question::WhatToDo => return Some(if pressed(ui, "Kick") { Question::ReallyKick } else { question }),
        Question::ReallyKick => {
            caption(ui, "Remove them, and keep them out?");
            if !pressed(ui, "Yes, kick") {
                return (!pressed(ui, "No")).then_some(question);
            }
            room.order(Order::Kick(id));
        }
    }
    None
}
