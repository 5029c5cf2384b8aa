//! What each mode shows and says. Each is one file that fills in a [`Board`].

mod ball;
mod board;
mod classic;
mod hill;
mod race;
mod roam;

use antics_sim::party::{Mode, Objective, Phase, State};
use bevy::prelude::*;
pub use board::{Board, Landmark, LandmarkKind, Row, Scene, Signpost, TEAMS};
pub use classic::rows as classic_rows;
pub use race::stopwatch;

use super::frame::RenderFrame;
use super::player::{LocalPlayer, Viewpoint};
use super::schedule::FrameSystems;

pub fn plugin(app: &mut App) {
    app.register_required_components::<LocalPlayer, Board>()
        .add_systems(Update, fill_in.in_set(FrameSystems::Camera));
}

/// A mode's name, and its goal in one line.
pub fn introduction(mode: Mode) -> (&'static str, &'static str) {
    match mode {
        Mode::Hill => hill::INTRODUCTION,
        Mode::Race => race::INTRODUCTION,
        Mode::Ball => ball::INTRODUCTION,
        _ => roam::INTRODUCTION,
    }
}

/// The board of a round under rules 2.
pub fn board(scene: Scene) -> Board {
    let mut board = match &scene.state.objective {
        Objective::Hill(hill) => hill::board(scene, hill),
        Objective::Race(race) => race::board(scene, race),
        Objective::Ball(game) => ball::board(scene, game),
        _ => roam::board(scene),
    };
    let round = scene.state.round;
    board.ticks_left = scene.state.ticks_left(scene.arena).filter(|_| round.is_live());
    if let ([first, second, ..], true) = (&board.rows[..], round.is_live() && board.tally.is_none()) {
        board.leader = (first.progress > second.progress).then_some(first.seat);
    }
    if round.phase == Phase::SuddenDeath {
        board.caption = "Sudden death!".into();
        board.short_caption = "Tie!".into();
    }
    if !round.is_open() {
        board.prompt = None;
        board.wanted_form = None;
    }
    // The round's introduction stands where they would.
    if !round.is_live() {
        board.signposts.clear();
    }
    if round.phase == Phase::Podium {
        board.landmarks.clear();
        if scene.state.cup.is_some() {
            board.rows = cup_rows(scene.state);
        }
    }
    board
}

fn cup_rows(state: &State) -> Vec<Row> {
    let points = |seat: usize| state.players[seat].cup_points;
    let most = state.standings().map(points).max().unwrap_or(0).max(1);
    let row = |(place, seat)| Row {
        seat,
        score: points(seat).to_string(),
        progress: f32::from(points(seat)) / f32::from(most),
        is_lit: place == 0,
    };
    state.standings().enumerate().map(row).collect()
}

/// Who has won the round, or on the podium the match.
pub fn verdict(state: &State, names: &[String], own_seat: Option<usize>) -> String {
    let Some(winner) = state.seats().find(|&seat| state.round.places[seat] == Some(0)) else {
        return "Time!".into();
    };
    let (prize, team) = match (state.cup, state.round.phase) {
        (None, _) => ("", state.players[winner].team),
        (Some(_), Phase::Podium) => (" the cup", None),
        (Some(_), _) => (" the round", state.players[winner].team),
    };
    match team {
        Some(team) => format!("{} wins{prize}!", TEAMS[usize::from(team)].0),
        None if own_seat == Some(winner) => format!("You win{prize}!"),
        None => format!("{} wins{prize}!", names[winner]),
    }
}

fn fill_in(players: Query<(&mut Board, &Viewpoint)>, frame: Res<RenderFrame>) {
    for (mut shown, viewpoint) in players {
        let seat = viewpoint.followed;
        *shown = match frame.party() {
            Some((arena, state)) => board(Scene { arena, state, seat }),
            None => classic::board(&frame.world, frame.state(), seat),
        };
    }
}
