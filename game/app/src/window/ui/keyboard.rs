//! Typing with a gamepad: keys on the screen, over whichever field asked for them.

use bevy_egui::egui::{Align2, Area, Button, Context, Id, LayerId, Order, RichText, Ui, Vec2, vec2};

use super::navigation::FirstChoice;
use super::notes::{self, note};
use super::{key_pictures, text, theme};
use crate::window::input::Pressed;

const MAX_CHARACTERS: usize = 200;
/// Small, capital and accented. Codes, addresses and links need only the first two.
const LAYERS: [[&str; 4]; 3] = [
    ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:/"],
    ["1234567890", "QWERTYUIOP", "ASDFGHJKL#", "ZXCVBNM,!?"],
    ["@_'()[]=&+", "áàâäãåæçčé", "èêëíîïłñóô", "öõøřšßúùüž"],
];

#[derive(Clone)]
struct Keyboard {
    field: Id,
    question: String,
    text: String,
    layer: usize,
}

#[derive(Clone)]
struct Answer(String);

pub fn open(context: &Context, field: Id, question: &str, text: &str) {
    let keyboard =
        Keyboard { field, question: question.into(), text: text.into(), layer: usize::from(text.is_empty()) };
    context.data_mut(|data| data.insert_temp(Id::NULL, keyboard));
}

pub fn is_open(context: &Context) -> bool {
    context.data(|data| data.get_temp::<Keyboard>(Id::NULL).is_some())
}

pub fn close(context: &Context) {
    context.data_mut(|data| data.remove::<Keyboard>(Id::NULL));
}

pub fn take_answer(context: &Context, field: Id) -> Option<String> {
    let Answer(text) = context.data(|data| data.get_temp(field))?;
    context.data_mut(|data| data.remove::<Answer>(field));
    Some(text)
}

/// Returns the field once it has closed, for the focus to go back to.
pub fn show(context: &Context, pressed: &Pressed) -> Option<Id> {
    let mut keyboard: Keyboard = context.data(|data| data.get_temp(Id::NULL))?;
    let layer = LayerId::new(Order::Tooltip, Id::new("keyboard"));
    context.memory_mut(|memory| memory.set_modal_layer(layer));
    context.layer_painter(layer).rect_filled(context.viewport_rect(), 0, theme::INK.gamma_multiply(0.6));
    let area = Area::new(layer.id).order(layer.order).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -8.0));
    let is_done = area
        .show(context, |ui| theme::card().inner_margin(10).show(ui, |ui| keyboard.show(ui, pressed)).inner)
        .inner;
    if is_done {
        context.data_mut(|data| data.insert_temp(keyboard.field, Answer(keyboard.text.clone())));
    }
    if is_done || pressed.is_going_back() || !pressed.device.is_pad() {
        close(context);
        return Some(keyboard.field);
    }
    context.data_mut(|data| data.insert_temp(Id::NULL, keyboard));
    None
}

impl Keyboard {
    /// Returns whether the player is done.
    fn show(&mut self, ui: &mut Ui, pressed: &Pressed) -> bool {
        let room = ui.ctx().content_rect().size();
        let key = vec2(((room.x - 76.0) / 10.0).min(46.0), ((room.y - 130.0) / 5.0).clamp(20.0, 40.0));
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().button_padding = Vec2::ZERO;
        ui.spacing_mut().interact_size = key;
        ui.set_width(key.x * 10.0 + 36.0);
        ui.label(RichText::new(&self.question).small().color(theme::FADED));
        let typed = text::shown(ui.ctx(), &self.text);
        ui.label(RichText::new(format!("{typed}_")).size(20.0).color(theme::HONEY));
        for (row, letters) in LAYERS[self.layer].into_iter().enumerate() {
            ui.horizontal(|ui| {
                for (column, letter) in letters.chars().enumerate() {
                    let response =
                        note(&format!("Key {letter}"), ui.add_sized(key, Button::new(letter.to_string())));
                    if (row, column) == (2, 4) {
                        notes::leave(ui.ctx(), FirstChoice(response.id));
                    }
                    if response.clicked() {
                        self.add(letter);
                    }
                }
            });
        }
        let is_done = ui.horizontal(|ui| {
            let wide = vec2(key.x * 2.5 + 6.0, key.y);
            let mut is_pressed = |label: &str, shortcut| {
                note(&format!("Key {label}"), ui.add_sized(wide, Button::new(label))).clicked()
                    || pressed.has_fresh(shortcut)
            };
            if is_pressed("a A é", "PadLeftTrigger") {
                self.layer = (self.layer + 1) % LAYERS.len();
            }
            if is_pressed("Space", "PadNorth") {
                self.add(' ');
            }
            if is_pressed("Delete", "PadWest") {
                self.text.pop();
            }
            is_pressed("Done", "PadStart")
        });
        let legend = [
            ("PadLeftTrigger", "a A é"),
            ("PadNorth", "Space"),
            ("PadWest", "Delete"),
            ("PadStart", "Done"),
            ("PadEast", "Cancel"),
        ];
        key_pictures::legend(ui, pressed.device, &legend);
        is_done.inner
    }

    fn add(&mut self, letter: char) {
        // Only a first letter is a capital unasked.
        if self.text.is_empty() && self.layer == 1 {
            self.layer = 0;
        }
        if self.text.chars().count() < MAX_CHARACTERS {
            self.text.push(letter);
        }
    }
}
