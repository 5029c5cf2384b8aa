//! A cup's standings, between its rounds.

use antics_sim::TICKS_PER_SECOND;
use antics_sim::party::Phase;
use bevy::prelude::{Curve, EaseFunction, Res};
use bevy_egui::egui::{Align2, RichText, Sense, Ui, Vec2, vec2};

use crate::window::modes;
use crate::window::panels::table::{self, Line};
use crate::window::player::Sight;
use crate::window::ui::{Egui, pictures, theme, widgets};

/// The round's points are added to the bars over these ticks.
const COUNTING: std::ops::Range<u32> = 30..110;

pub fn show(context: Res<Egui>, sight: Sight) {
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
    widgets::pinned(&context, "standings", Align2::CENTER_CENTER, Vec2::ZERO, false, |ui| {
        theme::card().inner_margin(12).show(ui, |ui| {
            ui.set_width(460f32.min(context.content_rect().width() - 48.0));
            ui.style_mut().wrap_mode = None;
            let heading = format!("After round {next} of {}", cup.rounds);
            widgets::note("Standings", ui.label(RichText::new(heading).heading().color(theme::HONEY)));
            let points = |seat: usize| state.players[seat].cup_points;
            let most = f32::from(state.standings().map(points).max().unwrap_or(0).max(1));
            let counted =
                state.round.phase_ticks.saturating_sub(COUNTING.start) as f32 / COUNTING.len() as f32;
            let uncounted = 1.0 - EaseFunction::QuadraticOut.sample_clamped(counted);
            for seat in state.standings() {
                let (total, earned) = (f32::from(points(seat)), f32::from(state.cup_points_earned(seat)));
                let line = Line {
                    place: state.standings().filter(|&other| points(other) > points(seat)).count(),
                    seat,
                    name: &sight.names[seat],
                    aside: format!("+{}", state.cup_points_earned(seat)),
                    score: format!("{:.0}", total - earned * uncounted),
                    is_lit: sight.viewpoint.followed == Some(seat),
                };
                table::line(ui, &line);
                if !widgets::is_compact(&context) {
                    bar(ui, (total - earned) / most, (total - earned * uncounted) / most);
                }
            }
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                if !widgets::is_compact(&context) {
                    pictures::goal_of(ui, cup.mode_of(next), 120.0);
                }
                ui.vertical(|ui| {
                    ui.label(
                        RichText::new(format!("{what}: {mode} on {map}, in {seconds}")).color(theme::LEAF),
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
