//! Capturing the mouse, looking with it, and pointing with it in the click scheme.

use antics_feel::{Capture, to_map};
use antics_sim::{Aim, Scheme};
use bevy::input::mouse::{AccumulatedMouseScroll, MouseMotion, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};

use super::buttons::Pressed;
use super::focus::Focus;
use crate::window::device::Device;
use crate::window::frame::{RenderFrame, Show};
use crate::window::player::{FIRST_PLAYER, LocalPlayer, PlayerControls, Sight, Sights};
use crate::window::settings::Settings;

/// A click this near an opponent means them.
const PICK_RADIUS_M: f32 = 1.4;

#[derive(Resource, Default)]
pub struct Pointer {
    pub capture: Capture,
    /// Capture is wanted, but a browser grants it only on a click.
    pub awaits_click: bool,
    /// A browser released the cursor for an Esc that it kept to itself.
    pub was_taken_away: bool,
    /// In the click scheme: the ground under the cursor, and any opponent there.
    pub target: Option<(Vec3, Option<usize>)>,
    /// How far it has turned the view in this frame, in counts.
    pub sweep: Vec2,
    pub scrolled_lines: f32,
}

pub fn capture(
    mut pointer: ResMut<Pointer>,
    players: Query<(&LocalPlayer, &Pressed, &PlayerControls)>,
    window: Single<(&mut Window, &mut CursorOptions)>,
    focus: Res<Focus>,
    frame: Res<RenderFrame>,
    settings: Res<Settings>,
) {
    let (mut window, mut cursor) = window.into_inner();
    let looks_by_mouse = players.iter().any(|(player, pressed, controls)| {
        player.index == FIRST_PLAYER && pressed.device == Device::Keys && controls.lock().uses_mouse_look()
    });
    let is_playing =
        frame.show == Show::Playing && !focus.withholds_keys() && !focus.needs_cursor && looks_by_mouse;
    let is_wanted = Capture::is_wanted(
        is_playing,
        window.focused,
        settings.fullscreen,
        settings.capture_only_in_fullscreen,
    );
    // macOS locks the cursor where it is. Outside the window, a click would go to another program.
    if cfg!(target_os = "macos") && is_wanted && cursor.grab_mode == CursorGrabMode::None {
        let centre = window.size() / 2.0;
        window.set_cursor_position(Some(centre));
    }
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

pub fn sweep(
    mut pointer: ResMut<Pointer>,
    players: Query<(&LocalPlayer, &Pressed, &PlayerControls)>,
    motions: MessageReader<MouseMotion>,
    scroll: Res<AccumulatedMouseScroll>,
    focus: Res<Focus>,
    frame: Res<RenderFrame>,
) {
    let is_dragging = players.iter().any(|(player, pressed, controls)| {
        let is_pointing = frame.show == Show::Playing && controls.lock().scheme == Scheme::Click;
        let other_button = if is_pointing { "MouseMiddle" } else { "MouseLeft" };
        player.index == FIRST_PLAYER && (pressed.is_holding("MouseRight") || pressed.is_holding(other_button))
    });
    let is_dragging = is_dragging && !focus.is_over_panel;
    pointer.sweep =
        read_motions(motions).into_iter().map(|motion| pointer.capture.filter(motion, is_dragging)).sum();
    pointer.scrolled_lines = match scroll.unit {
        _ if focus.is_over_panel => 0.0,
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / 100.0,
    };
}

#[cfg(not(target_arch = "wasm32"))]
fn read_motions(mut motions: MessageReader<MouseMotion>) -> Vec<Vec2> {
    motions.read().map(|motion| motion.delta).collect()
}

/// From the page, since winit multiplies them by the pixel ratio in every browser but Chromium.
#[cfg(target_arch = "wasm32")]
fn read_motions(_: MessageReader<MouseMotion>) -> Vec<Vec2> {
    crate::page::take_mouse_motions().chunks_exact(2).map(Vec2::from_slice).collect()
}

/// After the camera has moved, so that the cross sits under the pointer in this very frame.
pub fn point(
    mut pointer: ResMut<Pointer>,
    players: Query<(&Pressed, &PlayerControls)>,
    window: Single<&Window>,
    focus: Res<Focus>,
    sights: Sights,
) {
    pointer.target = None;
    let Some(sight) = sights.of(FIRST_PLAYER) else { return };
    let Ok((pressed, controls)) = players.get(sight.player) else { return };
    let (mut controls, area) = (controls.lock(), sight.viewpoint.area);
    let is_pointing = controls.scheme == Scheme::Click && !focus.withholds_keys() && !focus.is_over_panel;
    if let Some(cursor) = window.cursor_position().filter(|&cursor| is_pointing && area.contains(cursor)) {
        pointer.target = pick(&sight, cursor - area.min, area.size());
    }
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
