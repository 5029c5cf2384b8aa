//! Spares the processor and the battery while a menu is left alone, or the window cannot be seen.
//!
//! The game is still updated a few times a second, since nothing else would notice a gamepad or the network.

use std::time::Duration;

use bevy::camera::CameraUpdateSystems;
use bevy::ecs::message::signal_message_update_system;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowEvent, WindowOccluded};
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};
use bevy_egui::EguiRenderOutput;
use bevy_egui::egui::epaint::{Mesh, Primitive};

use super::frame::{RenderFrame, Show};
use super::input::Keys;
use super::schedule::IsBlind;
use super::screen::Screen;
use super::view::{Portrait, WarmUp};

/// The scene behind a menu starts to slow down after the first, and stands still after the second.
const SLOWING_S: [f32; 2] = [4.0, 6.0];
/// Times as long, since people watch an avatar turn.
const PATIENCE_WITH_A_PORTRAIT: f32 = 5.0;
const UPDATE_EVERY: Duration = Duration::from_millis(100);
/// In case the desktop has lost the picture.
const DRAW_EVERY: Duration = Duration::from_secs(3);

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rest {
    #[default]
    Awake,
    /// It draws only when the interface has changed.
    Resting,
    Hidden,
}

/// How many frames have been drawn.
#[derive(Resource, Default)]
pub struct DrawnFrames(pub u32);

#[derive(Resource, Default)]
struct Interface {
    meshes: Vec<Mesh>,
    has_changed: bool,
}

pub fn plugin(app: &mut App) {
    let choose = is_hidden.pipe(choose_rest);
    app.init_resource::<Rest>()
        .init_resource::<DrawnFrames>()
        .init_resource::<Interface>()
        .add_systems(
            PostUpdate,
            (choose, pace_updates.run_if(resource_changed::<Rest>), skip_drawing)
                .chain()
                .before(CameraUpdateSystems)
                .run_if(not(resource_exists::<IsBlind>)),
        )
        .add_systems(Last, watch_the_interface.run_if(resource_equals(Rest::Resting)))
        // Bevy lets go of old messages only as its clock moves on.
        .add_systems(Last, signal_message_update_system.run_if(not(resource_equals(Rest::Awake))));
}

/// No desktop tells of both: some say that it is covered, and others must be asked whether it is minimised.
fn is_hidden(
    mut occlusions: MessageReader<WindowOccluded>,
    mut is_covered: Local<bool>,
    windows: Query<(Entity, &Window)>,
    _: NonSendMarker,
) -> bool {
    *is_covered = occlusions.read().last().map_or(*is_covered, |occlusion| occlusion.occluded);
    let is_minimised = |(entity, window): (Entity, &Window)| {
        !window.focused
            && WINIT_WINDOWS.with_borrow(|all| all.get_window(entity)?.is_minimized()) == Some(true)
    };
    *is_covered || windows.iter().any(is_minimised)
}

fn choose_rest(
    In(is_hidden): In<bool>,
    mut rest: ResMut<Rest>,
    mut alone_s: Local<f32>,
    mut clock: ResMut<Time<Virtual>>,
    mut events: MessageReader<WindowEvent>,
    (keys, screen, time): (Res<Keys>, Res<State<Screen>>, Res<Time<Real>>),
    (frame, portrait, warm_up): (Res<RenderFrame>, Res<Portrait>, Res<WarmUp>),
) {
    let is_in_use = events.read().count() > 0 || keys.is_active() || !keys.held.is_empty();
    let is_paused = frame.seconds == 0.0 && frame.show != Show::Lab && !frame.is_cut;
    let can_stand_still = (frame.show == Show::Backdrop || is_paused) && warm_up.is_done();
    let is_alone = can_stand_still && !is_in_use && !screen.is_changed();
    let patience = if portrait.is_shown() { PATIENCE_WITH_A_PORTRAIT } else { 1.0 };
    *alone_s = if is_alone { *alone_s + time.delta_secs() / patience } else { 0.0 };
    let speed = f32::inverse_lerp(SLOWING_S[1], SLOWING_S[0], *alone_s).clamp(0.0, 1.0);
    clock.set_relative_speed(if frame.show == Show::Backdrop { speed } else { 1.0 });
    rest.set_if_neq(match is_hidden {
        true => Rest::Hidden,
        false if speed == 0.0 => Rest::Resting,
        false => Rest::Awake,
    });
}

/// Updates by the clock alone. egui wakes the event loop in every update, so to react to events would be never to wait.
pub fn dozing() -> WinitSettings {
    let mode = UpdateMode::Reactive {
        wait: UPDATE_EVERY,
        react_to_device_events: false,
        react_to_user_events: false,
        react_to_window_events: false,
    };
    WinitSettings { focused_mode: mode, unfocused_mode: mode }
}

fn pace_updates(rest: Res<Rest>, mut settings: ResMut<WinitSettings>) {
    *settings = if *rest == Rest::Awake { WinitSettings::game() } else { dozing() };
}

fn skip_drawing(
    cameras: Query<&mut Camera>,
    mut drawn: ResMut<DrawnFrames>,
    mut drawn_at: Local<Duration>,
    rest: Res<Rest>,
    interface: Res<Interface>,
    time: Res<Time<Real>>,
) {
    let must_draw = match *rest {
        Rest::Awake => true,
        Rest::Resting => interface.has_changed || time.elapsed() - *drawn_at > DRAW_EVERY,
        Rest::Hidden => false,
    };
    if must_draw {
        drawn.0 += 1;
        *drawn_at = time.elapsed();
    }
    for mut camera in cameras {
        camera.is_active = must_draw;
    }
}

fn watch_the_interface(output: Single<&EguiRenderOutput>, mut interface: ResMut<Interface>) {
    let meshes = output.paint_jobs.iter().filter_map(|job| match &job.primitive {
        Primitive::Mesh(mesh) => Some(mesh),
        Primitive::Callback(_) => None,
    });
    interface.has_changed = meshes.clone().ne(&interface.meshes);
    if interface.has_changed {
        interface.meshes = meshes.cloned().collect();
    }
}
