//! The choice of a colour and a hat.

use bevy_egui::egui::{Sense, Ui, Vec2};

use crate::window::look::{Colour, Hat};
use crate::window::profile::Profile;
use crate::window::ui::{theme, widgets};

const SWATCH_PX: f32 = 30.0;

/// `seat` is the player's, in a room.
pub fn colours(ui: &mut Ui, profile: &mut Profile, seat: Option<usize>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let side = widgets::target(ui, SWATCH_PX);
        for colour in Colour::ALL {
            let (area, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
            let is_worn = |seat| theme::seat_colour(ui.ctx(), seat) == theme::colour(colour.rgb());
            let is_chosen = seat.map_or(profile.colour == colour, is_worn);
            ui.painter().circle(
                area.center(),
                side / 2.0 - 4.0,
                theme::colour(colour.rgb()),
                (1.0, theme::CREAM),
            );
            if is_chosen {
                ui.painter().circle_stroke(area.center(), side / 2.0 - 1.0, (2.5, theme::HONEY));
            }
            let name = format!("{colour:?}");
            if widgets::note(&format!("Colour: {name}"), response.on_hover_text(name)).clicked() {
                profile.colour = colour;
            }
        }
    });
    let is_denied = |seat| theme::seat_colour(ui.ctx(), seat) != theme::colour(profile.colour.rgb());
    if profile.colour != Colour::Any && seat.is_some_and(is_denied) {
        widgets::warning(ui, &format!("{:?} is taken in this room.", profile.colour));
    }
}

pub fn hats(ui: &mut Ui, profile: &mut Profile) {
    let hats = [Hat::Any].into_iter().chain(Hat::ALL);
    widgets::choice(ui, "Hat", &mut profile.hat, hats.map(|hat| (hat, format!("{hat:?}"))));
}

/// One button that goes through them all, from the one that is worn.
pub fn next_hat(ui: &mut Ui, profile: &mut Profile, seat: usize) {
    if widgets::plain_button(ui, format!("Hat: {:?}", Hat::ALL[worn_hat(profile, seat)]), "Next hat")
        .clicked()
    {
        change_hat(profile, seat);
    }
}

fn worn_hat(profile: &Profile, seat: usize) -> usize {
    Hat::ALL.iter().position(|&hat| hat == profile.hat).unwrap_or(seat)
}

pub fn change_hat(profile: &mut Profile, seat: usize) {
    profile.hat = Hat::ALL[(worn_hat(profile, seat) + 1) % Hat::ALL.len()];
}

/// To the next that nobody who is `taken` wears.
pub fn change_colour(profile: &mut Profile, worn: Colour, taken: &[Colour]) {
    let after = Colour::ALL.into_iter().cycle().skip_while(|&colour| colour != worn).skip(1);
    profile.colour = after.take(Colour::ALL.len()).find(|colour| !taken.contains(colour)).unwrap_or(worn);
}
