//! The controls of a replay that is being watched.

use std::time::Duration;

use antics_rollback::replay::ReplayPlayer;
use antics_session::Party;
use antics_session::library::{Highlight, HighlightKind, HighlightSearch};
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Ui, pos2, vec2};
use web_time::Instant;

use crate::window::input::Keys;
use crate::window::panels::camera::CameraChoice;
use crate::window::schedule::FrameSystems;
use crate::window::screen::{AddScreen, Screen};
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{self, button, caption};
use crate::window::ui::{Egui, text, theme};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// Of all the buttons, at their widest.
const ROW_WIDTH: f32 = 500.0;
const SKIP_TICKS: f64 = 5.0 * antics_sim::TICKS_PER_SECOND as f64;
/// A highlight is shown from this long before it.
const LEAD_IN_TICKS: u32 = 3 * antics_sim::TICKS_PER_SECOND;
/// Of each frame, and at least this long, for finding highlights.
const SEARCH_SHARE: f32 = 0.25;
const LEAST_SEARCH: Duration = Duration::from_millis(3);
const MARK_REACH_PX: f32 = 5.0;
const LEGEND: [[&str; 3]; 8] = [
    ["Space", "PadSouth", "Pause"],
    [",", "PadDPadLeft", ""],
    [".", "PadDPadRight", "Skip"],
    ["-", "PadDPadDown", ""],
    ["=", "PadDPadUp", "Speed"],
    ["KeyN", "PadRightTrigger2", "Highlight"],
    ["KeyH", "PadWest", "Hide"],
    ["Esc", "PadEast", "Close"],
];

#[derive(Resource, Default)]
struct Viewer {
    /// For screenshots and clips.
    hides_controls: bool,
    is_closing: bool,
    search: HighlightSearch,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewer>()
        .add_screen(Screen::Replay, draw)
        .add_systems(
            Update,
            (find_highlights, read_keys).after(FrameSystems::Input).run_if(in_state(Screen::Replay)),
        )
        // After the frame, so that nothing that draws it misses the replay.
        .add_systems(Last, close.run_if(|viewer: Res<Viewer>| viewer.is_closing));
}

fn read_keys(keys: Res<Keys>, mut viewer: ResMut<Viewer>, mut player: ResMut<ReplayPlayer<Party>>) {
    let is_pressed = |key, button| keys.has_fresh(key) || keys.has_fresh(button);
    player.is_paused ^= is_pressed("Space", "PadSouth");
    viewer.hides_controls ^= is_pressed("KeyH", "PadWest");
    viewer.is_closing |= keys.is_going_back();
    let (first, last) = player.replay().span();
    for (key, button, skip) in [("Comma", "PadDPadLeft", -SKIP_TICKS), ("Period", "PadDPadRight", SKIP_TICKS)]
    {
        if is_pressed(key, button) {
            player.position = (player.position + skip).clamp(first.into(), last.into());
        }
    }
    if is_pressed("Equal", "PadDPadUp") {
        player.speed = faster(player.speed).unwrap_or(player.speed);
    } else if is_pressed("Minus", "PadDPadDown") {
        player.speed = SPEEDS.into_iter().rfind(|&speed| speed < player.speed).unwrap_or(player.speed);
    }
}

fn find_highlights(mut viewer: ResMut<Viewer>, player: Res<ReplayPlayer<Party>>, time: Res<Time>) {
    let until = Instant::now() + time.delta().mul_f32(SEARCH_SHARE).max(LEAST_SEARCH);
    while (0..64).all(|_| viewer.search.step(player.replay())) && Instant::now() < until {}
}

fn lead_in(highlight: &Highlight, player: &ReplayPlayer<Party>) -> f64 {
    highlight.tick.saturating_sub(LEAD_IN_TICKS).max(player.replay().span().0).into()
}

fn faster(than: f32) -> Option<f32> {
    SPEEDS.into_iter().find(|&speed| speed > than)
}

fn close(mut commands: Commands, mut viewer: ResMut<Viewer>) {
    commands.remove_resource::<ReplayPlayer<Party>>();
    *viewer = Viewer::default();
}

fn draw(
    context: Res<Egui>,
    mut viewer: ResMut<Viewer>,
    mut player: ResMut<ReplayPlayer<Party>>,
    mut camera: CameraChoice,
    keys: Res<Keys>,
) {
    let viewer = &mut *viewer;
    let highlights = &viewer.search.found;
    let next = highlights
        .iter()
        .find(|highlight| lead_in(highlight, &player) > player.position)
        .or(highlights.first());
    let mut chosen = next.filter(|_| keys.has_fresh("KeyN") || keys.has_fresh("PadRightTrigger2"));
    let show = |highlight: &Highlight, player: &mut ReplayPlayer<Party>, camera: &mut CameraChoice| {
        player.position = lead_in(highlight, player);
        player.is_paused = false;
        camera.follow(highlight.seat);
    };
    if viewer.hides_controls {
        return chosen.into_iter().for_each(|highlight| show(highlight, &mut player, &mut camera));
    }
    let pane = Pane::of_window(&context);
    let width = (pane.inner().width() - 20.0).min(700.0);
    pane.pin_controls("viewer", Align2::CENTER_BOTTOM, |ui| {
        theme::chip().show(ui, |ui| {
            ui.set_width(width);
            ui.scope(|ui| warnings(ui, &player));
            // On a phone's side there is height for one row only.
            let is_one_row = pane.is_short() && width > ROW_WIDTH + 100.0;
            if !is_one_row {
                ui.horizontal(|ui| {
                    chosen = chosen.or(seek_bar(ui, &mut player, highlights, width - 100.0));
                    let (_, last) = player.replay().span();
                    ui.label(format!(
                        "{} / {}",
                        widgets::clock(player.position as u32),
                        widgets::clock(last)
                    ));
                });
            }
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.horizontal_wrapped(|ui| {
                player.is_paused ^= button(ui, if player.is_paused { "Play" } else { "Pause" });
                if is_one_row {
                    chosen = chosen.or(seek_bar(ui, &mut player, highlights, width - ROW_WIDTH));
                }
                if widgets::plain_button(ui, format!("{}x", player.speed), "Speed").clicked() {
                    player.speed = faster(player.speed).unwrap_or(SPEEDS[0]);
                }
                if !pane.is_compact() && ui.add_enabled_ui(next.is_some(), |ui| button(ui, "Highlight")).inner
                {
                    chosen = next;
                }
                viewer.is_closing |= button(ui, "Close");
                if pane.is_narrow() {
                    ui.end_row();
                }
                camera.show(ui);
            });
            camera.legend(ui, &LEGEND);
        });
    });
    let has_begun = |highlight: &&Highlight| lead_in(highlight, &player) <= player.position;
    let is_on = |highlight: &&Highlight| player.position < f64::from(highlight.tick + LEAD_IN_TICKS);
    if let Some(highlight) = highlights.iter().rfind(has_begun).filter(is_on) {
        pane.pin_chip("highlight", Align2::CENTER_BOTTOM, vec2(0.0, 0.0), |ui| {
            let words =
                RichText::new(text::shown(ui.ctx(), &highlight.text)).small().color(colour(highlight.kind));
            widgets::note(&highlight.text, ui.label(words));
        });
    }
    chosen.into_iter().for_each(|highlight| show(highlight, &mut player, &mut camera));
}

fn warnings(ui: &mut Ui, player: &ReplayPlayer<Party>) {
    let (_, last) = player.replay().span();
    if player.replay().is_cut_short() {
        let text = format!("Cut short: the recording stops at {}.", widgets::clock(last));
        ui.label(RichText::new(text).small().color(theme::BERRY));
    }
    if !player.replay().has_current_rules() {
        caption(ui, "Made under other rules, so it plays from its recorded track.");
    }
}

/// Returns a highlight whose mark has been pressed.
fn seek_bar<'a>(
    ui: &mut Ui,
    player: &mut ReplayPlayer<Party>,
    highlights: &'a [Highlight],
    width: f32,
) -> Option<&'a Highlight> {
    let (first, last) = player.replay().span();
    ui.spacing_mut().slider_width = width;
    let bar = widgets::note("Seek", widgets::rail(ui, &mut player.position, first.into()..=last.into()));
    let travel = widgets::travel(bar.rect);
    let x_of = |highlight: &Highlight| {
        egui::lerp(travel, (highlight.tick - first) as f32 / (last - first).max(1) as f32)
    };
    for (index, highlight) in highlights.iter().enumerate() {
        let tip = pos2(x_of(highlight), bar.rect.center().y - 3.0);
        let corners = vec![tip, tip + vec2(-4.0, -9.0), tip + vec2(4.0, -9.0)];
        ui.painter().add(egui::Shape::convex_polygon(corners, colour(highlight.kind), (1.0, theme::INK)));
        let area = egui::Rect::from_center_size(tip, egui::Vec2::splat(MARK_REACH_PX));
        widgets::note(&format!("Mark {index}"), ui.interact(area, bar.id.with(index), Sense::hover()));
    }
    let pointer = bar.hover_pos().or(bar.interact_pointer_pos())?;
    let nearest = highlights.iter().min_by_key(|highlight| (x_of(highlight) - pointer.x).abs() as u32);
    let pointed = nearest.filter(|highlight| (x_of(highlight) - pointer.x).abs() < MARK_REACH_PX)?;
    let is_pressed = bar.contains_pointer() && ui.input(|input| input.pointer.primary_clicked());
    bar.on_hover_text_at_pointer(text::shown(
        ui.ctx(),
        &format!("{} {}", widgets::clock(pointed.tick), pointed.text),
    ));
    is_pressed.then_some(pointed)
}

fn colour(kind: HighlightKind) -> Color32 {
    match kind {
        HighlightKind::Tumble | HighlightKind::RingOut => theme::BERRY,
        HighlightKind::Lead => theme::CREAM,
        HighlightKind::Goal | HighlightKind::Finish => theme::LEAF,
        HighlightKind::Round | HighlightKind::Win => theme::HONEY,
    }
}
