//! The order of one tick.

use super::{Arenas, State, attacks, ball, moves, pickups, round};
use crate::math::per_tick;
use crate::{Cues, Fx, Input, Occupant, SEATS};

/// Advances the match by one tick. `inputs` is by seat; bots and empty seats ignore theirs.
pub fn step(arenas: &Arenas, state: &mut State, inputs: &[Input; SEATS]) {
    let arena = state.arena(arenas);
    state.base.tick += 1;

    // Every bot thinks before anyone moves, so that none knows more than a person does.
    let mut inputs = *inputs;
    for seat in state.seats() {
        if state.base.seats[seat].occupant == Occupant::Bot {
            let mut bot = state.players[seat].bot;
            inputs[seat] = bot.think(arena, state, seat);
            state.players[seat].bot = bot;
        }
    }
    for (seat, player) in state.base.seats.iter_mut().zip(&mut state.players) {
        seat.body.cues = Cues::default();
        player.age();
        player.wobble = (player.wobble - per_tick(arena.tuning().hits.wobble_fade_per_s)).max(Fx::ZERO);
    }

    let mut intents = [attacks::Intent::default(); SEATS];
    for seat in state.turn_order() {
        intents[seat] = moves::advance(arena, state, seat, inputs[seat]);
    }
    attacks::advance(arena, state, &intents);
    if !state.round.holds_everyone() {
        ball::advance(arena, state);
        pickups::advance(arena, state);
    }
    round::advance(arenas, state);
}
