//! The scores and the clock.

use antics_sim::party::Phase;
use antics_sim::{SEATS, TICKS_PER_SECOND};
use bevy_egui::egui::{Align, Align2, Layout, Pos2, RichText, StrokeKind, Ui, Vec2, vec2};

use super::each::Hud;
use crate::window::modes::{Board, Row, TEAMS};
use crate::window::ui::widgets::{self, caption};
use crate::window::ui::{pictures, theme};

/// How many a small screen lists, beside the followed player.
const COMPACT_PLACES: usize = 3;
/// A row's progress bar starts past its badge.
const BADGE_WIDTH: f32 = 26.0;
/// Without its chip.
const COMPACT_CLOCK_WIDTH: f32 = 64.0;
/// A narrower list has numbers and no names.
const NAMES_FROM: f32 = 110.0;

/// By seat, where its score is shown.
type Places = [Option<Pos2>; SEATS];

pub fn place_of(hud: &Hud, seat: usize) -> Option<Pos2> {
    hud.pane.data(|data| data.get_temp::<Places>(hud.pane.id("scores")))?[seat]
}

pub fn show(hud: &Hud) {
    let (board, mut places) = (hud.board, Places::default());
    let has_a_card = hud
        .party()
        .is_some_and(|(_, state)| matches!(state.round.phase, Phase::Countdown | Phase::Standings));
    if let (false, Some(ticks_left)) = (has_a_card, board.ticks_left) {
        hud.pane.pin_chip("clock", Align2::CENTER_TOP, Vec2::ZERO, |ui| {
            clock(ui, board, ticks_left, hud.pane.is_compact())
        });
    }
    if !has_a_card && !board.rows.is_empty() {
        hud.pane.pin_chip("scores", Align2::LEFT_TOP, Vec2::ZERO, |ui| scores(ui, hud, &mut places));
    }
    hud.pane.data_mut(|data| data.insert_temp(hud.pane.id("scores"), places));
}

fn scores(ui: &mut Ui, hud: &Hud, places: &mut Places) {
    let is_compact = hud.pane.is_compact();
    let beside_the_clock = (hud.pane.inner().width() - COMPACT_CLOCK_WIDTH) / 2.0 - 35.0;
    ui.set_width(beside_the_clock.clamp(40.0, if is_compact { 150.0 } else { 200.0 }));
    ui.spacing_mut().item_spacing = vec2(if is_compact { 4.0 } else { 8.0 }, 6.0);
    for (place, row) in hud.board.rows.iter().enumerate() {
        if !is_compact || place < COMPACT_PLACES || hud.viewpoint.followed == Some(row.seat) {
            places[row.seat] = Some(score(ui, hud, row, hud.board.leader == Some(row.seat)));
        }
    }
}

/// Returns where the number is.
fn score(ui: &mut Ui, hud: &Hud, &Row { seat, ref score, progress, is_lit }: &Row, is_leading: bool) -> Pos2 {
    let team_colour = hud.team_of(seat).map(|team| theme::colour(TEAMS[team].1));
    let score_colour = team_colour.unwrap_or(if is_lit { theme::HONEY } else { theme::CREAM });
    let name_colour = if hud.viewpoint.followed == Some(seat) { theme::CREAM } else { theme::FADED };
    let has_names = ui.available_width() >= NAMES_FROM;
    let row = ui.horizontal(|ui| {
        widgets::badge(ui, seat);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(score).color(score_colour));
            if is_leading {
                pictures::crown(ui);
            }
            if has_names {
                widgets::name(ui, &hud.names[seat], 13.5, name_colour);
            }
        });
    });
    let row = row.response.rect;
    let (start, y) = (row.left() + BADGE_WIDTH, row.bottom() + 1.0);
    let end = start + (row.right() - start) * progress.min(1.0);
    ui.painter().hline(start..=row.right(), y, (2.0, theme::BARK));
    ui.painter().hline(start..=end, y, (2.0, team_colour.unwrap_or(theme::HONEY)));
    if hud.viewpoint.followed == Some(seat) {
        let frame = row.expand2(vec2(5.0, 2.0));
        ui.painter().rect_stroke(frame, 7, (1.5, theme::CREAM), StrokeKind::Middle);
    }
    row.right_center()
}

fn clock(ui: &mut Ui, board: &Board, ticks_left: u32, is_compact: bool) {
    ui.set_width(if is_compact { COMPACT_CLOCK_WIDTH } else { 170.0 });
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
