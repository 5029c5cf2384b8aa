//! Parts that more than one screen shows.

pub mod camera;
pub mod chat;
pub mod invite;
pub mod looks;
pub mod maps;
pub mod ongoing;
pub mod portrait;
#[cfg(not(target_arch = "wasm32"))]
mod publicity;
pub mod ready;
pub mod roster;
pub mod rules;
pub mod scheme;
pub mod sofa;
pub mod switches;
pub mod table;

use bevy::prelude::*;

use super::schedule::FrameSystems;
use super::screen::Screen;

pub fn plugin(app: &mut App) {
    app.init_resource::<chat::ChatBox>()
        .init_resource::<invite::InviteBox>()
        .init_resource::<maps::MapChooser>()
        .init_resource::<roster::Roster>()
        .init_resource::<sofa::Chosen>()
        .add_systems(
            Update,
            (sofa::choose_by_pressing, chat::follow_the_speaker, maps::read_what_is_dropped)
                .in_set(FrameSystems::Observe),
        )
        // Each room has addresses of its own.
        .add_systems(OnEnter(Screen::Menu), |mut invite: ResMut<invite::InviteBox>| *invite = default());
}
