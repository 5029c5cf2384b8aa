//! Keeps the fullscreen setting and the window's real state in step, whichever changes.

use bevy::prelude::*;

use super::settings::Settings;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, keep_in_step);
}

/// The page asks inside the player's gesture, so here the setting only follows.
#[cfg(target_arch = "wasm32")]
fn keep_in_step(mut settings: ResMut<Settings>, mut was_fullscreen: Local<Option<bool>>) {
    let is_fullscreen = crate::page::is_fullscreen();
    if was_fullscreen.replace(is_fullscreen) != Some(is_fullscreen) {
        settings.fullscreen = is_fullscreen;
    }
}

/// The desktop has its own ways in and out, such as the green button of macOS.
#[cfg(not(target_arch = "wasm32"))]
fn keep_in_step(
    mut settings: ResMut<Settings>,
    window: Single<(Entity, &mut Window)>,
    mut was_fullscreen: Local<bool>,
    _main_thread: bevy::ecs::system::NonSendMarker,
) {
    use bevy::window::{MonitorSelection, WindowMode};

    let (entity, mut window) = window.into_inner();
    let is_fullscreen = bevy::winit::WINIT_WINDOWS
        .with_borrow(|windows| windows.get_window(entity).is_some_and(|real| real.fullscreen().is_some()));
    if std::mem::replace(&mut *was_fullscreen, is_fullscreen) != is_fullscreen {
        settings.fullscreen = is_fullscreen;
    }
    if settings.fullscreen == (window.mode == WindowMode::Windowed) {
        window.mode = match settings.fullscreen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
}
