//! What widgets leave in egui's memory during a pass, for whatever runs at its end.

use bevy::prelude::Resource;
use bevy_egui::egui::{Context, Id, Rect, Response, Ui, WidgetRect};

use crate::window::bindings::InputAction;

/// Each type has a list of its own.
pub fn leave<T: Clone + Send + Sync + 'static>(context: &Context, note: T) {
    context.data_mut(|data| data.get_temp_mut_or_default::<Vec<T>>(Id::NULL).push(note));
}

pub fn read<T: Clone + Send + Sync + 'static>(context: &Context) -> Vec<T> {
    context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

pub fn take<T: Clone + Send + Sync + 'static>(context: &Context) -> Vec<T> {
    context.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(Id::NULL)))
}

/// What a widget is called, for the probe.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub id: Id,
    /// The part that is in view.
    pub area: Rect,
}

pub fn note(name: &str, response: Response) -> Response {
    if response.enabled() {
        leave(&response.ctx, Named { name: name.into(), id: response.id, area: response.interact_rect });
    }
    response
}

/// A control that is read beside egui, which follows one finger only.
#[derive(Clone)]
pub struct Thumb {
    pub name: String,
    pub area: Rect,
    /// None for the stick.
    pub action: Option<InputAction>,
}

pub fn thumb(ui: &Ui, name: &str, area: Rect, action: Option<InputAction>) {
    if ui.is_visible() {
        leave(ui.ctx(), Thumb { name: name.into(), area, action });
    }
}

/// A piece of the HUD, or a card.
#[derive(Clone)]
pub struct Piece {
    pub name: String,
    pub area: Rect,
}

/// All of them, as of the last frame.
#[derive(Resource, Default)]
pub struct Drawn {
    pub named: Vec<Named>,
    pub thumbs: Vec<Thumb>,
    pub pieces: Vec<Piece>,
    /// Whatever can take the focus, named or not.
    pub controls: Vec<WidgetRect>,
    pub focused: Option<Id>,
    /// From egui's units to the window's.
    pub zoom: f32,
}
