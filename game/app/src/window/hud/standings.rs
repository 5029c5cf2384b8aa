//! A cup's standings, between its rounds.

use antics_sim::TICKS_PER_SECOND;
use antics_sim::party::Phase;
use bevy::prelude::Res;
use bevy_egui::egui::{Align2, RichText, Vec2};

use crate::window::modes;
use crate::window::panels::table::{self, Line};
use crate::window::player::Sight;
use crate::window::ui::{Egui, theme, widgets};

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
            ui.set_width(400f32.min(context.content_rect().width() - 48.0));
            ui.style_mut().wrap_mode = None;
            let heading = format!("After round {next} of {}", cup.rounds);
            widgets::note("Standings", ui.label(RichText::new(heading).heading().color(theme::HONEY)));
            let points = |seat: usize| state.players[seat].cup_points;
            for seat in state.standings() {
                let line = Line {
                    place: state.standings().filter(|&other| points(other) > points(seat)).count(),
                    seat,
                    name: &sight.names[seat],
                    aside: format!("+{}", state.cup_points_earned(seat)),
                    score: points(seat).to_string(),
                    is_lit: sight.viewpoint.followed == Some(seat),
                };
                table::line(ui, &line);
            }
            ui.label(RichText::new(format!("{what}: {mode} on {map}, in {seconds}")).color(theme::LEAF));
            widgets::caption(ui, goal);
        });
    });
}
