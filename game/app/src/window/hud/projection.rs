//! From the world to the HUD.

use antics_feel::View;
use bevy::math::Vec3;
use bevy_egui::egui::{Context, Pos2, Vec2, pos2, vec2};

/// `None` behind the camera.
pub fn project(context: &Context, view: &View, point: Vec3) -> Option<Pos2> {
    let size = context.viewport_rect().size();
    view.project(point, bevy::math::vec2(size.x, size.y)).map(|point| pos2(point.x, point.y))
}

/// Which way a level offset points on the screen, where ahead is up.
pub fn bearing(view: &View, offset: Vec3) -> Vec2 {
    let ahead = (view.pose.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or_zero();
    vec2(offset.dot(ahead.cross(Vec3::Y)), -offset.dot(ahead)).normalized()
}
