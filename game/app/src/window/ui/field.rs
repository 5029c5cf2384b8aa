//! One line of text, entered with whatever is in hand.
//!
//! A gamepad gets keys on the screen. In a browser, the page lends a real text box, which brings a phone's keyboard
//! and any input method: in a dialog for a finger, and over the field for the keys.

use bevy_egui::egui::{
    self, Align2, FontId, Id, Key, Modifiers, Response, Sense, TextBuffer, TextEdit, Ui, vec2,
};

use super::navigation::{FirstChoice, LeavesField};
use super::notes::{self, note};
use super::{keyboard, text, theme};
use crate::window::device::Device;

const MAX_CHARACTERS: usize = 500;
const MARGIN: f32 = 9.0;

pub struct Typed {
    pub is_changed: bool,
    pub is_entered: bool,
    pub response: Response,
}

impl Typed {
    /// The focus starts here.
    pub fn comes_first(&self) {
        notes::leave(&self.response.ctx, FirstChoice(self.response.id));
    }
}

/// `hint` shows while it is empty. `width` is of the whole.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Typed {
    field_for(ui, text, hint, "OK", width)
}

/// Likewise. On a phone, `verb` is on the button that enters it.
#[cfg_attr(not(target_arch = "wasm32"), expect(unused_variables))]
pub fn field_for(ui: &mut Ui, text: &mut String, hint: &str, verb: &str, width: f32) -> Typed {
    let (id, device) = (ui.make_persistent_id(hint), theme::device(ui.ctx()));
    let answer = keyboard::take_answer(ui.ctx(), id.with("closed"));
    #[cfg(target_arch = "wasm32")]
    let answer = answer.or_else(|| crate::page::take_answer(hint));
    let is_answered = answer.map(|answer| *text = answer).is_some();

    let is_asked_elsewhere = device.is_pad() || device == Device::Touch && cfg!(target_arch = "wasm32");
    let mut typed = match is_asked_elsewhere {
        true => Typed { is_changed: false, is_entered: false, response: closed(ui, id, text, hint, width) },
        false => editable(ui, id, text, hint, width),
    };
    if device.is_pad() && typed.response.clicked() {
        keyboard::open(ui.ctx(), typed.response.id, hint, text);
    }
    #[cfg(target_arch = "wasm32")]
    super::gestures::offer(&typed.response, crate::page::Gesture::ask(hint, text, verb));
    typed.response = note(hint, typed.response);
    Typed {
        is_changed: typed.is_changed || is_answered,
        is_entered: typed.is_entered || is_answered,
        ..typed
    }
}

/// It looks like a field, and is pressed like a button.
fn closed(ui: &mut Ui, id: Id, text: &str, hint: &str, width: f32) -> Response {
    let (_, area) = ui.allocate_space(vec2(width, ui.spacing().interact_size.y.max(31.0)));
    let (words, colour) = if text.is_empty() { (hint, theme::FADED) } else { (text, theme::CREAM) };
    ui.painter().rect_filled(area, 9, theme::INK);
    ui.painter().with_clip_rect(area.shrink(4.0)).text(
        area.left_center() + vec2(MARGIN, 0.0),
        Align2::LEFT_CENTER,
        text::shown(ui.ctx(), words),
        FontId::proportional(15.0),
        colour,
    );
    // Not the editor's id, or egui would take this for typing.
    ui.interact(area, id.with("closed"), Sense::click())
}

fn editable(ui: &mut Ui, id: Id, text: &mut String, hint: &str, width: f32) -> Typed {
    #[cfg(target_arch = "wasm32")]
    let edited = crate::page::take_edit(hint).map(|edited| *text = edited);
    #[cfg(not(target_arch = "wasm32"))]
    let edited = None::<()>;
    if is_leaving_sideways(ui, id, text) {
        notes::leave(ui.ctx(), LeavesField);
    }
    // Text on honey must be dark, but a selection here is behind light text.
    let selection = std::mem::replace(
        &mut ui.visuals_mut().selection,
        egui::style::Selection { bg_fill: theme::CLAY, stroke: (1.5, theme::HONEY).into() },
    );
    let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, _| {
        ui.painter().layout_no_wrap(
            text::shown(ui.ctx(), text.as_str()),
            FontId::proportional(15.0),
            theme::CREAM,
        )
    };
    let edit = TextEdit::singleline(text)
        .id(id)
        .hint_text(hint)
        .char_limit(MAX_CHARACTERS)
        .layouter(&mut lay_out)
        .margin(vec2(MARGIN, 7.0))
        .min_size(ui.spacing().interact_size)
        .desired_width(width);
    let response = ui.add(edit);
    ui.visuals_mut().selection = selection;
    #[cfg(target_arch = "wasm32")]
    if ui.memory(|memory| memory.has_focus(id)) && response.interact_rect.is_positive() {
        let area = super::pane::to_window(ui.ctx(), response.interact_rect);
        let editor = crate::page::Editor {
            name: hint.into(),
            text: text.clone(),
            area: [area.min.x, area.min.y, area.max.x, area.max.y],
            text_size: 15.0 * ui.ctx().zoom_factor(),
        };
        notes::leave(ui.ctx(), editor);
    }
    // Taken, so that it does not press the screen's main button as well.
    let is_entered =
        response.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    Typed { is_changed: response.changed() || edited.is_some(), is_entered, response }
}

fn is_leaving_sideways(ui: &Ui, id: Id, text: &str) -> bool {
    let caret = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range()?.single());
    // The page's text box keeps the arrows that move its own caret.
    let is_at =
        |place: usize| cfg!(target_arch = "wasm32") || caret.is_some_and(|caret| caret.index.0 == place);
    let leaves = |event: &egui::Event| match event {
        egui::Event::Key { key: Key::ArrowLeft, pressed: true, repeat: false, .. } => is_at(0),
        egui::Event::Key { key: Key::ArrowRight, pressed: true, repeat: false, .. } => {
            is_at(text.chars().count())
        }
        _ => false,
    };
    ui.memory(|memory| memory.has_focus(id))
        && ui.input(|input| input.modifiers.is_none() && input.events.iter().any(leaves))
}

/// Returns whether it was entered.
pub fn name_field(ui: &mut Ui, name: &mut String, width: f32) -> bool {
    field(ui, name, "Your name", width).is_entered
}

/// A field and a Load button. Returns the path once it is asked for.
#[cfg(not(target_arch = "wasm32"))]
pub fn path_field(ui: &mut Ui, text: &mut String, hint: &str) -> Option<String> {
    let is_asked = ui.horizontal(|ui| {
        field(ui, text, hint, ui.available_width() - 76.0).is_entered | super::widgets::button(ui, "Load")
    });
    let path = is_asked.inner.then(|| super::typed_path::resolve(text));
    path.filter(|path| !path.is_empty())
}
