//! Two sides, and the bots that even them.

use super::{State, Teams};
use crate::{Occupant, SEATS};

const LARGEST: usize = SEATS / 2;

/// Gives a side to everyone who has none.
pub(super) fn assign(state: &mut State) {
    let mut order: [usize; SEATS] = core::array::from_fn(|seat| seat);
    // People choose first, so that bots never crowd them out of a side.
    order.sort_unstable_by_key(|&seat| (state.base.seats[seat].owner == 0, state.lot(seat)));
    for seat in order {
        if !state.base.seats[seat].is_taken() || state.players[seat].team.is_some() {
            continue;
        }
        let sizes = sizes(state, false);
        let wanted = match state.options.teams {
            Teams::BySeat => seat % 2,
            Teams::Shuffled => usize::from(sizes[1] < sizes[0]),
            Teams::AgainstBots => usize::from(state.base.seats[seat].owner == 0),
        };
        let team = if sizes[wanted] < LARGEST { wanted } else { 1 - wanted };
        state.players[seat].team = Some(team as u8);
    }
}

/// Sends away fillers who are not needed, and seats those who are.
pub(super) fn even_out(state: &mut State, newcomers: &mut [bool; SEATS]) {
    let regulars = sizes(state, false);
    let wanted = regulars[0].max(regulars[1]);
    for seat in state.seats() {
        let player = &state.players[seat];
        if player.is_filler && player.team.is_some_and(|team| sizes(state, true)[usize::from(team)] > wanted)
        {
            state.vacate(seat);
        }
    }
    for team in 0..2 {
        let missing = wanted.saturating_sub(sizes(state, true)[usize::from(team)]);
        for _ in 0..missing {
            let Some(seat) = state.base.seats.iter().position(|seat| !seat.is_taken()) else { return };
            state.occupy(seat, Occupant::Bot, 0);
            state.players[seat].is_filler = true;
            state.players[seat].team = Some(team);
            newcomers[seat] = true;
        }
    }
}

fn sizes(state: &State, with_fillers: bool) -> [usize; 2] {
    let counted =
        state.seats().map(|seat| &state.players[seat]).filter(|player| with_fillers || !player.is_filler);
    [0, 1].map(|team| counted.clone().filter(|player| player.team == Some(team)).count())
}
