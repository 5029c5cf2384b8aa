//! A button for each form.

use antics_sim::Form;
use bevy::prelude::{Res, Single};
use bevy_egui::egui::{Align2, FontId, Painter, Rect, Sense, StrokeKind, Vec2, vec2};

use crate::window::bindings::{InputAction, spoken};
use crate::window::input::{Pointer, Pressed, TouchPad};
use crate::window::player::{PlayerControls, Sight};
use crate::window::settings::Settings;
use crate::window::ui::{Egui, theme, widgets};

pub fn show(
    context: Res<Egui>,
    sight: Sight,
    player: Single<(&PlayerControls, &Pointer, &Pressed, &mut TouchPad)>,
    settings: Res<Settings>,
) {
    let Some(drawn) = sight.own_body() else { return };
    let (controls, pointer, pressed, mut touch) = player.into_inner();
    let wanted = controls.lock().wanted_form();
    let size = if widgets::is_compact(&context) { vec2(58.0, 44.0) } else { vec2(70.0, 50.0) };
    widgets::pinned(&context, "forms", Align2::CENTER_BOTTOM, Vec2::splat(10.0), true, |ui| {
        ui.horizontal(|ui| {
            for form in Form::ALL {
                let (area, response) = ui.allocate_exact_size(size, Sense::CLICK);
                if widgets::note(&format!("Form: {}", form.name()), response).clicked()
                    && !pointer.capture.is_captured()
                {
                    controls.lock().want_form(form);
                }
                touch.buttons.push((widgets::to_bevy(&context, area), InputAction::Become(form)));
                let key = settings.bindings.first(InputAction::Become(form), pressed.is_on_pad);
                let key = key.filter(|_| !touch.is_in_use).map(spoken);
                FormButton {
                    form,
                    key,
                    is_current: form == drawn.body.form,
                    is_wanted: wanted == Some(form),
                }
                .paint(ui.painter(), area);
            }
        });
    });
}

struct FormButton {
    form: Form,
    key: Option<String>,
    is_current: bool,
    is_wanted: bool,
}

impl FormButton {
    fn paint(self, painter: &Painter, area: Rect) {
        let (fill, ink) =
            if self.is_current { (theme::HONEY, theme::INK) } else { (theme::SHADE, theme::CREAM) };
        painter.rect(
            area,
            12,
            fill,
            (if self.is_wanted { 2.0 } else { 0.0 }, theme::HONEY),
            StrokeKind::Inside,
        );
        let write = |text: String, below_centre: f32, size: f32| {
            painter.text(
                area.center() + vec2(0.0, below_centre),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(size),
                ink,
            );
        };
        write(widgets::capitalised(self.form.name()), if self.key.is_some() { 8.0 } else { 0.0 }, 15.0);
        if let Some(key) = self.key {
            write(key, -10.0, 12.0);
        }
    }
}
