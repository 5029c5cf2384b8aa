//! The screens. Each is one file with a plugin, and one line below.

mod avatar;
mod doctor;
mod join;
mod lab;
mod lobby;
mod menu;
#[cfg(not(target_arch = "wasm32"))]
mod nearby;
mod pause;
mod play;
mod replays;
mod results;
mod settings;
mod viewer;
mod waiting;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins(avatar::plugin);
    app.add_plugins(doctor::plugin);
    app.add_plugins(join::plugin);
    app.add_plugins(lab::plugin);
    app.add_plugins(lobby::plugin);
    app.add_plugins(menu::plugin);
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(nearby::plugin);
    app.add_plugins(pause::plugin);
    app.add_plugins(play::plugin);
    app.add_plugins(replays::plugin);
    app.add_plugins(results::plugin);
    app.add_plugins(settings::plugin);
    app.add_plugins(viewer::plugin);
    app.add_plugins(waiting::plugin);
}
