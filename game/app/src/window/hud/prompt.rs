//! What to do now, and with which key: a lesson, or else what the mode asks for.

use antics_feel::{Lesson, Press};
use antics_sim::{Form, Occupant};
use bevy_egui::egui::{Align2, FontId, RichText, Vec2};

use super::each::Hud;
use super::keys::{action_name, special_name};
use crate::window::coach::{self, Coaching};
use crate::window::device::Device;
use crate::window::modes::Board;
use crate::window::ui::{key_pictures, pictures, theme, widgets};

/// Of the top edge, the scores and the minimap leave all but this.
const SIDES_WIDTH: f32 = 356.0;

#[derive(Default)]
struct Advice {
    text: String,
    presses: Vec<Press>,
    is_obeyed: bool,
    /// In small print.
    aside: Option<String>,
}

/// At the bottom, unless it would cover the body there.
pub fn edge(hud: &Hud) -> Align2 {
    let is_crowded = hud.pane.safe.height() < 600.0 || hud.pane.is_narrow() && hud.touch.is_some();
    if is_crowded { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM }
}

pub fn show(hud: &Hud) {
    let is_own =
        hud.viewpoint.own_seat.is_some_and(|seat| hud.state().seats[seat].occupant == Occupant::Human);
    let Some(body) = hud.own_body().filter(|_| is_own && hud.has_controls()).map(|drawn| drawn.body) else {
        return;
    };
    let Hud { board, coaching, controls, device, .. } = *hud;
    let wants_a_vehicle = controls.lock().wanted_form().is_some_and(|form| form != Form::Ant);
    let is_waiting_to_change = wants_a_vehicle && body.form == Form::Ant && body.changing_ticks == 0;
    let mut advice = match is_waiting_to_change && !hud.world.is_gentle(body.position) {
        true => Advice { text: "Too steep to change here".into(), ..Advice::default() },
        false => advice(board, coaching),
    };
    let is_learning_to_move = coaching.prompt.as_ref().is_some_and(|prompt| prompt.lesson <= Lesson::Score);
    if hud.pointer.is_some_and(|pointer| pointer.awaits_click) && device == Device::Keys {
        advice.aside = Some("Click to look around".into());
    } else if is_learning_to_move && advice.aside.is_none() {
        advice.aside = match device {
            Device::Keys => hud
                .pointer
                .is_some_and(|pointer| pointer.capture.is_captured())
                .then(|| "The mouse looks around".into()),
            Device::Pad(_) => Some("The right stick looks around".into()),
            Device::Touch => Some("The right thumb looks around".into()),
        };
    }
    if advice.text.is_empty() && !hud.is_under_way() {
        advice.text = "Left thumb moves, right thumb looks".into();
    }
    if advice.text.is_empty() && advice.aside.is_none() {
        return;
    }

    let button = |press| match press {
        Press::Become(form) => widgets::capitalised(form.name()),
        Press::Special => special_name(body.form, false).unwrap_or_default().into(),
        _ => action_name(body.form, false).into(),
    };
    let (verb, keys) = coach::how(&advice.presses, &hud.profile.bindings, device, button);
    let size = if hud.pane.is_compact() { 14.0 } else { 20.0 };
    let widest = hud.pane.inner().width() - 20.0 - if hud.pane.is_short() { SIDES_WIDTH } else { 0.0 };
    let (words, font) = (format!("{} {verb} {}", advice.text, keys.join("   ")), FontId::proportional(size));
    let needs_two_lines =
        hud.pane.painter().layout_no_wrap(words, font, theme::HONEY).size().x + 20.0 > widest;
    hud.pane.pin_chip("prompt", edge(hud), Vec2::ZERO, |ui| {
        let how = |ui: &mut bevy_egui::egui::Ui| {
            if advice.is_obeyed {
                pictures::tick(ui, size * 1.2);
            } else if !keys.is_empty() {
                ui.label(RichText::new(verb).size(size * 0.8).color(theme::FADED));
                keys.iter().for_each(|key| key_pictures::key(ui, key, device, size * 0.85));
            }
        };
        if !advice.text.is_empty() {
            ui.spacing_mut().interact_size.y = size * 1.5;
            ui.horizontal(|ui| {
                let colour = if advice.is_obeyed { theme::LEAF } else { theme::HONEY };
                let text =
                    ui.painter().layout(advice.text.clone(), FontId::proportional(size), colour, widest);
                widgets::note("Prompt", ui.label(text));
                if !needs_two_lines {
                    how(ui);
                }
            });
            if needs_two_lines && !keys.is_empty() {
                ui.horizontal(how);
            }
        }
        // Where height is short, the body has more need of it.
        if let Some(aside) = advice
            .aside
            .as_ref()
            .filter(|_| !hud.pane.is_short() || advice.text.is_empty() || device == Device::Keys)
        {
            widgets::note(aside, ui.label(RichText::new(aside).small().color(theme::FADED)));
        }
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
