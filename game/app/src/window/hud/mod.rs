//! What is drawn over a match or a replay.

mod announcer;
mod banner;
mod chat;
mod condition;
mod forms;
mod gauges;
mod keys;
mod markers;
mod minimap;
mod name;
mod network;
mod scores;
mod standings;
mod thumbs;
mod watching;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use minimap::side as minimap_side;
pub use network::NetworkPanel;

use super::frame::RenderFrame;
use super::schedule::UiSystems;
use super::screen::{Screen, showing};

pub fn plugin(app: &mut App) {
    let pieces = (
        (markers::show, minimap::show.run_if(is_before_the_podium)).chain().run_if(showing(Screen::is_live)),
        (scores::show, announcer::show, standings::show)
            .chain()
            .run_if(in_state(Screen::Match).or_else(in_state(Screen::Replay))),
        (
            forms::show,
            banner::show,
            condition::show,
            thumbs::show,
            keys::show,
            gauges::show,
            watching::choose_camera,
            name::ask,
        )
            .chain()
            .run_if(in_state(Screen::Match)),
        (chat::show, watching::explain_stand_in, network::show).chain().run_if(showing(Screen::is_in_match)),
    );
    app.init_resource::<NetworkPanel>()
        .init_resource::<name::NamePrompt>()
        .add_systems(OnEnter(Screen::Menu), name::offer)
        .add_systems(OnEnter(Screen::Lobby), name::withdraw)
        .add_systems(EguiPrimaryContextPass, pieces.chain().in_set(UiSystems::Hud));
}

fn is_before_the_podium(frame: Res<RenderFrame>) -> bool {
    frame.podium().is_none()
}
