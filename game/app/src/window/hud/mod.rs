//! What is drawn over a match or a replay.

mod announcer;
mod chat;
mod condition;
mod encore;
mod forms;
mod gauges;
mod hit;
mod introduction;
mod keys;
mod markers;
mod minimap;
mod name;
mod network;
mod points;
mod projection;
mod prompt;
mod scores;
mod standings;
mod tags;
mod thumbs;
mod watching;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use keys::list as list_keys;
pub use minimap::side as minimap_side;
pub use network::NetworkPanel;

use super::frame::RenderFrame;
use super::input::Focus;
use super::schedule::UiSystems;
use super::screen::{Screen, showing};
use super::ui::Egui;

pub fn plugin(app: &mut App) {
    let is_playing = in_state(Screen::Match).or_else(in_state(Screen::Lobby).and_then(is_uncovered));
    let of_the_match = (
        minimap::show.run_if(is_under_way),
        (scores::show, announcer::show, introduction::show, standings::show, hit::show, points::show).chain(),
    );
    let of_the_player = (forms::show, prompt::show, thumbs::show, markers::show).chain().run_if(is_under_way);
    let in_a_match = (condition::show, keys::show.run_if(keys::are_always_shown), gauges::show).chain();
    let live = (
        of_the_match.chain().run_if(in_state(Screen::Match).or_else(in_state(Screen::Replay))),
        of_the_player.run_if(is_playing),
        (in_a_match.run_if(is_under_way), watching::choose_camera, name::ask)
            .chain()
            .run_if(in_state(Screen::Match)),
    );
    let pieces = (
        live.chain().run_if(|frame: Res<RenderFrame>| frame.encore.is_none()),
        encore::show.run_if(showing(Screen::is_live)),
        (chat::show, network::show).chain().run_if(showing(Screen::is_in_match)),
        watching::explain_stand_in.run_if(in_state(Screen::Match)),
    );
    app.init_resource::<NetworkPanel>()
        .init_resource::<name::NamePrompt>()
        .init_resource::<scores::ScorePlaces>()
        .add_systems(
            EguiPrimaryContextPass,
            tags::show.after(UiSystems::Screen).before(UiSystems::End).run_if(resource_exists::<Egui>),
        )
        .add_systems(OnEnter(Screen::Menu), name::offer)
        .add_systems(OnEnter(Screen::Lobby), name::withdraw)
        .add_systems(EguiPrimaryContextPass, pieces.chain().in_set(UiSystems::Hud));
}

fn is_under_way(frame: Res<RenderFrame>) -> bool {
    frame.is_under_way()
}

fn is_uncovered(focus: Res<Focus>) -> bool {
    !focus.is_in_menu
}
