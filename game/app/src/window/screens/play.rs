//! The match. The HUD draws nearly all of it, and this is the way to its menu.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, vec2};

use super::pause::PausePage;
use crate::window::frame::RenderFrame;
use crate::window::hud;
use crate::window::input::{Focus, Keys, Pointer, TouchPad};
use crate::window::schedule::FrameSystems;
use crate::window::screen::{AddScreen, Pages, Screen, showing};
use crate::window::ui::{Egui, widgets};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::Match, menu_button)
        .add_systems(Update, pause_on_escape.after(FrameSystems::Input).run_if(showing(Screen::is_in_match)));
}

fn menu_button(
    context: Res<Egui>,
    touch: Single<&TouchPad>,
    frame: Res<RenderFrame>,
    mut pages: ResMut<Pages>,
) {
    if !touch.is_in_use && !widgets::is_compact(&context) {
        return;
    }
    let below_the_minimap = widgets::margin(&context) + vec2(0.0, hud::minimap_side(&context) + 8.0);
    // Otherwise a card has the middle of the screen, and there are no controls at its foot.
    let (align, inset) = match frame.is_under_way() {
        true => (Align2::RIGHT_TOP, below_the_minimap),
        false => (Align2::RIGHT_BOTTOM, widgets::margin(&context)),
    };
    widgets::pinned(&context, "menu button", align, inset, true, |ui| {
        if widgets::button(ui, "Menu") {
            pages.open::<PausePage>();
        }
    });
}

fn pause_on_escape(keys: Keys, pointer: Single<&Pointer>, focus: Res<Focus>, mut pages: ResMut<Pages>) {
    // While text is being typed, Esc only closes its field.
    if (keys.is_going_back() || pointer.was_taken_away) && !focus.is_in_menu {
        pages.open::<PausePage>();
    }
}
