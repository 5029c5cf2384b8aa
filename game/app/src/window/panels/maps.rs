//! The host's choice of map. A file is decoded away from the room, which must never fall silent.

use antics_content::{ImageScale, Level, Loaded, shipped_maps};
use antics_rollback::Command;
use bevy::prelude::Resource;
use bevy_egui::egui::Ui;

use crate::window::connect::InRoom;
use crate::window::ui::fonts;
use crate::window::ui::widgets::{self, caption, choice};

#[derive(Resource, Default)]
pub struct MapChooser {
    /// The shipped maps, and then the player's own.
    levels: Vec<Level>,
    complaint: String,
    file: OwnFile,
}

impl MapChooser {
    pub fn show(&mut self, ui: &mut Ui, room: &InRoom) {
        if self.levels.is_empty() {
            let load = |name| Some(Level::load(name, ImageScale::default()).ok()?.level);
            self.levels = shipped_maps().filter_map(load).collect();
        }
        // One from the command line or from an earlier host stays on offer too.
        let mut chosen = room.world.as_ref().map(|venue| self.offer(&venue.field(0).level));
        self.levels.iter().for_each(|level| fonts::cover(ui.ctx(), &level.name));
        let options = self.levels.iter().enumerate().map(|(index, level)| (Some(index), &level.name));
        if let (true, Some(index)) = (choice(ui, "Map", &mut chosen, options), chosen) {
            room.send(Command::SetLevel(self.levels[index].to_bytes()));
            self.complaint.clear();
        }
        match self.file.show(ui) {
            Some(Ok(Loaded { level, warnings })) => {
                // A file that has been edited takes the place of what it was.
                let shipped = shipped_maps().count();
                self.levels.extract_if(shipped.., |own| own.name == level.name).for_each(drop);
                room.send(Command::SetLevel(level.to_bytes()));
                self.complaint = warnings.join(" ");
            }
            Some(Err(error)) => self.complaint = error,
            None => {}
        }
        if self.file.is_loading() {
            caption(ui, "Reading the map…");
        } else if !self.complaint.is_empty() {
            widgets::warning(ui, &self.complaint);
        }
    }

    /// Its place in the list, to which it is added if need be.
    fn offer(&mut self, level: &Level) -> usize {
        self.levels.iter().position(|offered| offered == level).unwrap_or_else(|| {
            self.levels.push(level.clone());
            self.levels.len() - 1
        })
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[derive(Default)]
struct OwnFile {
    path: String,
    loading: Option<std::thread::JoinHandle<Result<Loaded, String>>>,
}

#[cfg(not(target_arch = "wasm32"))]
impl OwnFile {
    fn show(&mut self, ui: &mut Ui) -> Option<Result<Loaded, String>> {
        if let Some(path) = widgets::path_field(ui, &mut self.path, "Or the path of a heightmap or map file")
        {
            let load = move || Level::load(&path, ImageScale::default()).map_err(|error| error.to_string());
            self.loading = Some(std::thread::spawn(load));
        }
        self.loading.take_if(|thread| thread.is_finished())?.join().ok()
    }

    fn is_loading(&self) -> bool {
        self.loading.is_some()
    }
}

#[cfg(target_arch = "wasm32")]
#[derive(Default)]
struct OwnFile;

#[cfg(target_arch = "wasm32")]
impl OwnFile {
    fn show(&mut self, ui: &mut Ui) -> Option<Result<Loaded, String>> {
        if widgets::button(ui, "Your own heightmap…") {
            crate::page::pick_heightmap(".png,.jpg,.jpeg,.r16,.raw");
        }
        crate::page::take_heightmap()
    }

    fn is_loading(&self) -> bool {
        crate::page::is_working(crate::page::HEIGHTMAP)
    }
}
