//! The touch controls: a stick, and the buttons for the action and the jump.

use antics_feel::{Button, Drawn};
use bevy_egui::egui::{Align2, FontId, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::each::Hud;
use super::keys;
use crate::window::bindings::InputAction;
use crate::window::input::{STICK_RADIUS, TouchPad};
use crate::window::ui::{notes, theme};

const ACTION_SIDE: f32 = 88.0;
const SPECIAL_SIDE: f32 = 60.0;
/// From the edge of the screen, where the system has gestures of its own.
const INSET: f32 = 10.0;

pub fn show(hud: &Hud) {
    let Some(touch) = hud.touch else { return };
    let held_at = touch.stick_origin.map(|origin| pos2(origin.x, origin.y) / hud.pane.zoom_factor());
    let Some(drawn) = hud.own_body().filter(|_| hud.has_controls()) else {
        // A spectator's, for flying.
        return held_at
            .filter(|_| hud.viewpoint.followed.is_none())
            .into_iter()
            .for_each(|origin| stick(hud, touch, origin));
    };
    hud.pane.pin("stick", Align2::LEFT_BOTTOM, Vec2::splat(INSET), |ui| {
        let (area, _) =
            ui.allocate_exact_size(Vec2::splat(STICK_RADIUS * 2.0 / hud.pane.zoom_factor()), Sense::hover());
        notes::thumb(ui, "Stick", area, None);
        stick(hud, touch, held_at.unwrap_or(area.center()));
    });
    hud.pane.pin("buttons", Align2::RIGHT_BOTTOM, Vec2::splat(INSET), |ui| buttons(ui, hud, drawn));
}

/// It rests in its corner, and goes wherever the thumb lands.
fn stick(hud: &Hud, touch: &TouchPad, origin: Pos2) {
    let (painter, reach) = (hud.pane.painter(), STICK_RADIUS / hud.pane.zoom_factor());
    painter.circle(origin, reach, theme::INK.gamma_multiply(0.35), (2.0, theme::CREAM.gamma_multiply(0.6)));
    painter.circle_filled(
        origin + vec2(touch.stick.x, -touch.stick.y) * reach,
        24.0,
        theme::CREAM.gamma_multiply(0.8),
    );
}

fn buttons(ui: &mut Ui, hud: &Hud, drawn: &Drawn) {
    let (area, _) =
        ui.allocate_exact_size(vec2(ACTION_SIDE + 4.0 + SPECIAL_SIDE, ACTION_SIDE), Sense::hover());
    let button = |square: Rect, label: &str, is_ready: bool, action: InputAction| {
        let (fill, ink) = if is_ready { (theme::HONEY, theme::INK) } else { (theme::SHADE, theme::FADED) };
        ui.painter().circle_filled(square.center(), square.width() / 2.0, fill);
        ui.painter().text(square.center(), Align2::CENTER_CENTER, label, FontId::proportional(16.0), ink);
        notes::thumb(ui, label, square, Some(action));
    };
    let (form, party) = (drawn.body.form, hud.party());
    let square = Align2::RIGHT_BOTTOM.align_size_within_rect(Vec2::splat(ACTION_SIDE), area);
    button(
        square,
        keys::action_name(form, party.is_none()),
        drawn.body.cooldown_ticks == 0,
        InputAction::Hold(Button::Action),
    );
    if let Some(name) = keys::special_name(form, party.is_none()) {
        let is_ready = party
            .zip(hud.viewpoint.own_seat)
            .is_some_and(|((_, state), seat)| state.players[seat].special_ticks == 0);
        button(
            Align2::LEFT_BOTTOM.align_size_within_rect(Vec2::splat(SPECIAL_SIDE), area),
            name,
            is_ready,
            InputAction::Special,
        );
    }
}
