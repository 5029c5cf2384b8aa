//! What is drawn over a match or a replay.

mod announcer;
mod borders;
mod chat;
mod condition;
mod corner;
mod each;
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
mod toast;
mod watching;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use corner::MenuRequested;
use each::{each, each_with};
pub use keys::list as list_keys;
pub use network::NetworkPanel;

use super::frame::RenderFrame;
use super::input::Focus;
use super::schedule::UiSystems;
use super::screen::{Screen, showing};
use super::ui::Egui;

pub fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Match).or_else(in_state(Screen::Lobby).and_then(is_uncovered));
    let is_following = || in_state(Screen::Match).or_else(in_state(Screen::Replay));
    let in_a_match = || in_state(Screen::Match);
    // In the order of their claim to a place: controls first, and last what comes and goes.
    let controls = (
        each(forms::show).run_if(is_playing()),
        each(thumbs::show).run_if(is_playing().or_else(in_state(Screen::Replay))),
        watching::choose_camera.run_if(in_a_match()),
    );
    let steady = (
        (each_with(minimap::show), each(scores::show)).chain().run_if(is_following()),
        (name::ask.run_if(not(standings::are_shown)), watching::explain_bots).chain().run_if(in_a_match()),
        (each(introduction::show), standings::show).run_if(is_following()),
        (each(gauges::show), each(condition::show), each(keys::show)).chain().run_if(in_a_match()),
    );
    let passing = (
        (each(prompt::show), each(markers::show), each(borders::name)).chain().run_if(is_playing()),
        (each_with(hit::show), each_with(points::show)).run_if(is_following()),
    );
    let pieces = (
        borders::show,
        corner::show.run_if(in_a_match()),
        (controls.chain(), steady.chain(), passing.chain()).chain().run_if(is_live),
        encore::show.run_if(showing(Screen::is_live)),
        chat::show.run_if(in_a_match()),
        each_with(announcer::show).run_if(is_following()).run_if(is_live),
        network::show.run_if(showing(Screen::is_in_match)),
    );
    let last = (tags::show, toast::show).after(UiSystems::Screen).before(UiSystems::End);
    app.init_resource::<NetworkPanel>()
        .init_resource::<name::NamePrompt>()
        .add_message::<MenuRequested>()
        .add_systems(EguiPrimaryContextPass, last.run_if(resource_exists::<Egui>))
        .add_systems(OnEnter(Screen::Menu), name::offer)
        .add_systems(OnEnter(Screen::Lobby), name::withdraw)
        .add_systems(EguiPrimaryContextPass, pieces.chain().in_set(UiSystems::Hud));
}

fn is_live(frame: Res<RenderFrame>) -> bool {
    frame.encore.is_none()
}

fn is_uncovered(focus: Res<Focus>) -> bool {
    !focus.is_in_menu
}
