//! The scores and the clock.

use std::cmp::Reverse;

use antics_sim::{Mode, SiteKind, State, TICKS_PER_SECOND};
use bevy::prelude::Res;
use bevy_egui::egui::{Align, Align2, Label, Layout, RichText, Ui};

use crate::window::player::Sight;
use crate::window::ui::widgets::{self, caption, pinned_chip};
use crate::window::ui::{Egui, theme};

/// How many a small screen lists, beside the followed player.
const COMPACT_PLACES: usize = 3;
/// A row's progress bar starts past its badge.
const BADGE_WIDTH: f32 = 26.0;

pub fn show(context: Res<Egui>, sight: Sight) {
    if sight.state().rules.mode == Mode::Hill {
        let (is_compact, inset) = (widgets::is_compact(&context), widgets::margin(&context));
        pinned_chip(&context, "scores", Align2::LEFT_TOP, inset, false, |ui| scores(ui, &sight, is_compact));
        pinned_chip(&context, "clock", Align2::CENTER_TOP, inset, false, |ui| clock(ui, &sight, is_compact));
    }
}

/// Taken seats, the leader first.
pub fn ranking(state: &State) -> Vec<usize> {
    let mut seats: Vec<usize> = state.taken_seats().map(|(seat, _)| seat).collect();
    seats.sort_by_key(|&seat| Reverse(state.seats[seat].score));
    seats
}

fn scores(ui: &mut Ui, sight: &Sight, is_compact: bool) {
    ui.set_width(match is_compact {
        _ if widgets::is_narrow(ui.ctx()) => 104.0,
        true => 150.0,
        false => 200.0,
    });
    for (place, seat) in ranking(sight.state()).into_iter().enumerate() {
        if !is_compact || place < COMPACT_PLACES || sight.viewpoint.followed == Some(seat) {
            score(ui, sight, seat);
        }
    }
}

fn score(ui: &mut Ui, sight: &Sight, seat: usize) {
    let state = sight.state();
    let points = state.seats[seat].points();
    let is_scoring = state.zone.holds(&sight.world, &state.seats[seat].body);
    let points_colour = if is_scoring { theme::HONEY } else { theme::CREAM };
    let name_colour = if sight.viewpoint.followed == Some(seat) { theme::CREAM } else { theme::FADED };
    let row = ui.horizontal(|ui| {
        widgets::badge(ui, seat);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(points.to_string()).color(points_colour));
            let name = RichText::new(&sight.names[seat]).size(13.5).color(name_colour);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
        });
    });
    let row = row.response.rect;
    let done = (points as f32 / sight.world.tuning().hill.winning_points.to_num::<f32>()).min(1.0);
    let (start, y) = (row.left() + BADGE_WIDTH, row.bottom() + 1.0);
    ui.painter().hline(start..=row.right(), y, (2.0, theme::BARK));
    ui.painter().hline(start..=start + (row.right() - start) * done, y, (2.0, theme::seat_colour(seat)));
}

fn clock(ui: &mut Ui, sight: &Sight, is_compact: bool) {
    let (state, ticks_left) = (sight.state(), sight.state().ticks_left(&sight.world));
    ui.set_width(if is_compact { 64.0 } else { 170.0 });
    ui.vertical_centered(|ui| {
        let colour = if ticks_left < 20 * TICKS_PER_SECOND { theme::BERRY } else { theme::CREAM };
        ui.label(
            RichText::new(widgets::clock(ticks_left))
                .size(if is_compact { 20.0 } else { 28.0 })
                .color(colour),
        );
        let seconds = u32::from(state.zone.ticks_left).div_ceil(TICKS_PER_SECOND);
        match state.zone.announced(&sight.world).map(|next| sight.world.map().site(next).kind) {
            Some(_) if is_compact => {
                drop(ui.label(RichText::new(format!("Moves: {seconds}")).small().color(theme::HONEY)))
            }
            Some(kind) => drop(ui.label(
                RichText::new(format!("To a {} in {seconds} s", kind_name(kind))).small().color(theme::HONEY),
            )),
            None if is_compact => {}
            None => caption(ui, &format!("First to {}", sight.world.tuning().hill.winning_points)),
        }
    });
}

fn kind_name(kind: SiteKind) -> &'static str {
    match kind {
        SiteKind::Valley => "valley",
        SiteKind::Plateau => "plateau",
        SiteKind::Peak => "peak",
    }
}
