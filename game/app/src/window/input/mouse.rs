//! Capturing the mouse, looking with it, and pointing with it in the click scheme.

use antics_feel::{Capture, to_map};
use antics_sim::{Aim, Scheme};
use bevy::input::mouse::{AccumulatedMouseScroll, MouseMotion, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, WindowMode};

use super::buttons::Pressed;
use super::focus::Focus;
use super::touch::TouchPad;
use crate::window::frame::{RenderFrame, Show};
use crate::window::player::{PlayerControls, Sight, Steering};
use crate::window::settings::Settings;

const MOUSE_DEG_PER_COUNT: f32 = 0.12;
const TOUCH_DEG_PER_PIXEL: f32 = 0.35;
const STICK_DEG_S: f32 = 200.0;
/// A click this near an opponent means them.
const PICK_RADIUS_M: f32 = 1.4;

#[derive(Component, Default)]
pub struct Pointer {
    pub capture: Capture,
    /// Capture is wanted, but a browser grants it only on a click.
    pub awaits_click: bool,
    /// A browser released the cursor for an Esc that it kept to itself.
    pub was_taken_away: bool,
    /// In the click scheme: the ground under the cursor, and any opponent there.
    pub target: Option<(Vec3, Option<usize>)>,
}

pub fn capture(
    player: Single<(&mut Pointer, &TouchPad, &PlayerControls)>,
    window: Single<(&Window, &mut CursorOptions)>,
    focus: Res<Focus>,
    frame: Res<RenderFrame>,
    settings: Res<Settings>,
) {
    let (mut pointer, touch, controls) = player.into_inner();
    let (window, mut cursor) = window.into_inner();
    let is_playing = frame.show == Show::Playing
        && !focus.is_in_menu
        && !focus.needs_cursor
        && !touch.is_in_use
        && controls.lock().uses_mouse_look();
    let is_fullscreen = window.mode != WindowMode::Windowed;
    let is_wanted =
        Capture::is_wanted(is_playing, window.focused, is_fullscreen, settings.capture_only_in_fullscreen);
    let is_captured = request_capture(&mut cursor, is_wanted);
    pointer.was_taken_away = pointer.capture.observe(is_captured) && is_wanted;
    pointer.awaits_click = is_wanted && !is_captured;
}

#[cfg(not(target_arch = "wasm32"))]
fn request_capture(cursor: &mut Mut<CursorOptions>, is_wanted: bool) -> bool {
    // Some systems refuse to lock and Bevy then confines instead, which serves as well.
    if (cursor.grab_mode != CursorGrabMode::None) != is_wanted || cursor.visible == is_wanted {
        cursor.grab_mode = if is_wanted { CursorGrabMode::Locked } else { CursorGrabMode::None };
        cursor.visible = !is_wanted;
    }
    is_wanted
}

/// The page asks for the lock inside the click itself, and the browser's real state is the answer.
#[cfg(target_arch = "wasm32")]
fn request_capture(cursor: &mut Mut<CursorOptions>, is_wanted: bool) -> bool {
    debug_assert_eq!(cursor.grab_mode, CursorGrabMode::None);
    crate::page::want_pointer_lock(is_wanted)
}

pub fn look(
    player: Single<(&mut Pointer, &mut Steering, &Pressed, &TouchPad, &PlayerControls)>,
    mut motions: MessageReader<MouseMotion>,
    scroll: Res<AccumulatedMouseScroll>,
    buttons: Res<ButtonInput<MouseButton>>,
    focus: Res<Focus>,
    frame: Res<RenderFrame>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let (mut pointer, mut steering, pressed, touch, controls) = player.into_inner();
    let is_pointing = frame.show == Show::Playing && settings.scheme == Scheme::Click;
    let drags = if is_pointing {
        [MouseButton::Right, MouseButton::Middle]
    } else {
        [MouseButton::Right, MouseButton::Left]
    };
    let is_dragging = buttons.any_pressed(drags) && !focus.is_over_panel && !touch.is_in_use;
    let counts: Vec2 = motions.read().map(|motion| pointer.capture.filter(motion.delta, is_dragging)).sum();
    if focus.is_in_menu {
        return;
    }
    let swept = (counts * MOUSE_DEG_PER_COUNT + touch.sweep * TOUCH_DEG_PER_PIXEL) * Vec2::new(1.0, -1.0);
    let invert = Vec2::new(1.0, if settings.invert_look { -1.0 } else { 1.0 });
    let degrees = (swept
        + pressed.right_stick * pressed.right_stick.length() * STICK_DEG_S * time.delta_secs())
        * settings.sensitivity
        * invert;
    controls.lock().look(degrees.x.into(), degrees.y.into());
    steering.look = degrees.map(f32::to_radians);
    if !focus.is_over_panel {
        let lines =
            if scroll.unit == MouseScrollUnit::Line { scroll.delta.y } else { scroll.delta.y / 100.0 };
        steering.zoom = 0.88f32.powf(lines) * (-steering.push.z * time.delta_secs()).exp();
    }
}

/// After the camera has moved, so that the cross sits under the pointer in this very frame.
pub fn point(
    player: Single<(&mut Pointer, &Pressed, &PlayerControls, &Camera)>,
    window: Single<&Window>,
    focus: Res<Focus>,
    sight: Sight,
) {
    let (mut pointer, pressed, controls, camera) = player.into_inner();
    let mut controls = controls.lock();
    let is_pointing = controls.scheme == Scheme::Click && !focus.is_in_menu && !focus.is_over_panel;
    pointer.target = match (window.cursor_position(), camera.logical_viewport_rect()) {
        (Some(cursor), Some(viewport)) if is_pointing => pick(&sight, cursor - viewport.min, viewport.size()),
        _ => None,
    };
    controls.pointer = pointer.target.map(|(ground, _)| to_map(ground));
    if let Some((ground, rival)) = pointer.target
        && pressed.has_fresh("MouseLeft")
    {
        controls.click(rival.map_or(Aim::Point(to_map(ground)), |seat| Aim::Seat(seat as u8)));
    }
}

/// The ground under the cursor, and any opponent in front of it.
fn pick(sight: &Sight, cursor: Vec2, viewport: Vec2) -> Option<(Vec3, Option<usize>)> {
    let ray = sight.viewpoint.view.ray(cursor, viewport);
    let ground = ray.ground_point(sight.world.terrain(), sight.own_body()?.pose.position.y);
    let rivals = sight.bodies.iter().filter(|(seat, _)| Some(*seat) != sight.viewpoint.own_seat);
    let hits = rivals.filter_map(|(seat, rival)| {
        Some((seat, ray.distance_to_ball(rival.pose.position + Vec3::Y * 0.5, PICK_RADIUS_M)?))
    });
    let visible = hits.filter(|(_, distance)| *distance < ground.distance(ray.origin) + PICK_RADIUS_M);
    let nearest = visible.min_by(|(_, one), (_, other)| one.total_cmp(other));
    Some((ground, nearest.map(|(seat, _)| seat)))
}
