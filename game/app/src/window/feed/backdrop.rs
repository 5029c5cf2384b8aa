//! A match between bots, behind the menu.

use antics_rollback::HISTORY_TICKS;
use antics_sim::party::{self, Arenas, Mode, Options, Program, State};
use antics_sim::{Occupant, SEATS, TICKS_PER_SECOND};
use bevy::prelude::*;

use super::pace::Pace;
use crate::window::frame::{RenderFrame, Show};

/// It is joined when the fight has begun.
const SKIPPED_TICKS: u32 = 14 * TICKS_PER_SECOND;

pub fn play(mut frame: ResMut<RenderFrame>, mut pace: Local<Pace>) {
    if frame.show != Show::Backdrop {
        return;
    }
    let (venue, mut history) = (frame.venue.clone(), frame.party_history().to_vec());
    if history.last().is_none_or(|state| !state.round.is_open()) {
        history = vec![begin(venue.arenas(), frame.state().seed + 1)];
        frame.is_cut = true;
    }
    for _ in 0..pace.ticks(frame.seconds) {
        let mut state = history[history.len() - 1];
        party::step(venue.arenas(), &mut state, &default());
        history.push(state);
    }
    frame.set_history(&history[history.len().saturating_sub(HISTORY_TICKS)..]);
}

fn begin(arenas: &Arenas, seed: u64) -> State {
    let mut state = State::new(arenas, Options::new(Program::Single(Mode::Hill)), seed);
    state.reseat(arenas, [(Occupant::Bot, 0); SEATS]);
    (0..SKIPPED_TICKS).for_each(|_| party::step(arenas, &mut state, &default()));
    state
}
