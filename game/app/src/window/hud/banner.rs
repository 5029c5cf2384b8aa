//! One line that says what to do, or why something is not happening.

use antics_sim::Form;
use bevy::prelude::{Res, Single};
use bevy_egui::egui::{Align2, LayerId, pos2};

use crate::window::input::Pointer;
use crate::window::modes::Board;
use crate::window::player::{PlayerControls, Sight};
use crate::window::ui::{Egui, theme, widgets};

pub fn show(
    context: Res<Egui>,
    sight: Sight,
    board: Res<Board>,
    player: Single<(&PlayerControls, &Pointer)>,
) {
    let Some(drawn) = sight.own_body() else { return };
    let (controls, pointer) = *player;
    let body = &drawn.body;
    let wants_a_vehicle = controls.lock().wanted_form().is_some_and(|form| form != Form::Ant);
    let is_waiting_to_change = wants_a_vehicle && body.form == Form::Ant && body.changing_ticks == 0;
    let text = if pointer.awaits_click {
        "Click to look around".into()
    } else if is_waiting_to_change && !sight.world.is_gentle(body.position) {
        "Too steep to change here".into()
    } else if let Some(text) = board.prompt.clone() {
        text
    } else {
        return;
    };
    let screen = context.content_rect();
    let at =
        pos2(screen.center().x, screen.bottom() - if widgets::is_narrow(&context) { 57.0 } else { 76.0 });
    widgets::outlined(
        &context.layer_painter(LayerId::background()),
        at,
        Align2::CENTER_BOTTOM,
        &text,
        if widgets::is_narrow(&context) { 14.0 } else { 20.0 },
        theme::HONEY,
    );
}
