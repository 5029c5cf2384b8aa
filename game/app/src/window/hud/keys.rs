//! All the keys of the present form and scheme: in the menu, or always for those who want them.

use antics_feel::Button;
use antics_sim::{Form, Scheme};
use bevy_egui::egui::{self, Align2, RichText, Vec2};

use super::each::Hud;
use crate::window::bindings::{Bindings, InputAction};
use crate::window::device::Device;
use crate::window::player::Sight;
use crate::window::ui::key_pictures;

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

pub fn show(hud: &Hud) {
    let is_wanted = hud.settings.show_keys && hud.touch.is_none() && !hud.pane.is_compact();
    if is_wanted && hud.own_body().is_some() && hud.is_under_way() {
        hud.pane.pin_chip("keys", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
            list(ui, hud, &hud.profile.bindings, hud.device)
        });
    }
}

pub fn list(ui: &mut egui::Ui, sight: &Sight, bindings: &Bindings, device: Device) {
    let Some(drawn) = sight.own_body() else { return };
    let (form, scheme) = (drawn.body.form, drawn.body.scheme);
    let grid = egui::Grid::new(("keys", form as u8, scheme as u8, device.is_pad()))
        .min_row_height(16.0)
        .spacing([10.0, 2.0]);
    grid.show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for (keys, meaning) in lines(bindings, device, form, scheme, sight.party().is_none()) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                keys.into_iter().for_each(|key| key_pictures::key(ui, key, device, 11.0));
            });
            ui.label(RichText::new(meaning).size(13.5));
            ui.end_row();
        }
    });
}

/// Keys, and what they do.
fn lines(
    bindings: &Bindings,
    device: Device,
    form: Form,
    scheme: Scheme,
    is_classic: bool,
) -> Vec<(Vec<&str>, &'static str)> {
    use Button::{Action, Down, Fast, Left, Right, StepLeft, StepRight, Up, Zoom};
    let key = |action| bindings.first(action, device.is_pad()).unwrap_or_default();
    let keys =
        |buttons: &[Button]| buttons.iter().map(|&button| key(InputAction::Hold(button))).collect::<Vec<_>>();
    let (ahead, sideways, mouse) = (keys(&[Up, Down]), keys(&[Left, Right]), vec!["Mouse"]);
    let (left_stick, right_stick) = (vec!["PadLeftStick"], vec!["PadRightStick"]);
    let mut lines = match (form, scheme) {
        (Form::Ant, _) if device.is_pad() => vec![(left_stick, "Move"), (right_stick, "Look")],
        (Form::Plane, _) if device.is_pad() => vec![(left_stick, "Dive, climb, bank")],
        (Form::Tank, _) if device.is_pad() => {
            vec![(left_stick, "Drive"), (right_stick, "Aim"), (keys(&[Zoom]), "Zoom")]
        }
        _ if device.is_pad() => vec![(left_stick, "Drive")],
        (Form::Ant, Scheme::Basic) => vec![(ahead, "Run"), (sideways, "Turn")],
        (Form::Ant, Scheme::Extended) => {
            vec![
                (ahead, "Walk"),
                (sideways, "Turn"),
                (keys(&[StepLeft, StepRight]), "Sidestep"),
                (keys(&[Fast]), "Run"),
            ]
        }
        (Form::Ant, Scheme::Combined) => {
            vec![(keys(&[Up, Left, Down, Right]), "Move"), (mouse, "Look"), (keys(&[Fast]), "Run")]
        }
        (Form::Ant, Scheme::Click) => {
            vec![(vec!["Click"], "Go there, or chase"), (sideways, "Orbit"), (vec!["Wheel"], "Zoom")]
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
    lines.extend(special_name(form, is_classic).map(|name| (vec![key(InputAction::Special)], name)));
    lines.extend((form == Form::Plane).then(|| (vec![key(InputAction::Become(Form::Ant))], "Bail out")));
    lines.push((Form::ALL.map(|form| key(InputAction::Become(form))).into(), "Change form"));
    lines.push((vec![if device.is_pad() { "PadStart" } else { "Esc" }], "Menu"));
    lines
}
