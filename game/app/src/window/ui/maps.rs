//! The host's choice of map. A file is decoded away from the room, which must never fall silent.

use antics_content::{ImageScale, Level, Loaded, shipped_maps};
use antics_session::Client;
use bevy_egui::egui::Ui;

use super::fonts;
use super::widgets::{self, button, caption, choice};

#[derive(Default)]
pub struct MapChooser {
    /// The shipped maps, and then the player's own.
    levels: Vec<Level>,
    complaint: String,
    file: OwnFile,
}

pub fn show(ui: &mut Ui, state: &mut MapChooser, client: &mut Client) {
    if state.levels.is_empty() {
        let load = |name| Some(Level::load(name, ImageScale::default()).ok()?.level);
        state.levels = shipped_maps().filter_map(load).collect();
    }
    // One from the command line or from an earlier host stays on offer too.
    let mut chosen = client.level().map(|(level, _)| state.offer(level));
    state.levels.iter().for_each(|level| fonts::cover(ui.ctx(), &level.name));
    let options = state.levels.iter().enumerate().map(|(index, level)| (Some(index), &level.name));
    if let (true, Some(index)) = (choice(ui, "Map", &mut chosen, options), chosen) {
        client.room_mut().set_level(state.levels[index].to_bytes());
        state.complaint.clear();
    }
    match state.file.show(ui) {
        Some(Ok(Loaded { level, warnings })) => {
            // A file that has been edited takes the place of what it was.
            let shipped = shipped_maps().count();
            state.levels.extract_if(shipped.., |own| own.name == level.name).for_each(drop);
            client.room_mut().set_level(level.to_bytes());
            state.complaint = warnings.join(" ");
        }
        Some(Err(error)) => state.complaint = error,
        None => {}
    }
    if state.file.is_loading() {
        caption(ui, "Reading the map…");
    } else if !state.complaint.is_empty() {
        widgets::warning(ui, &state.complaint);
    }
}

impl MapChooser {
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
        let is_asked = ui.horizontal(|ui| {
            let hint = "Or the path of a heightmap or map file";
            widgets::field(ui, &mut self.path, hint, ui.available_width() - 76.0).is_entered
                | button(ui, "Load")
        });
        let path = self.path.trim().trim_matches(['"', '\'']).to_owned();
        if is_asked.inner && !path.is_empty() {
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
        if button(ui, "Your own heightmap…") {
            crate::browser::pick_heightmap(".png,.jpg,.jpeg,.r16,.raw");
        }
        crate::browser::take_heightmap()
    }

    fn is_loading(&self) -> bool {
        crate::browser::is_decoding()
    }
}
