//! From the world to the HUD.

use antics_feel::View;
use bevy::math::Vec3;
use bevy_egui::egui::{Pos2, Vec2, vec2};

use super::each::Hud;

/// `None` behind the camera.
pub fn project(hud: &Hud, point: Vec3) -> Option<Pos2> {
    let area = hud.pane.whole;
    let within = hud.viewpoint.view.project(point, bevy::math::vec2(area.width(), area.height()))?;
    Some(area.min + vec2(within.x, within.y))
}

/// Which way a level offset points on the screen, where ahead is up.
pub fn bearing(view: &View, offset: Vec3) -> Vec2 {
    let ahead = (view.pose.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or_zero();
    vec2(offset.dot(ahead.cross(Vec3::Y)), -offset.dot(ahead)).normalized()
}
