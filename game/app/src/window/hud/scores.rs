//! The scores and the clock.

use antics_sim::party::Phase;
use antics_sim::{SEATS, TICKS_PER_SECOND};
use bevy::prelude::{Res, ResMut, Resource};
use bevy_egui::egui::{Align, Align2, Label, Layout, Pos2, RichText, StrokeKind, Ui, vec2};

use crate::window::modes::{Board, Row, TEAMS};
use crate::window::player::Sight;
use crate::window::ui::widgets::{self, caption, pinned_chip};
use crate::window::ui::{Egui, pictures, theme};

/// How many a small screen lists, beside the followed player.
const COMPACT_PLACES: usize = 3;
/// A row's progress bar starts past its badge.
const BADGE_WIDTH: f32 = 26.0;

/// By seat, where its score is shown.
#[derive(Resource, Default)]
pub struct ScorePlaces(pub [Option<Pos2>; SEATS]);

pub fn show(context: Res<Egui>, sight: Sight, board: Res<Board>, mut places: ResMut<ScorePlaces>) {
    *places = ScorePlaces::default();
    if sight
        .party()
        .is_some_and(|(_, state)| matches!(state.round.phase, Phase::Countdown | Phase::Standings))
    {
        return;
    }
    let (is_compact, inset) = (widgets::is_compact(&context), widgets::margin(&context));
    if !board.rows.is_empty() {
        pinned_chip(&context, "scores", Align2::LEFT_TOP, inset, false, |ui| {
            scores(ui, &sight, &board, &mut places, is_compact)
        });
    }
    if let Some(ticks_left) = board.ticks_left {
        pinned_chip(&context, "clock", Align2::CENTER_TOP, inset, false, |ui| {
            clock(ui, &board, ticks_left, is_compact)
        });
    }
}

fn scores(ui: &mut Ui, sight: &Sight, board: &Board, places: &mut ScorePlaces, is_compact: bool) {
    ui.set_width(match is_compact {
        _ if widgets::is_narrow(ui.ctx()) => 104.0,
        true => 150.0,
        false => 200.0,
    });
    ui.spacing_mut().item_spacing.y = 6.0;
    for (place, row) in board.rows.iter().enumerate() {
        if !is_compact || place < COMPACT_PLACES || sight.viewpoint.followed == Some(row.seat) {
            places.0[row.seat] = Some(score(ui, sight, row, board.leader == Some(row.seat)));
        }
    }
}

/// Returns where the number is.
fn score(
    ui: &mut Ui,
    sight: &Sight,
    &Row { seat, ref score, progress, is_lit }: &Row,
    is_leading: bool,
) -> Pos2 {
    let team_colour = sight.team_of(seat).map(|team| theme::colour(TEAMS[team].1));
    let score_colour = team_colour.unwrap_or(if is_lit { theme::HONEY } else { theme::CREAM });
    let name_colour = if sight.viewpoint.followed == Some(seat) { theme::CREAM } else { theme::FADED };
    let row = ui.horizontal(|ui| {
        widgets::badge(ui, seat);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(score).color(score_colour));
            if is_leading {
                pictures::crown(ui);
            }
            let name = RichText::new(&sight.names[seat]).size(13.5).color(name_colour);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
        });
    });
    let row = row.response.rect;
    let (start, y) = (row.left() + BADGE_WIDTH, row.bottom() + 1.0);
    let end = start + (row.right() - start) * progress.min(1.0);
    ui.painter().hline(start..=row.right(), y, (2.0, theme::BARK));
    ui.painter().hline(start..=end, y, (2.0, team_colour.unwrap_or(theme::HONEY)));
    if sight.viewpoint.followed == Some(seat) {
        let frame = row.expand2(vec2(5.0, 2.0));
        ui.painter().rect_stroke(frame, 7, (1.5, theme::CREAM), StrokeKind::Middle);
    }
    row.right_center()
}

fn clock(ui: &mut Ui, board: &Board, ticks_left: u32, is_compact: bool) {
    ui.set_width(if is_compact { 64.0 } else { 170.0 });
    ui.vertical_centered(|ui| {
        let colour = if ticks_left < 20 * TICKS_PER_SECOND { theme::BERRY } else { theme::CREAM };
        ui.label(
            RichText::new(widgets::clock(ticks_left))
                .size(if is_compact { 20.0 } else { 28.0 })
                .color(colour),
        );
        if let Some(goals) = board.tally {
            ui.columns(2, |columns| {
                for ((column, (name, colour)), goals) in columns.iter_mut().zip(TEAMS).zip(goals) {
                    let text = if is_compact { goals.to_string() } else { format!("{name} {goals}") };
                    column.vertical_centered(|ui| {
                        ui.label(RichText::new(text).size(20.0).color(theme::colour(colour)))
                    });
                }
            });
        }
        let text = if is_compact { &board.short_caption } else { &board.caption };
        if !text.is_empty() {
            caption(ui, text);
        }
    });
}
