//! The host's choice of map. A file is decoded away from the room, which must never fall silent.

mod own;
#[cfg_attr(target_arch = "wasm32", path = "reader/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "reader/native.rs")]
mod reader;

use antics_content::{ImageScale, Level, all_maps};
use antics_rollback::{Command, Snapshot};
use antics_session::Party;
use bevy::prelude::*;
use bevy_egui::egui::{self, ColorImage, Sense, StrokeKind, TextureHandle, Ui, Vec2};

use self::own::OwnMap;
use self::reader::Reader;
use crate::scenery;
use crate::window::connect::InRoom;
use crate::window::drops::Dropped;
use crate::window::screen::{FileKind, Screen};
use crate::window::toast::Toast;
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
    reader: Reader,
    /// The file that was read last.
    own: Option<OwnMap>,
    /// Those before it, which can still be picked and adjusted.
    earlier: Vec<OwnMap>,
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
        self.reader.show(ui);
        match self.reader.poll() {
            Some(Ok(import)) => {
                self.complaint = own::warnings_of(&import);
                self.earlier.extend(self.own.take());
                let before = self.earlier.extract_if(.., |own| own.name() == import.name()).last();
                self.own = Some(OwnMap::new(import, before));
            }
            Some(Err(error)) => self.complaint = error,
            None => {}
        }
        if self.reader.is_busy() {
            caption(ui, "Reading the map…");
        } else if !self.complaint.is_empty() {
            widgets::warning(ui, &self.complaint);
        }
        self.adjust_own(ui, room);
    }

    fn adjust_own(&mut self, ui: &mut Ui, room: &InRoom) {
        let (Some(last), Some(venue)) = (&mut self.own, &room.world) else { return };
        for own in self.earlier.iter_mut().filter(|own| own.is_in(venue)) {
            own.show(ui, venue);
        }
        // The reader has only the last file at hand.
        if last.show(ui, venue)
            && let Some(encoding) = last.choose_encoding(ui)
        {
            self.reader.read_again(encoding);
        }
        for level in self.earlier.iter_mut().chain([last]).filter_map(|own| own.take_change(ui)) {
            room.send(Command::SetLevel(level.to_bytes()));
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
            // One that has been edited or resized takes the place of what it was.
            let shipped = all_maps().count();
            self.levels.extract_if(shipped.., |own| own.name == level.name).for_each(drop);
            self.thumbnails.truncate(shipped);
            self.levels.push(level.clone());
            self.levels.len() - 1
        })
    }
}

pub fn read_what_is_dropped(
    mut drops: MessageReader<Dropped>,
    mut chooser: ResMut<MapChooser>,
    mut toast: ResMut<Toast>,
    screen: Res<State<Screen>>,
    snapshot: Option<Res<Snapshot<Party>>>,
) {
    for dropped in drops.read().filter(|dropped| dropped.kind == FileKind::Map) {
        chooser.reader.take(dropped);
        if *screen != Screen::Lobby || !snapshot.as_ref().is_some_and(|snapshot| snapshot.is_host()) {
            toast.say("The host chooses the map, in the lobby. This one will be there when you host.");
        }
    }
}
