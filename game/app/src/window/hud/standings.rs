//! A cup's standings, between its rounds.

use antics_sim::TICKS_PER_SECOND;
use antics_sim::party::Phase;
use bevy::prelude::{Curve, EaseFunction, Res};
use bevy_egui::egui::{Align2, RichText, Sense, Ui, Vec2, vec2};

use crate::window::modes;
use crate::window::panels::table::{self, Line};
use crate::window::player::Sights;
use crate::window::ui::pane::Pane;
use crate::window::ui::{Egui, pictures, text, theme, widgets};

/// The round's points are added to the bars over these ticks.
const COUNTING: std::ops::Range<u32> = 30..110;

pub fn are_shown(sight: Sights) -> bool {
    sight.party().is_some_and(|(_, state)| state.round.phase == Phase::Standings)
}

pub fn show(context: Res<Egui>, sight: Sights) {
    let Some((arena, state)) = sight.party().filter(|(_, state)| state.round.phase == Phase::Standings)
    else {
        return;
    };
    let Some(cup) = state.cup else { return };
    let next = state.round.number.saturating_add(1);
    let (mode, goal) = modes::introduction(cup.mode_of(next));
    let map = &sight.venue.field(cup.arena_of(sight.venue.arenas(), next)).level.name;
    let seconds = state.ticks_left(arena).unwrap_or(0).div_ceil(TICKS_PER_SECOND);
    let what = if next < cup.rounds { "Next" } else { "A tie! The decider" };
    let pane = Pane::of_window(&context);
    pane.pin("standings", Align2::CENTER_CENTER, Vec2::ZERO, |ui| {
        theme::card().inner_margin(12).show(ui, |ui| {
            ui.set_width(460f32.min(pane.safe.width() - if pane.is_short() { 250.0 } else { 48.0 }));
            ui.style_mut().wrap_mode = None;
            let heading = format!("After round {next} of {}", cup.rounds);
            widgets::note("Standings", ui.label(RichText::new(heading).heading().color(theme::HONEY)));
            let points = |seat: usize| state.players[seat].cup_points;
            let most = f32::from(state.standings().map(points).max().unwrap_or(0).max(1));
            let counted =
                state.round.phase_ticks.saturating_sub(COUNTING.start) as f32 / COUNTING.len() as f32;
            let uncounted = 1.0 - EaseFunction::QuadraticOut.sample_clamped(counted);
            let row = |ui: &mut Ui, seat: usize| {
                let (total, earned) = (f32::from(points(seat)), f32::from(state.cup_points_earned(seat)));
                let line = Line {
                    place: state.standings().filter(|&other| points(other) > points(seat)).count(),
                    seat,
                    name: &sight.names[seat],
                    aside: format!("+{}", state.cup_points_earned(seat)),
                    score: format!("{:.0}", total - earned * uncounted),
                    is_lit: sight.iter().any(|sight| sight.viewpoint.followed == Some(seat)),
                };
                table::line(ui, &line);
                if !pane.is_compact() {
                    bar(ui, (total - earned) / most, (total - earned * uncounted) / most);
                }
            };
            let seats: Vec<_> = state.standings().collect();
            let columns = if pane.is_short() && seats.len() > 5 { 2 } else { 1 };
            ui.columns(columns, |columns| {
                let each = seats.len().div_ceil(columns.len()).max(1);
                for (ui, seats) in columns.iter_mut().zip(seats.chunks(each)) {
                    seats.iter().for_each(|&seat| row(ui, seat));
                }
            });
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                if !pane.is_compact() {
                    pictures::goal_of(ui, cup.mode_of(next), 120.0);
                }
                ui.vertical(|ui| {
                    ui.label(
                        RichText::new(text::shown(&pane, &format!("{what}: {mode} on {map}, in {seconds}")))
                            .color(theme::LEAF),
                    );
                    widgets::caption(ui, goal);
                });
            });
        });
    });
}

/// Each is a share of its whole length.
fn bar(ui: &mut Ui, before: f32, now: f32) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    let track = row.with_min_x(row.left() + 64.0);
    for (share, colour) in [(1.0, theme::INK), (now, theme::LEAF), (before, theme::HONEY)] {
        if share > 0.0 {
            ui.painter().rect_filled(track.with_max_x(track.left() + track.width() * share), 3, colour);
        }
    }
}
