//! Reads a map on a thread: from a typed path, the system's dialog, or a drop.

use std::path::PathBuf;
use std::thread::{JoinHandle, spawn};

use antics_content::{Encoding, Import};
use bevy_egui::egui::Ui;

use crate::window::drops::{Dropped, MAPS, has_extension};
use crate::window::ui::{field, widgets};

#[derive(Default)]
pub struct Reader {
    typed: String,
    dialog: Option<JoinHandle<Option<PathBuf>>>,
    /// The last that was asked for.
    path: String,
    /// Only the latest waits its turn, so that impatient clicks do not pile up in memory.
    wanted: Option<Option<Encoding>>,
    reading: Option<JoinHandle<Result<Import, String>>>,
}

impl Reader {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if widgets::button(ui, "Your own…") {
                let dialog = rfd::AsyncFileDialog::new().set_title("Choose a map").add_filter("Maps", &MAPS);
                let ask = || bevy::tasks::block_on(dialog.pick_file()).map(|file| file.path().to_owned());
                self.dialog.get_or_insert_with(|| spawn(ask));
            }
            if let Some(path) = field::path_field(ui, &mut self.typed, "Or drop a map, or its path") {
                self.read(path);
            }
        });
    }

    /// A map file leads to the heightmap that came with it.
    pub fn take(&mut self, Dropped { paths, .. }: &Dropped) {
        let with = |extensions| paths.iter().find(|path| has_extension(path, extensions));
        if let Some(path) = with(&["toml"]).or(with(&MAPS)).or(paths.first()) {
            self.read(path.display().to_string());
        }
    }

    fn read(&mut self, path: String) {
        self.path = path;
        self.wanted = Some(None);
    }

    pub fn read_again(&mut self, encoding: Encoding) {
        self.wanted = Some(Some(encoding));
    }

    pub fn is_busy(&self) -> bool {
        self.wanted.is_some() || self.reading.is_some()
    }

    pub fn poll(&mut self) -> Option<Result<Import, String>> {
        if let Some(Ok(Some(path))) = self.dialog.take_if(|thread| thread.is_finished()).map(JoinHandle::join)
        {
            self.read(path.display().to_string());
        }
        let finished = self.reading.take_if(|thread| thread.is_finished()).filter(|_| self.wanted.is_none());
        if self.reading.is_none()
            && let Some(encoding) = self.wanted.take()
        {
            let path = self.path.clone();
            self.reading =
                Some(spawn(move || Import::open(&path, encoding).map_err(|error| error.to_string())));
        }
        Some(finished?.join().unwrap_or_else(|_| Err("The map reader stopped on an error".into())))
    }
}
