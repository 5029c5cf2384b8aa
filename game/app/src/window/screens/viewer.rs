//! The controls of a replay that is being watched.

use antics_rollback::replay::ReplayPlayer;
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, Ui};

use crate::window::input::Keys;
use crate::window::panels::camera::CameraChoice;
use crate::window::schedule::FrameSystems;
use crate::window::screen::{AddScreen, Screen};
use crate::window::ui::pane::Pane;
use crate::window::ui::widgets::{self, button, caption};
use crate::window::ui::{Egui, theme};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// Of all the buttons, at their widest.
const ROW_WIDTH: f32 = 500.0;
const SKIP_TICKS: f64 = 5.0 * antics_sim::TICKS_PER_SECOND as f64;
const LEGEND: [[&str; 3]; 7] = [
    ["Space", "PadSouth", "Pause"],
    [",", "PadDPadLeft", ""],
    [".", "PadDPadRight", "Skip"],
    ["-", "PadDPadDown", ""],
    ["=", "PadDPadUp", "Speed"],
    ["KeyH", "PadWest", "Hide"],
    ["Esc", "PadEast", "Close"],
];

#[derive(Resource, Default)]
struct Viewer {
    /// For screenshots and clips.
    hides_controls: bool,
    is_closing: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewer>()
        .add_screen(Screen::Replay, draw)
        .add_systems(Update, read_keys.after(FrameSystems::Input).run_if(in_state(Screen::Replay)))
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
) {
    if viewer.hides_controls {
        return;
    }
    let pane = Pane::of_window(&context);
    let width = (pane.inner().width() - 20.0).min(640.0);
    pane.pin_controls("viewer", Align2::CENTER_BOTTOM, |ui| {
        theme::chip().show(ui, |ui| {
            ui.set_width(width);
            warnings(ui, &player);
            // On a phone's side there is height for one row only.
            let is_one_row = pane.is_short() && width > ROW_WIDTH + 100.0;
            if !is_one_row {
                ui.horizontal(|ui| {
                    seek_bar(ui, &mut player, width - 100.0);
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
                    seek_bar(ui, &mut player, width - ROW_WIDTH);
                }
                if widgets::plain_button(ui, format!("{}x", player.speed), "Speed").clicked() {
                    player.speed = faster(player.speed).unwrap_or(SPEEDS[0]);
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
}

fn warnings(ui: &mut Ui, player: &ReplayPlayer<Party>) {
    let (_, last) = player.replay().span();
    if player.replay().is_cut_short() {
        let text = format!("Cut short: the file is damaged after {}.", widgets::clock(last));
        ui.label(RichText::new(text).small().color(theme::BERRY));
    }
    if !player.replay().has_current_rules() {
        caption(ui, "Made under other rules, so it plays from its recorded track.");
    }
}

fn seek_bar(ui: &mut Ui, player: &mut ReplayPlayer<Party>, width: f32) {
    let (first, last) = player.replay().span();
    ui.spacing_mut().slider_width = width;
    widgets::note("Seek", widgets::rail(ui, &mut player.position, first.into()..=last.into()));
}
