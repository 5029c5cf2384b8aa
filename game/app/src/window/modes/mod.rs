//! What each mode shows and says. Each is one file that fills in a [`Board`].

mod ball;
mod board;
mod classic;
mod hill;
mod race;

use antics_sim::party::{Mode, Objective, Phase};
use bevy::prelude::*;
pub use board::{Board, Landmark, LandmarkKind, Row, Scene, Signpost, TEAMS};
pub use classic::rows as classic_rows;
pub use race::stopwatch;

use super::frame::RenderFrame;
use super::player::Viewpoint;
use super::schedule::FrameSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<Board>().add_systems(Update, fill_in.in_set(FrameSystems::Camera));
}

/// A mode's name, and its goal in one line.
pub fn introduction(mode: Mode) -> (&'static str, &'static str) {
    match mode {
        Mode::Hill => hill::INTRODUCTION,
        Mode::Race => race::INTRODUCTION,
        Mode::Ball => ball::INTRODUCTION,
        _ => ("Free roam", "No score and no clock: try every form, and kick the pea about."),
    }
}

/// The board of a round under rules 2.
pub fn board(scene: Scene) -> Board {
    let mut board = match &scene.state.objective {
        Objective::Hill(hill) => hill::board(scene, hill),
        Objective::Race(race) => race::board(scene, race),
        Objective::Ball(game) => ball::board(scene, game),
        _ => Board::default(),
    };
    let round = scene.state.round;
    board.ticks_left = scene.state.ticks_left(scene.arena).filter(|_| round.is_live());
    if round.phase == Phase::SuddenDeath {
        board.caption = "Sudden death!".into();
        board.short_caption = "Tie!".into();
    }
    if !round.is_open() {
        board.prompt = None;
    }
    // The round's introduction stands where they would.
    if !round.is_live() {
        board.signposts.clear();
    }
    if round.phase == Phase::Podium {
        board.landmarks.clear();
    }
    board
}

fn fill_in(mut shown: ResMut<Board>, frame: Res<RenderFrame>, viewpoint: Single<&Viewpoint>) {
    let seat = viewpoint.followed;
    *shown = match frame.party() {
        Some((arena, state)) => board(Scene { arena, state, seat }),
        None => classic::board(&frame.world, frame.state(), seat),
    };
}
