//! The hill under rules 1.

use std::cmp::Reverse;

use antics_sim::{Mode, State, TICKS_PER_SECOND, World};

use super::board::{Board, Row};
use super::hill;

/// For how long a player who has not scored is told where to go.
const PROMPT_TICKS: u32 = 15 * TICKS_PER_SECOND;

pub fn board(world: &World, state: &State, seat: Option<usize>) -> Board {
    if state.rules.mode != Mode::Hill {
        return Board::default();
    }
    let holds = |seat: usize| state.zone.holds(world, &state.seats[seat].body);
    let prompt = |seat: usize| match holds(seat) {
        true => Some(hill::holding(state.taken_seats().filter(|&(seat, _)| holds(seat)).count())),
        false => (state.seats[seat].score == 0 && state.tick < PROMPT_TICKS)
            .then(|| "Get to the golden ring!".into()),
    };
    let tuning = &world.tuning().hill;
    let mut board = Board {
        rows: rows(world, state),
        ticks_left: Some(state.ticks_left(world)),
        prompt: seat.and_then(prompt),
        ..hill::of_the_ring(world, state.zone, tuning.radius_m, tuning.winning_points.to_num())
    };
    if state.winner.is_some() {
        board.signposts.clear();
    }
    board
}

pub fn rows(world: &World, state: &State) -> Vec<Row> {
    let mut seats: Vec<_> = state.taken_seats().collect();
    seats.sort_by_key(|(_, taken)| Reverse(taken.score));
    let rows = seats.into_iter().map(|(seat, taken)| Row {
        seat,
        score: taken.points().to_string(),
        progress: taken.points() as f32 / world.tuning().hill.winning_points.to_num::<f32>(),
        is_lit: state.zone.holds(world, &taken.body),
    });
    rows.collect()
}
