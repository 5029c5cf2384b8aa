//! What to do now, and with which key: a lesson, or else what the mode asks for.

use antics_feel::{Lesson, Press};
use antics_sim::Form;
use bevy::prelude::{Res, Single};
use bevy_egui::egui::{Align2, FontId, RichText, vec2};

use super::keys::{action_name, special_name};
use crate::window::coach::{self, Coaching, Device};
use crate::window::input::{Pointer, Pressed, TouchPad};
use crate::window::modes::Board;
use crate::window::player::{PlayerControls, Sight};
use crate::window::settings::Settings;
use crate::window::ui::{Egui, pictures, theme, widgets};

#[derive(Default)]
struct Advice {
    text: String,
    presses: Vec<Press>,
    is_obeyed: bool,
    /// In small print.
    aside: Option<String>,
}

pub fn show(
    context: Res<Egui>,
    sight: Sight,
    (board, coaching, settings): (Res<Board>, Res<Coaching>, Res<Settings>),
    player: Single<(&PlayerControls, &Pointer, &Pressed, &TouchPad)>,
) {
    let Some(body) = sight.own_body().map(|drawn| drawn.body) else { return };
    let (controls, pointer, pressed, touch) = *player;
    let device = match (touch.is_in_use, pressed.is_on_pad) {
        (true, _) => Device::Touch,
        (_, true) => Device::Pad,
        _ => Device::Keys,
    };
    let wants_a_vehicle = controls.lock().wanted_form().is_some_and(|form| form != Form::Ant);
    let is_waiting_to_change = wants_a_vehicle && body.form == Form::Ant && body.changing_ticks == 0;
    let mut advice = match is_waiting_to_change && !sight.world.is_gentle(body.position) {
        true => Advice { text: "Too steep to change here".into(), ..Advice::default() },
        false => advice(&board, &coaching),
    };
    let is_learning_to_move = coaching.prompt.as_ref().is_some_and(|prompt| prompt.lesson <= Lesson::Score);
    if pointer.awaits_click && device == Device::Keys {
        advice.aside = Some("Click to look around".into());
    } else if is_learning_to_move && advice.aside.is_none() {
        advice.aside = match device {
            Device::Keys => pointer.capture.is_captured().then(|| "The mouse looks around".into()),
            Device::Pad => Some("The right stick looks around".into()),
            Device::Touch => Some("The right thumb looks around".into()),
        };
    }
    if advice.text.is_empty() && advice.aside.is_none() {
        return;
    }

    let button = |press| match press {
        Press::Become(form) => widgets::capitalised(form.name()),
        Press::Special => special_name(body.form, false).unwrap_or_default().into(),
        _ => action_name(body.form, false).into(),
    };
    let (verb, keys) = coach::how(&advice.presses, &settings.bindings, device, button);
    let is_narrow = widgets::is_narrow(&context);
    let size = if widgets::is_compact(&context) { 14.0 } else { 20.0 };
    let widest = context.content_rect().width() - 36.0;
    // On an upright phone the thumbs have the bottom of the screen.
    let above = if is_narrow && touch.is_in_use { 262.0 } else { 68.0 };
    widgets::pinned_chip(&context, "prompt", Align2::CENTER_BOTTOM, vec2(0.0, above), false, |ui| {
        let how = |ui: &mut bevy_egui::egui::Ui| {
            if advice.is_obeyed {
                pictures::tick(ui, size * 1.2);
            } else if !keys.is_empty() {
                ui.label(RichText::new(verb).size(size * 0.8).color(theme::FADED));
                keys.iter().for_each(|key| pictures::key(ui, key, size * 0.85));
            }
        };
        if !advice.text.is_empty() {
            ui.spacing_mut().interact_size.y = size * 1.5;
            ui.horizontal(|ui| {
                let colour = if advice.is_obeyed { theme::LEAF } else { theme::HONEY };
                let text =
                    ui.painter().layout(advice.text.clone(), FontId::proportional(size), colour, widest);
                widgets::note("Prompt", ui.label(text));
                if !is_narrow {
                    how(ui);
                }
            });
            if is_narrow && !keys.is_empty() {
                ui.horizontal(how);
            }
        }
        advice.aside.iter().for_each(|aside| widgets::caption(ui, aside));
    });
}

/// A race's call for another form cannot wait for a lesson.
fn advice(board: &Board, coaching: &Coaching) -> Advice {
    match (&coaching.prompt, board.wanted_form) {
        (Some(prompt), None) => Advice {
            text: prompt.text.into(),
            presses: prompt.presses.clone(),
            is_obeyed: coaching.is_obeyed(),
            aside: board.prompt.clone().filter(|_| prompt.lesson > Lesson::Score),
        },
        (_, form) => Advice {
            text: board.prompt.clone().unwrap_or_default(),
            presses: form.map(Press::Become).into_iter().collect(),
            ..Advice::default()
        },
    }
}
