//! One line that says what to do, or why something is not happening.

use antics_sim::{Body, Form, Mode, TICKS_PER_SECOND};
use bevy::prelude::{Res, Single};
use bevy_egui::egui::{Align2, LayerId, pos2};

use crate::window::input::Pointer;
use crate::window::player::{PlayerControls, Sight};
use crate::window::ui::{Egui, theme, widgets};

/// For how long a player who has not scored is told where to go.
const PROMPT_TICKS: u32 = 15 * TICKS_PER_SECOND;

pub fn show(context: Res<Egui>, sight: Sight, player: Single<(&PlayerControls, &Pointer)>) {
    let Some(drawn) = sight.own_body() else { return };
    let (controls, pointer) = *player;
    let body = &drawn.body;
    let wants_a_vehicle = controls.lock().wanted_form().is_some_and(|form| form != Form::Ant);
    let is_waiting_to_change = wants_a_vehicle && body.form == Form::Ant && body.changing_ticks == 0;
    let text = if pointer.awaits_click {
        "Click to look around".into()
    } else if is_waiting_to_change && !sight.world.is_gentle(body.position) {
        "Too steep to change here".into()
    } else if let Some(text) = about_the_hill(&sight, body) {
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
        20.0,
        theme::HONEY,
    );
}

fn about_the_hill(sight: &Sight, body: &Body) -> Option<String> {
    let state = sight.state();
    if state.rules.mode != Mode::Hill {
        return None;
    }
    if state.zone.holds(&sight.world, body) {
        let sharers =
            state.taken_seats().filter(|(_, seat)| state.zone.holds(&sight.world, &seat.body)).count();
        return Some(if sharers > 1 {
            format!("Scoring, split {sharers} ways")
        } else {
            "The hill is yours!".into()
        });
    }
    let has_scored = state.seats[sight.viewpoint.own_seat?].score > 0;
    (!has_scored && state.tick < PROMPT_TICKS).then(|| "Get to the golden ring!".into())
}
