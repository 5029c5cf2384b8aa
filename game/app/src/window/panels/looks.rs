//! The choice of a colour and a hat.

use bevy_egui::egui::{Sense, Ui, Vec2};

use crate::window::look::{Colour, Hat};
use crate::window::settings::Settings;
use crate::window::ui::{theme, widgets};

const SWATCH_PX: f32 = 30.0;

/// `seat` is the player's, in a room.
pub fn colours(ui: &mut Ui, settings: &mut Settings, seat: Option<usize>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for colour in Colour::ALL {
            let (area, response) = ui.allocate_exact_size(Vec2::splat(SWATCH_PX), Sense::click());
            let is_worn = |seat| theme::seat_colour(ui.ctx(), seat) == theme::colour(colour.rgb());
            let is_chosen = seat.map_or(settings.colour == colour, is_worn);
            ui.painter().circle(
                area.center(),
                SWATCH_PX / 2.0 - 4.0,
                theme::colour(colour.rgb()),
                (1.0, theme::CREAM),
            );
            if is_chosen || response.has_focus() {
                ui.painter().circle_stroke(area.center(), SWATCH_PX / 2.0 - 1.0, (2.5, theme::HONEY));
            }
            let name = format!("{colour:?}");
            if widgets::note(&format!("Colour: {name}"), response.on_hover_text(name)).clicked() {
                settings.colour = colour;
            }
        }
    });
    let is_denied = |seat| theme::seat_colour(ui.ctx(), seat) != theme::colour(settings.colour.rgb());
    if settings.colour != Colour::Any && seat.is_some_and(is_denied) {
        widgets::warning(ui, &format!("{:?} is taken in this room.", settings.colour));
    }
}

pub fn hats(ui: &mut Ui, settings: &mut Settings) {
    let hats = [Hat::Any].into_iter().chain(Hat::ALL);
    widgets::choice(ui, "Hat", &mut settings.hat, hats.map(|hat| (hat, format!("{hat:?}"))));
}

/// One button that goes through them all, from the one that is worn.
pub fn next_hat(ui: &mut Ui, settings: &mut Settings, seat: usize) {
    let worn = Hat::ALL.iter().position(|&hat| hat == settings.hat).unwrap_or(seat);
    if widgets::note("Next hat", ui.button(format!("Hat: {:?}", Hat::ALL[worn]))).clicked() {
        settings.hat = Hat::ALL[(worn + 1) % Hat::ALL.len()];
    }
}
