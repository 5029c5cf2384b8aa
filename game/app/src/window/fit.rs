//! Makes a new window fit its screen, which on a scaled laptop may have fewer points than the window asks for.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowMode;
use bevy::winit::WINIT_WINDOWS;

/// What a title bar and a taskbar or dock take of the height, in points. winit does not tell.
const BARS: Vec2 = Vec2::new(0.0, 100.0);
/// Of the screen, for a window that is larger than it.
const SHARE: f32 = 0.8;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fit);
}

fn fit(window: Single<(Entity, &mut Window)>, mut is_done: Local<bool>, _main_thread: NonSendMarker) {
    if *is_done {
        return;
    }
    let (entity, mut window) = window.into_inner();
    // Wayland names the monitor only once the window has been shown.
    let monitor = WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.current_monitor());
    let Some(pixels) = monitor.map(|monitor| monitor.size()) else { return };
    *is_done = true;
    let screen = Vec2::new(pixels.width as f32, pixels.height as f32) / window.scale_factor();
    if window.mode != WindowMode::Windowed || screen.min_element() < 1.0 {
        return;
    }
    let wanted = window.size();
    if wanted.cmpgt(screen).any() {
        let size = wanted * (screen / wanted).min_element() * SHARE;
        window.resolution.set(size.x, size.y);
    }
    // Only the desktop knows what room its bars leave.
    if (wanted + BARS).cmpgt(screen).any() {
        window.set_maximized(true);
    }
}
