//! Running about in the lobby. There is no rollback, and nothing counts.
//!
//! Each machine plays free roam by itself, and has the last word on its own player. It carries the others on
//! with their latest input until it hears from them again, so a shove is seen on both.

use antics_rollback::HISTORY_TICKS;
use antics_sim::party::{self, Arenas, Mode, Options, Player, Program, State};
use antics_sim::{Angle, Body, Form, Fx, Input, Occupant, SEATS, Shell, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

/// Someone who is not heard from for this long lets go of their keys.
const SILENCE_TICKS: u32 = TICKS_PER_SECOND / 2;
/// Everyone starts on a circle, facing its middle.
const CIRCLE_M: i32 = 6;

/// One player, as their own machine has them.
#[derive(Serialize, Deserialize)]
struct Presence {
    /// On the sender's clock. It tells a new one from the last.
    tick: u32,
    body: Body,
    shell: Option<Shell>,
    player: Player,
    input: Input,
}

#[derive(Clone, Copy, Default)]
struct Latest {
    input: Input,
    their_tick: Option<u32>,
    heard_at: u32,
}

/// One machine's view of the lobby.
#[doc(hidden)]
pub struct Playground {
    arenas: Arenas,
    /// Consecutive, and never empty.
    history: Vec<State>,
    latest: [Latest; SEATS],
}

impl Playground {
    /// With nobody in it.
    pub fn new(arenas: Arenas, seed: u64) -> Self {
        let mut options = Options::new(Program::Single(Mode::Roam));
        // No machine could have the last word on these.
        options.pickups = false;
        let mut state = State::new(&arenas, options, seed);
        state.ball = None;
        Self { arenas, history: vec![state], latest: Default::default() }
    }

    /// Oldest first.
    pub fn history(&self) -> &[State] {
        &self.history
    }

    /// The newest.
    pub fn state(&self) -> &State {
        &self.history[self.history.len() - 1]
    }

    /// By seat, who is there.
    pub fn reseat(&mut self, owners: [Option<u64>; SEATS]) {
        let (before, arena) = (self.state().base.seats, self.arenas.get(0));
        let mut state = *self.state();
        let seated = |owner: Option<u64>| owner.map_or((Occupant::Empty, 0), |id| (Occupant::Human, id));
        state.reseat(&self.arenas, owners.map(seated));
        let middle = arena.pitch().map_or_else(|| state.podium(arena), |pitch| pitch.centre);
        for seat in state.seats() {
            if before[seat].is_taken() && Some(before[seat].owner) == owners[seat] {
                continue;
            }
            // The first few face each other.
            let heading = Angle((seat as u32 * 3 % SEATS as u32) * (Angle::QUARTER.0 / 2));
            let position = middle - heading.direction() * Fx::from_num(CIRCLE_M);
            let position = arena.world().terrain().clamp(position, Fx::ONE);
            state.base.seats[seat].body = Body::placed(arena.world(), Form::Ant, position, heading);
            self.latest[seat] = Latest::default();
        }
        self.history.pop();
        self.history.push(state);
    }

    /// What one of this machine's players is holding, for the next step.
    pub fn steer(&mut self, seat: usize, input: Input) {
        self.latest[seat] = Latest { input, their_tick: None, heard_at: self.state().base.tick };
    }

    /// Plays one tick.
    pub fn step(&mut self) {
        let mut state = *self.state();
        let is_fresh = |latest: &Latest| state.base.tick - latest.heard_at < SILENCE_TICKS;
        let inputs =
            self.latest.map(|latest| if is_fresh(&latest) { latest.input } else { Input::default() });
        party::step(&self.arenas, &mut state, &inputs);
        if self.history.len() == HISTORY_TICKS {
            self.history.remove(0);
        }
        self.history.push(state);
    }

    /// What to tell the others of all of this machine's players.
    pub fn presence_of_all(&self, seats: &[usize]) -> Vec<u8> {
        let each: Vec<_> = seats.iter().map(|&seat| (seat, self.presence(seat))).collect();
        postcard::to_allocvec(&each).expect("plain data always encodes")
    }

    /// Takes that from a machine which holds `seats`, and speaks for no other.
    pub fn hear_all(&mut self, seats: &[usize], bytes: &[u8]) {
        let each: Vec<(usize, &[u8])> = postcard::from_bytes(bytes).unwrap_or_default();
        for (seat, bytes) in each.into_iter().take(seats.len()).filter(|(seat, _)| seats.contains(seat)) {
            self.hear(seat, bytes);
        }
    }

    /// What to tell the others of one of this machine's players.
    pub fn presence(&self, seat: usize) -> Vec<u8> {
        let (state, input) = (self.state(), self.latest[seat].input);
        let held = state.base.seats[seat];
        let presence = Presence {
            tick: state.base.tick,
            body: held.body,
            shell: held.shell,
            player: state.players[seat],
            input,
        };
        postcard::to_allocvec(&presence).expect("plain data always encodes")
    }

    /// Takes another machine's word for its player, unless it is damaged or impossible.
    pub fn hear(&mut self, seat: usize, bytes: &[u8]) {
        let Ok(presence) = postcard::from_bytes::<Presence>(bytes) else { return };
        let mut state = *self.state();
        if !state.base.seats[seat].is_taken() || self.latest[seat].their_tick == Some(presence.tick) {
            return;
        }
        let (guess, signals) = (state.base.seats[seat].body, state.players[seat].signals);
        // Cues come from this machine's own ticks alone, or each would be heard twice.
        state.base.seats[seat].body = Body { cues: guess.cues, ..presence.body };
        state.base.seats[seat].shell = presence.shell;
        state.players[seat] = presence.player;
        state.players[seat].signals = signals;
        if state.check(&self.arenas).is_err() {
            return;
        }
        self.latest[seat] =
            Latest { input: presence.input, their_tick: Some(presence.tick), heard_at: state.base.tick };
        // The past moves too, so that the view hides the jump as it does a rollback's.
        self.history.pop();
        for past in &mut self.history {
            let body = &mut past.base.seats[seat].body;
            body.position += presence.body.position - guess.position;
            body.heading += presence.body.heading - guess.heading;
        }
        self.history.push(state);
    }
}
