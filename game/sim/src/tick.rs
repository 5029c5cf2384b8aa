use crate::movement::Surroundings;
use crate::{Command, Cues, Fx, Input, Occupant, SEATS, State, World, actions, forms, hill};

/// Advances the match by one tick. `inputs` is by seat; bots and empty seats ignore theirs.
pub fn step(world: &World, state: &mut State, inputs: &[Input; SEATS]) {
    state.tick += 1;
    for seat in &mut state.seats {
        seat.body.cues = Cues::default();
    }
    // Whoever moves first wins a contested spot, so the seats take turns at it.
    let first = state.tick as usize % SEATS;
    for index in (first..SEATS).chain(0..first) {
        let input = match state.seats[index].occupant {
            Occupant::Empty => continue,
            Occupant::Human => inputs[index],
            Occupant::Bot => {
                let mut brain = state.seats[index].brain;
                let input = brain.think(world, state, index);
                state.seats[index].brain = brain;
                input
            }
        };
        let mut command = Command::from(input);
        let mut body = state.seats[index].body;
        let around =
            Surroundings { world, seats: &state.seats, me: index, rules: state.rules, pace: Fx::ONE };
        let contact = forms::control(&around, &mut body, &mut command);
        state.seats[index].body = body;
        actions::act(world, &mut state.seats, index, command.action, contact.bumped);
    }
    actions::fly_shells(world, &mut state.seats);
    hill::advance(world, state);
}
