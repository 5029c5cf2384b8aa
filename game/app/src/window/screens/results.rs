//! The ranking, and the call for a rematch. The podium stands beside it.

use antics_rollback::Command;
use antics_room::{Order, PlayerId};
use antics_session::{Match, Venue};
use antics_sim::party::Stats;
use bevy::prelude::{App, OnEnter, Real, Res, ResMut, Resource, Time};
use bevy_egui::egui::{self, Align2, Ui};

use crate::window::connect::InRoom;
use crate::window::device::Device;
use crate::window::frame::RenderFrame;
use crate::window::input::{Focus, Keys};
use crate::window::modes::{self, Scene};
use crate::window::panels::chat::ChatBox;
use crate::window::panels::portrait::{self, PortraitFrame};
use crate::window::panels::ready;
use crate::window::panels::table::{self, Line};
use crate::window::screen::{AddScreen, Screen};
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{self, caption, wide_button};
use crate::window::ui::{Egui, cards, theme};
use crate::window::view::{Act, Sitting, Uncovered, Viewing};
use crate::window::wardrobe::SeatAvatars;

/// For this long a gamepad's buttons are still meant for the match.
const SETTLING_S: f32 = 1.0;

#[derive(Resource, Default)]
struct ShownFor(f32);

pub fn plugin(app: &mut App) {
    app.init_resource::<ShownFor>()
        .add_screen(Screen::Results, draw)
        .add_systems(OnEnter(Screen::Results), |mut shown: ResMut<ShownFor>| shown.0 = 0.0)
        .add_systems(OnEnter(Screen::Menu), |mut uncovered: ResMut<Uncovered>| {
            *uncovered = Uncovered::default()
        });
}

fn draw(
    context: Res<Egui>,
    mut room: InRoom,
    mut focus: ResMut<Focus>,
    mut frame: PortraitFrame,
    avatars: Res<SeatAvatars>,
    scene: Res<RenderFrame>,
    mut uncovered: ResMut<Uncovered>,
    mut chat: ResMut<ChatBox>,
    (keys, time, mut shown): (Res<Keys>, Res<Time<Real>>, ResMut<ShownFor>),
) {
    let (Some(result), Some(venue)) = (room.result, room.world.clone()) else { return };
    shown.0 += time.delta_secs();
    focus.needs_cursor = true;
    focus.has_panel = true;
    focus.is_covered = keys.device != Device::Keys;
    focus.ignores_presses = keys.device.is_pad() && shown.0 < SETTLING_S;
    let winner = usize::from(result.base().winner.unwrap_or(0));
    let heading = heading(&room, &result, winner);
    let outfit = avatars.shown(winner);
    if result.party().is_some() {
        let pane = Pane::of_window(&context);
        let (screen, is_upright) = (pane.whole, pane.is_narrow());
        let align = if is_upright { Align2::CENTER_BOTTOM } else { Align2::RIGHT_CENTER };
        let width = if pane.is_compact() && !is_upright { 290.0 } else { 400.0 };
        let card = cards::card_at(&context, "results", align, width, |ui| {
            ui.vertical_centered(|ui| {
                widgets::heading(ui, &heading);
                outfit.into_iter().for_each(|outfit| portrait::credit(ui, &outfit.avatar.terms));
            });
            standings(ui, &mut room, &mut chat, &venue, &result);
        });
        uncovered.0 = match is_upright {
            true => bevy::math::vec2(1.0, card.top() / screen.height()),
            false => bevy::math::vec2(card.left() / screen.width(), 1.0),
        };
        return;
    }
    let has_two_columns = outfit.is_some() && !Pane::of_window(&context).is_narrow();
    let mut celebrate = |ui: &mut Ui, side: f32| {
        let Some(outfit) = outfit else { return };
        ui.vertical_centered(|ui| {
            let sitting = Sitting {
                outfit: Some(outfit.clone()),
                look: scene.looks[winner],
                act: Act::Cheer,
                viewing: Viewing::Facing,
            };
            frame.show(ui, sitting, side);
            portrait::credit(ui, &outfit.avatar.terms);
        });
    };
    cards::card(&context, "results", if has_two_columns { 700.0 } else { 380.0 }, |ui| {
        ui.vertical_centered(|ui| widgets::heading(ui, &heading));
        if has_two_columns {
            ui.columns_const(|[left, right]| {
                celebrate(left, (left.available_width() - 12.0).min(context.content_rect().height() / 2.0));
                right.vertical(|ui| standings(ui, &mut room, &mut chat, &venue, &result));
            });
        } else {
            celebrate(ui, 140.0);
            standings(ui, &mut room, &mut chat, &venue, &result);
        }
    });
}

fn heading(room: &InRoom, result: &Match, winner: usize) -> String {
    let own_seat = (room.local_seats() == [winner]).then_some(winner);
    match result.party() {
        Some(state) => modes::verdict(state, &room.seat_names, own_seat),
        None if own_seat.is_some() => "You win!".into(),
        None => format!("{} wins!", room.seat_names[winner]),
    }
}

fn standings(ui: &mut Ui, room: &mut InRoom, chat: &mut ChatBox, venue: &Venue, result: &Match) {
    let is_ready = room.is_ready();
    if !room.is_spectator && wide_button(ui, if is_ready { "Cancel rematch" } else { "Rematch" }, !is_ready) {
        room.send(Command::SetReady(!is_ready));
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
        if wide_button(right, room.leave_label(), false) {
            room.leave();
        }
    });
    for (rank, (seat, score)) in scores(venue, result).into_iter().enumerate() {
        let place = result.party().and_then(|state| state.round.places[seat]).map_or(rank, usize::from);
        let wants_a_rematch = room.person(PlayerId(result.base().seats[seat].owner)).is_ready;
        let aside = if wants_a_rematch { "Rematch".into() } else { String::new() };
        let line = Line { place, seat, name: &room.seat_names[seat], aside, score, is_lit: place == 0 };
        theme::chip().inner_margin(egui::vec2(10.0, 2.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 22.0;
            table::line(ui, &line);
            result.party().into_iter().for_each(|state| caption(ui, &feats(state.players[seat].stats)));
        });
    }
    if room.is_online() {
        chat.show(ui, room, 40.0);
    }
}

/// Each seat and its score, the winner first.
fn scores(venue: &Venue, result: &Match) -> Vec<(usize, String)> {
    let rows = match result.party() {
        Some(state) => modes::board(Scene { arena: state.arena(venue.arenas()), state, seat: None }).rows,
        None => modes::classic_rows(&venue.classic().world, result.base()),
    };
    let has_teams = result.party().is_some_and(|state| state.cup.is_none() && state.mode().has_teams());
    let with_goals = |seat: usize, team| format!("{team} {}", result.base().seats[seat].points());
    rows.into_iter()
        .map(|row| (row.seat, if has_teams { with_goals(row.seat, row.score) } else { row.score }))
        .collect()
}

fn feats(stats: Stats) -> String {
    let counted = |count: u16, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let feats = [
        Some(counted(stats.hits, "hit")),
        (stats.ring_outs > 0).then(|| counted(stats.ring_outs, "ring-out")),
        (stats.goals > 0).then(|| counted(stats.goals, "goal")),
        stats.best_lap_ticks.map(|ticks| format!("best lap {}", modes::stopwatch(ticks))),
    ];
    feats.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
