//! A map from a file: its preview and verdicts, and the controls for its size, height and look.

use std::sync::Arc;

use antics_content::{Encoding, ImageScale, Import, Level, Theme};
use antics_session::Venue;
use antics_sim::{Fx, Terrain};
use bevy_egui::egui::{self, ColorImage, RichText, TextureHandle, Ui};

use crate::scenery;
use crate::verdicts::{Verdict, Verdicts};
use crate::window::modes;
use crate::window::ui::theme;
use crate::window::ui::widgets::{self, caption, inline_choice};

const PREVIEW_PX: f32 = 150.0;
const SIZES_M: std::ops::RangeInclusive<u32> = 50..=1000;
const HEIGHTS_M: std::ops::RangeInclusive<u32> = 0..=160;
const LOOKS: [(Theme, &str); 3] =
    [(Theme::Meadow, "Green"), (Theme::Desert, "Desert"), (Theme::Autumn, "Autumn")];
const ENCODING_LABEL: &str = "Read as";
/// Every change goes to all the players, so it waits until the controls have rested this long.
const REST_S: f64 = 0.3;

#[derive(Clone, Copy, PartialEq)]
struct Choices {
    scale: ImageScale,
    is_true_scale: bool,
    theme: Theme,
}

pub struct OwnMap {
    import: Import,
    choices: Choices,
    /// When they last changed, until a level has been made of them.
    changed_at: Option<f64>,
    /// The last that was made, and why none could be made since.
    level: Option<Level>,
    complaint: Option<String>,
    /// Of the room's level.
    preview: Option<(Arc<Level>, TextureHandle, Verdicts)>,
}

impl OwnMap {
    /// The same file, read again, keeps what was chosen for it.
    pub fn new(import: Import, before: Option<Self>) -> Self {
        let (own_scale, theme) = (import.own_scale(), import.theme);
        let complaint = own_scale.as_ref().err().map(ToString::to_string);
        let own_scale = own_scale.ok().flatten();
        let choices = match before.filter(|_| own_scale.is_none()) {
            Some(before) => Choices { is_true_scale: false, ..before.choices },
            None => Choices { scale: own_scale.unwrap_or_default(), is_true_scale: false, theme },
        };
        Self { import, choices, changed_at: Some(f64::MIN), level: None, complaint, preview: None }
    }

    pub fn name(&self) -> &str {
        self.import.name()
    }

    pub fn is_in(&self, venue: &Venue) -> bool {
        self.level.as_ref().is_some_and(|level| level.name == venue.field(0).level.name)
    }

    /// A level to play, once the choices have settled.
    pub fn take_change(&mut self, ui: &Ui) -> Option<&Level> {
        let (now, is_dragging) = ui.input(|input| (input.time, input.pointer.any_down()));
        self.changed_at.take_if(|at| now - *at > REST_S && !is_dragging)?;
        self.import.theme = self.choices.theme;
        match self.import.level(self.choices.scale) {
            Ok(level) => Some(self.level.insert(level)),
            Err(error) => {
                self.complaint = Some(format!("{}.", widgets::capitalised(&error.to_string())));
                None
            }
        }
    }

    /// Nothing shows while the room has another map. Returns whether anything did.
    pub fn show(&mut self, ui: &mut Ui, venue: &Venue) -> bool {
        let is_chosen = self.is_in(venue);
        if !is_chosen && self.complaint.is_none() {
            return false;
        }
        let (before, is_new) = (self.choices, self.preview.is_none());
        let shown = ui.scope(|ui| {
            ui.scope(|ui| is_chosen.then(|| self.show_preview(ui, venue)));
            self.choose(ui);
        });
        if is_new && is_chosen {
            shown.response.scroll_to_me(None);
        }
        if self.choices != before {
            self.changed_at = Some(ui.input(|input| input.time));
            self.complaint = None;
        }
        self.complaint.iter().for_each(|complaint| widgets::warning(ui, complaint));
        true
    }

    /// Returns one that it is to be read again in.
    pub fn choose_encoding(&self, ui: &mut Ui) -> Option<Encoding> {
        let &read_in = self.import.encodings().first()?;
        let mut encodings = self.import.encodings().to_vec();
        encodings.sort_by_key(|encoding| encoding.name());
        let mut wanted = read_in;
        inline_choice(
            ui,
            ENCODING_LABEL,
            &mut wanted,
            encodings.into_iter().map(|encoding| (encoding, encoding.name())),
        );
        (wanted != read_in).then_some(wanted)
    }

    fn choose(&mut self, ui: &mut Ui) {
        let Choices { scale, is_true_scale, theme } = &mut self.choices;
        ui.spacing_mut().slider_width = (ui.available_width() - 125.0).max(100.0);
        metres(ui, &mut scale.size, SIZES_M, "Size");
        if metres(ui, &mut scale.height, HEIGHTS_M, "Height") {
            *is_true_scale = false;
        }
        if let Ok(height) = self.import.true_height(scale.size) {
            widgets::toggle(ui, is_true_scale, "True scale");
            if *is_true_scale {
                scale.height = height.min(Terrain::MAX_RISE_M.into());
            }
        }
        inline_choice(ui, "Look", theme, LOOKS);
    }

    fn show_preview(&mut self, ui: &mut Ui, venue: &Venue) {
        let (level, arena) = (&venue.field(0).level, venue.arenas().get(0));
        self.preview.take_if(|(shown, ..)| !Arc::ptr_eq(shown, level));
        let (_, picture, verdicts) = self.preview.get_or_insert_with(|| {
            let (width, height, pixels) = scenery::plan(level, arena, PREVIEW_PX as usize * 2);
            let image = ColorImage::from_rgb([width, height], &pixels);
            (level.clone(), ui.ctx().load_texture("own map", image, Default::default()), Verdicts::of(arena))
        });
        ui.horizontal_top(|ui| {
            let size = picture.size_vec2() * PREVIEW_PX / picture.size_vec2().max_elem();
            widgets::note("Preview", ui.add(egui::Image::new((picture.id(), size)).corner_radius(6)));
            ui.vertical(|ui| {
                let size = level.map.terrain().size();
                caption(ui, &format!("{:.0} by {:.0} m", size.x, size.z));
                if let Some(real) = self.import.real_size() {
                    caption(
                        ui,
                        &format!("Really {:.1} by {:.1} km", real.width / 1000.0, real.depth / 1000.0),
                    );
                }
                for (mode, verdict) in verdicts.each() {
                    let (word, colour) = match verdict {
                        Verdict::Good => ("good", theme::LEAF),
                        Verdict::Poor(_) => ("poor", theme::HONEY),
                        Verdict::Unplayable(_) => ("no room", theme::BERRY),
                    };
                    let line = format!("{}: {word}", modes::introduction(mode).0);
                    let label = ui.label(RichText::new(&line).small().color(colour));
                    widgets::note(&line, label.on_hover_text(verdict.to_string()));
                }
                if verdicts.each().any(|(_, verdict)| verdict != Verdict::Good) {
                    caption(ui, "Try it larger, or lower.");
                }
            });
        });
    }
}

/// The readers name the command line's flag, for which the lobby has a control.
pub fn warnings_of(import: &Import) -> String {
    import.warnings().join(" ").replace("--map-encoding", ENCODING_LABEL)
}

/// A map file's length may be out of range or no whole number, and stays as it is until this is moved. Returns whether it was.
fn metres(ui: &mut Ui, length: &mut Fx, range: std::ops::RangeInclusive<u32>, label: &str) -> bool {
    let before: u32 = length.saturating_round().saturating_to_num();
    let mut metres = before;
    ui.horizontal(|ui| {
        widgets::note(label, widgets::rail(ui, &mut metres, range));
        ui.label(format!("{label}: {:.0} m", *length));
    });
    if metres != before {
        *length = Fx::from_num(metres);
    }
    metres != before
}
