//! The match. The HUD draws all of it, and this is the way to its menu.

use bevy::prelude::*;

use super::pause::PausePage;
use crate::window::hud::MenuRequested;
use crate::window::input::{Focus, Keys, Pointer};
use crate::window::schedule::FrameSystems;
use crate::window::screen::{Pages, Screen, showing};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_the_menu.after(FrameSystems::Input).run_if(showing(Screen::is_in_match)));
}

fn open_the_menu(
    (keys, pointer, focus): (Res<Keys>, Res<Pointer>, Res<Focus>),
    mut requests: MessageReader<MenuRequested>,
    mut pages: ResMut<Pages>,
) {
    // While text is being typed, Esc only closes its field.
    let is_pressed = (keys.wants_menu() || pointer.was_taken_away) && !focus.is_typing;
    if is_pressed || requests.read().count() > 0 {
        pages.open::<PausePage>();
    }
}
