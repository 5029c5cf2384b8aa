//! Reads a map in one of the page's workers.

use antics_content::{Encoding, Import};
use bevy_egui::egui::Ui;

use crate::page::{self, Gesture, HEIGHTMAP};
use crate::window::device::Device;
use crate::window::drops::{Dropped, MAPS};
use crate::window::ui::{gestures, theme, widgets};

#[derive(Default)]
pub struct Reader;

impl Reader {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            gestures::button(ui, "Your own heightmap…", Gesture::PickHeightmap { extensions: &MAPS });
            if theme::device(ui.ctx()) != Device::Touch {
                widgets::caption(ui, "or drop one here");
            }
        });
    }

    /// The page has begun on it.
    pub fn take(&mut self, _: &Dropped) {}

    pub fn read_again(&mut self, encoding: Encoding) {
        page::read_map_again(encoding.name());
    }

    pub fn is_busy(&self) -> bool {
        page::is_working(HEIGHTMAP)
    }

    pub fn poll(&mut self) -> Option<Result<Import, String>> {
        let finished = page::take_work(HEIGHTMAP)?;
        let Some(bytes) = finished.result() else { return Some(Err(finished.message())) };
        Some(Import::from_bytes(&bytes).map_err(|error| error.to_string()))
    }
}
