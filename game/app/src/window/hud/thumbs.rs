//! The touch controls: a stick, and the buttons for the action and the jump.

use antics_feel::Button;
use bevy::prelude::{Res, Single};
use bevy_egui::egui::{self, Align2, FontId, Pos2, Rect, Vec2, pos2, vec2};

use super::keys;
use crate::window::bindings::InputAction;
use crate::window::input::{STICK_RADIUS, TouchPad};
use crate::window::player::Sight;
use crate::window::ui::{Egui, theme, widgets};

pub fn show(context: Res<Egui>, sight: Sight, mut touch: Single<&mut TouchPad>) {
    let (true, Some(drawn)) = (touch.is_in_use, sight.own_body()) else { return };
    let (painter, screen) = (context.layer_painter(egui::LayerId::background()), context.content_rect());
    let rise = if widgets::is_narrow(&context) { 140.0 } else { 90.0 };
    let origin = touch.stick_origin.map_or(screen.left_bottom() + vec2(90.0, -rise), |origin| {
        pos2(origin.x, origin.y) / context.zoom_factor()
    });
    let reach = STICK_RADIUS / context.zoom_factor();
    painter.circle(origin, reach, theme::INK.gamma_multiply(0.35), (2.0, theme::CREAM.gamma_multiply(0.6)));
    painter.circle_filled(
        origin + vec2(touch.stick.x, -touch.stick.y) * reach,
        24.0,
        theme::CREAM.gamma_multiply(0.8),
    );

    let (form, party) = (drawn.body.form, sight.party());
    let mut button = |centre: Pos2, radius: f32, label: &str, is_ready: bool, action: InputAction| {
        let (fill, ink) = if is_ready { (theme::HONEY, theme::INK) } else { (theme::SHADE, theme::FADED) };
        painter.circle_filled(centre, radius, fill);
        painter.text(centre, Align2::CENTER_CENTER, label, FontId::proportional(16.0), ink);
        touch.buttons.push((
            widgets::to_bevy(&context, Rect::from_center_size(centre, Vec2::splat(radius * 2.0))),
            action,
        ));
    };
    let centre = screen.right_bottom() + vec2(-72.0, -rise);
    let name = keys::action_name(form, party.is_none());
    button(centre, 44.0, name, drawn.body.cooldown_ticks == 0, InputAction::Hold(Button::Action));
    if let Some(name) = keys::special_name(form, party.is_none()) {
        let is_ready = party
            .zip(sight.viewpoint.own_seat)
            .is_some_and(|((_, state), seat)| state.players[seat].special_ticks == 0);
        // Where each leaves the most room for the stick and the minimap.
        let beside = if widgets::is_narrow(&context) { vec2(14.0, -82.0) } else { vec2(-82.0, 14.0) };
        button(centre + beside, 32.0, name, is_ready, InputAction::Special);
    }
}
