//! The host's choice of map. A file is decoded away from the room, which must never fall silent.

use antics_content::{ImageScale, Level, Loaded, all_maps};
use antics_rollback::Command;
use bevy::prelude::Resource;
use bevy_egui::egui::{self, ColorImage, Sense, StrokeKind, TextureHandle, Ui, Vec2};

use crate::scenery;
use crate::window::connect::InRoom;
use crate::window::ui::widgets::{self, caption};
use crate::window::ui::{text, theme};

const THUMBNAIL_PX: f32 = 56.0;

#[derive(Resource, Default)]
pub struct MapChooser {
    /// The shipped maps, and then the player's own.
    levels: Vec<Level>,
    /// Of the first so many levels.
    thumbnails: Vec<TextureHandle>,
    complaint: String,
    file: OwnFile,
}

impl MapChooser {
    pub fn show(&mut self, ui: &mut Ui, room: &InRoom) {
        if self.levels.is_empty() {
            let load = |name| Some(Level::load(name, ImageScale::default()).ok()?.level);
            self.levels = all_maps().filter_map(load).collect();
        }
        // One from the command line or from an earlier host stays on offer too.
        let chosen = room.world.as_ref().map(|venue| self.offer(&venue.field(0).level));
        caption(ui, &format!("Map: {}", chosen.map_or("", |index| &self.levels[index].name)));
        if let Some(index) = ui.horizontal_wrapped(|ui| self.pick(ui, chosen)).inner {
            room.send(Command::SetLevel(self.levels[index].to_bytes()));
            self.complaint.clear();
        }
        match self.file.show(ui) {
            Some(Ok(Loaded { level, warnings })) => {
                // A file that has been edited takes the place of what it was.
                let shipped = all_maps().count();
                self.levels.extract_if(shipped.., |own| own.name == level.name).for_each(drop);
                self.thumbnails.truncate(shipped);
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

    /// Returns the place of one that has just been picked.
    fn pick(&mut self, ui: &mut Ui, chosen: Option<usize>) -> Option<usize> {
        // One a frame, since each takes a moment.
        if let Some(level) = self.levels.get(self.thumbnails.len()) {
            let (width, height, pixels) = scenery::overhead(level, THUMBNAIL_PX as usize * 2);
            let image = ColorImage::from_rgb([width, height], &pixels);
            self.thumbnails.push(ui.ctx().load_texture("map", image, Default::default()));
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        let mut picked = None;
        for (index, (level, thumbnail)) in self.levels.iter().zip(&self.thumbnails).enumerate() {
            let (area, response) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL_PX), Sense::click());
            egui::Image::new((thumbnail.id(), area.size())).corner_radius(8).paint_at(ui, area.shrink(4.0));
            if chosen == Some(index) || response.hovered() {
                let colour = if chosen == Some(index) { theme::HONEY } else { theme::CREAM };
                ui.painter().rect_stroke(area, 11, (3.0, colour), StrokeKind::Inside);
            }
            if widgets::note(
                &format!("Map: {}", level.name),
                response.on_hover_text(text::shown(ui.ctx(), &level.name)),
            )
            .clicked()
            {
                picked = Some(index);
            }
        }
        picked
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
        if let Some(path) =
            crate::window::ui::field::path_field(ui, &mut self.path, "Or the path of a heightmap or map file")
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
        crate::window::ui::gestures::button(ui, "Your own heightmap…", crate::page::Gesture::PickHeightmap);
        crate::page::take_heightmap()
    }

    fn is_loading(&self) -> bool {
        crate::page::is_working(crate::page::HEIGHTMAP)
    }
}
