//! Ball.

use antics_sim::party::{BallGame, State};
use antics_sim::{Angle, TICKS_PER_SECOND};
use bevy::prelude::*;

use super::board::{Board, Landmark, LandmarkKind, Row, Scene, Signpost, TEAMS};
use crate::colours::rgb;

pub const INTRODUCTION: (&str, &str) = ("Ball", "Push and kick the pea into the other side's goal.");
/// For how long a player is told which side they are on.
const PROMPT_TICKS: u32 = 8 * TICKS_PER_SECOND;

pub fn board(Scene { arena, state, seat }: Scene, game: &BallGame) -> Board {
    let Some(pitch) = arena.pitch() else { return Board::default() };
    let winning_goals = BallGame::winning_goals(arena, state);
    let row = |seat: usize| {
        let (player, points) = (&state.players[seat], state.base.seats[seat].points());
        Row {
            seat,
            score: player.team.map_or("", |team| TEAMS[usize::from(team)].0).into(),
            progress: points as f32 / winning_goals as f32,
            is_lit: game.celebration.is_some_and(|(team, _)| player.team == Some(team)),
        }
    };
    let mut board = Board {
        rows: state.ranking(arena).map(row).collect(),
        tally: Some(game.goals),
        caption: format!("First to {winning_goals}"),
        headline: game.celebration.map(|(team, _)| format!("Goal for {}!", TEAMS[usize::from(team)].0)),
        landmarks: vec![Landmark::new(
            LandmarkKind::Fence,
            pitch.centre,
            pitch.radius,
            Vec3::ONE.extend(0.7),
        )],
        ..default()
    };

    let own_team = seat.and_then(|seat| state.players[seat].team);
    for (team, (name, colour)) in (0..).zip(TEAMS) {
        let end = BallGame::end_of(state, team);
        let goal =
            Landmark::new(LandmarkKind::Goal, pitch.goal(end), pitch.goal_width / 2, colour.extend(0.95));
        let heading = if end == 0 { pitch.heading } else { pitch.heading + Angle::HALF };
        board.landmarks.push(Landmark { heading, ..goal });
        if own_team.is_some_and(|own| own != team) {
            board.signposts.push(Signpost {
                position: goal.position,
                label: "Score here: ".into(),
                colour,
                hidden_within_m: 6.0,
            });
        } else if own_team.is_some() && state.round.phase_ticks < PROMPT_TICKS {
            board.prompt = Some(format!("You play for {name}"));
        }
    }
    board.signposts.extend(to_the_pea(state));
    // While the score is level, the ranking follows the pea from end to end.
    if state.round.is_open() && game.goals[0] == game.goals[1] {
        board.rows.sort_by_key(|row| state.players[row.seat].team);
    }
    board
}

pub fn to_the_pea(state: &State) -> Option<Signpost> {
    let position = state.ball?.position;
    Some(Signpost { position, label: "Pea: ".into(), colour: rgb(0xb6f060), hidden_within_m: 7.0 })
}
