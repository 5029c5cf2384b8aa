//! The touch controls: a stick and the action button.

use antics_feel::Button;
use bevy::prelude::{Res, Single};
use bevy_egui::egui::{self, Align2, FontId, Rect, Vec2, pos2, vec2};

use super::keys;
use crate::window::bindings::InputAction;
use crate::window::input::{STICK_RADIUS, TouchPad};
use crate::window::player::Sight;
use crate::window::ui::{Egui, theme, widgets};

pub fn show(context: Res<Egui>, sight: Sight, mut touch: Single<&mut TouchPad>) {
    let (true, Some(drawn)) = (touch.is_in_use, sight.own_body()) else { return };
    let (painter, screen) = (context.layer_painter(egui::LayerId::background()), context.content_rect());
    let rise = if widgets::is_narrow(&context) { 140.0 } else { 90.0 };
    let origin = touch
        .stick_origin
        .map_or(screen.left_bottom() + vec2(90.0, -rise), |origin| pos2(origin.x, origin.y));
    painter.circle(
        origin,
        STICK_RADIUS,
        theme::INK.gamma_multiply(0.35),
        (2.0, theme::CREAM.gamma_multiply(0.6)),
    );
    painter.circle_filled(
        origin + vec2(touch.stick.x, -touch.stick.y) * STICK_RADIUS,
        24.0,
        theme::CREAM.gamma_multiply(0.8),
    );

    let action = Rect::from_center_size(screen.right_bottom() + vec2(-72.0, -rise), Vec2::splat(88.0));
    painter.circle_filled(
        action.center(),
        44.0,
        theme::HONEY.gamma_multiply(if drawn.body.cooldown_ticks == 0 { 0.95 } else { 0.45 }),
    );
    painter.text(
        action.center(),
        Align2::CENTER_CENTER,
        keys::action_name(drawn.body.form),
        FontId::proportional(16.0),
        theme::INK,
    );
    touch.buttons.push((widgets::to_bevy(action), InputAction::Hold(Button::Action)));
}
