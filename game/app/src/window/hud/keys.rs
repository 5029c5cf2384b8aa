//! All the keys of the present form and scheme: in the menu, or always for those who want them.

use antics_feel::Button;
use antics_sim::{Form, Scheme};
use bevy::prelude::{Res, Single};
use bevy_egui::egui::{self, Align2, RichText, Vec2};

use crate::window::bindings::{Bindings, InputAction};
use crate::window::input::TouchPad;
use crate::window::player::Sight;
use crate::window::settings::Settings;
use crate::window::ui::{Egui, theme, widgets};

/// A screen this wide has room for the keys beside the form buttons and the prompt over them.
const SIDE_BY_SIDE_PX: f32 = 940.0;
const ABOVE_THE_FORMS_PX: f32 = 108.0;

/// What the other button does, if anything.
pub fn special_name(form: Form, is_classic: bool) -> Option<&'static str> {
    match form {
        _ if is_classic => None,
        Form::Ant => Some("Jump"),
        Form::Car | Form::Plane => Some("Boost"),
        Form::Tank => None,
    }
}

pub fn action_name(form: Form, is_classic: bool) -> &'static str {
    match form {
        Form::Ant => "Shove",
        Form::Car if !is_classic => "Ram",
        Form::Car => "Horn",
        Form::Tank => "Fire",
        Form::Plane => "Gust",
    }
}

pub fn are_always_shown(settings: Res<Settings>) -> bool {
    settings.show_keys
}

pub fn show(context: Res<Egui>, sight: Sight, settings: Res<Settings>, touch: Single<&TouchPad>) {
    let is_wanted = !touch.is_in_use && !widgets::is_compact(&context);
    if !is_wanted || sight.own_body().is_none() {
        return;
    }
    let is_beside_the_forms = context.content_rect().width() >= SIDE_BY_SIDE_PX;
    let margin = Vec2::new(12.0, if is_beside_the_forms { 12.0 } else { ABOVE_THE_FORMS_PX });
    widgets::pinned_chip(&context, "keys", Align2::LEFT_BOTTOM, margin, false, |ui| {
        list(ui, &sight, &settings.bindings)
    });
}

pub fn list(ui: &mut egui::Ui, sight: &Sight, bindings: &Bindings) {
    let Some(drawn) = sight.own_body() else { return };
    let (form, scheme) = (drawn.body.form, drawn.body.scheme);
    egui::Grid::new(("keys", form as u8, scheme as u8)).min_row_height(16.0).spacing([12.0, 3.0]).show(
        ui,
        |ui| {
            for (key, meaning) in lines(bindings, form, scheme, sight.party().is_none()) {
                ui.label(RichText::new(key).size(13.5).color(theme::HONEY));
                ui.label(RichText::new(meaning).size(13.5));
                ui.end_row();
            }
        },
    );
}

/// Keys, and what they do.
fn lines(bindings: &Bindings, form: Form, scheme: Scheme, is_classic: bool) -> Vec<(String, &'static str)> {
    use Button::{Action, Down, Fast, Left, Right, StepLeft, StepRight, Up, Zoom};
    let keys = |buttons: &[Button]| {
        buttons.iter().map(|&button| bindings.hint(InputAction::Hold(button))).collect::<Vec<_>>().join(" ")
    };
    let (ahead, sideways, mouse) = (keys(&[Up, Down]), keys(&[Left, Right]), String::from("Mouse"));
    let mut lines = match (form, scheme) {
        (Form::Ant, Scheme::Basic) => vec![(ahead, "Run"), (sideways, "Turn")],
        (Form::Ant, Scheme::Extended) => vec![
            (ahead, "Walk"),
            (sideways, "Turn"),
            (keys(&[StepLeft, StepRight]), "Sidestep"),
            (keys(&[Fast]), "Run"),
        ],
        (Form::Ant, Scheme::Combined) => {
            vec![(keys(&[Up, Left, Down, Right]), "Move"), (mouse, "Look"), (keys(&[Fast]), "Run")]
        }
        (Form::Ant, Scheme::Click) => {
            vec![("Click".into(), "Go there, or chase"), (sideways, "Orbit"), ("Wheel".into(), "Zoom")]
        }
        (Form::Plane, _) => vec![(ahead, "Dive, climb"), (sideways, "Bank")],
        (Form::Tank, Scheme::Click) => vec![(ahead, "Drive"), (sideways, "Steer"), (mouse, "Aim")],
        (Form::Tank, _) => {
            vec![(ahead, "Drive"), (sideways, "Steer"), (mouse, "Aim"), (keys(&[Zoom]), "Zoom")]
        }
        _ => vec![(ahead, if is_classic { "Drive, and ram" } else { "Drive" }), (sideways, "Steer")],
    };
    let charges = form == Form::Ant && !is_classic;
    lines.push((
        keys(&[Action]),
        if charges { "Shove; hold to charge" } else { action_name(form, is_classic) },
    ));
    lines.extend(special_name(form, is_classic).map(|name| (bindings.hint(InputAction::Special), name)));
    lines.extend((form == Form::Plane).then(|| (bindings.hint(InputAction::Become(Form::Ant)), "Bail out")));
    lines.push((Form::ALL.map(|form| bindings.hint(InputAction::Become(form))).join(" "), "Change form"));
    lines.push(("Esc".into(), "Menu"));
    lines
}
