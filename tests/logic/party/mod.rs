//! Rules 2.

mod coaching;
mod command_line;
mod cups;
mod encore;
mod hits;
mod modes;
mod moves;
mod pickups;
mod playground;
mod properties;
mod stored;

use antics_sim::party::{Signal, State};
use antics_sim::{Command, Cue, Input};

fn act() -> Command {
    Command { action: true, ..Command::default() }
}

fn ahead() -> Command {
    Command { forward: Command::FULL, fast: true, ..Command::default() }
}

/// A jump or a boost.
fn special(command: Command) -> Input {
    Input::from(command).with_special(true)
}

fn signals(seat: usize, signal: Signal) -> impl Fn(&State) -> bool {
    move |state| state.players[seat].signals.has(signal)
}

fn cues(seat: usize, cue: Cue) -> impl Fn(&State) -> bool {
    move |state| state.base.seats[seat].body.cues.has(cue)
}
