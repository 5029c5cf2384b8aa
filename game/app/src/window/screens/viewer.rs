//! The controls of a replay that is being watched.

use antics_rollback::replay::ReplayPlayer;
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, Ui, Vec2};

use crate::window::input::Keys;
use crate::window::panels::camera::CameraChoice;
use crate::window::schedule::FrameSystems;
use crate::window::screen::{AddScreen, Screen};
use crate::window::ui::widgets::{self, button, caption};
use crate::window::ui::{Egui, theme};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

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

fn read_keys(keys: Keys, mut viewer: ResMut<Viewer>, mut player: ResMut<ReplayPlayer<Party>>) {
    player.is_paused ^= keys.has_fresh("Space");
    viewer.hides_controls ^= keys.has_fresh("KeyH");
    viewer.is_closing |= keys.is_going_back();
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
    let width = (context.content_rect().width() - 44.0).min(640.0);
    widgets::pinned_chip(&context, "viewer", Align2::CENTER_BOTTOM, Vec2::splat(12.0), true, |ui| {
        ui.set_width(width);
        seek_bar(ui, &mut player, width);
        ui.horizontal_wrapped(|ui| {
            player.is_paused ^= button(ui, if player.is_paused { "Play" } else { "Pause" });
            if widgets::note("Speed", ui.button(format!("Speed {}x", player.speed))).clicked() {
                player.speed = SPEEDS.into_iter().find(|&speed| speed > player.speed).unwrap_or(SPEEDS[0]);
            }
            camera.show(ui);
            viewer.is_closing |= button(ui, "Close");
        });
    });
}

fn seek_bar(ui: &mut Ui, player: &mut ReplayPlayer<Party>, width: f32) {
    let (first, last) = player.replay().span();
    if player.replay().is_cut_short() {
        let text = format!("Cut short: the file is damaged after {}.", widgets::clock(last));
        ui.label(RichText::new(text).small().color(theme::BERRY));
    }
    if !player.replay().has_current_rules() {
        caption(ui, "Made under other rules, so it plays from its recorded track.");
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = width - 100.0;
        let bar = widgets::slider(ui, &mut player.position, first.into()..=last.into(), |slider| {
            slider.show_value(false).smart_aim(false)
        });
        widgets::note("Seek", bar);
        ui.label(format!("{} / {}", widgets::clock(player.position as u32), widgets::clock(last)));
    });
}
