//! A button for each form.

use antics_sim::Form;
use bevy_egui::egui::{Align2, FontId, Painter, Rect, Sense, StrokeKind, vec2};

use super::each::Hud;
use crate::window::bindings::{InputAction, spoken};
use crate::window::device::Device;
use crate::window::ui::{key_pictures, notes, theme, widgets};

pub fn show(hud: &Hud) {
    let Some(drawn) = hud.own_body().filter(|_| hud.has_controls()) else { return };
    let wanted = hud.controls.lock().wanted_form();
    let size = if hud.pane.is_compact() { vec2(58.0, theme::FINGER) } else { vec2(70.0, 50.0) };
    hud.pane.pin_controls("forms", Align2::CENTER_BOTTOM, |ui| {
        ui.horizontal(|ui| {
            for form in Form::ALL {
                let (name, action) = (format!("Form: {}", form.name()), InputAction::Become(form));
                let (area, response) = ui.allocate_exact_size(size, Sense::CLICK);
                if let Some(pointer) = hud.pointer {
                    notes::thumb(ui, &name, area, Some(action));
                    if widgets::note(&name, response).clicked() && !pointer.capture.is_captured() {
                        hud.controls.lock().want_form(form);
                    }
                }
                let has_keys = hud.touch.is_none() && (hud.device.is_pad() || hud.pointer.is_some());
                let key = hud.profile.bindings.first(action, hud.device.is_pad()).filter(|_| has_keys);
                FormButton {
                    form,
                    key,
                    is_current: form == drawn.body.form,
                    is_wanted: wanted == Some(form),
                }
                .paint(ui.painter(), area, hud.device);
            }
        });
    });
}

struct FormButton<'a> {
    form: Form,
    key: Option<&'a str>,
    is_current: bool,
    is_wanted: bool,
}

impl FormButton<'_> {
    fn paint(self, painter: &Painter, area: Rect, device: Device) {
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
        write(widgets::capitalised(self.form.name()), if self.key.is_some() { 10.0 } else { 0.0 }, 15.0);
        match self.key {
            Some(key) if device.is_pad() => {
                key_pictures::paint(painter, area.center() - vec2(0.0, 10.0), key, device, 11.0)
            }
            Some(key) => write(spoken(key), -9.0, 12.0),
            None => {}
        }
    }
}
