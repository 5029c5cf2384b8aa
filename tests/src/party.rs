//! Rules 2 to test with: a stage for single moves, and tables of real peers.

use std::sync::{Arc, LazyLock};

use antics_content::{FullTuning, Level};
use antics_rollback::testing::{Conditions, Scenario};
use antics_session::{Match, MatchRules, Party, PartyPilot};
use antics_sim::party::{self, Arena, Arenas, Mode, Options, Program, State};
use antics_sim::{Angle, Body, Form, Input, Occupant, SEATS, Vec2, World};

use crate::worlds::{point, sculpted};

/// Its machines are played by bots, from outside the simulation.
pub type Table = antics_rollback::testing::Table<Party>;

/// A cup of three rounds takes under a minute with this.
pub const BRISK: &str = "format = 2
[round]
countdown_s = 0.5
sudden_death_s = 1
over_s = 2.5
standings_s = 1
[hill]
time_limit_s = 5
[race]
laps = 1
lap_limit_s = 5
[ball]
time_limit_s = 5";

/// Level ground that holds every mode. Its one site is at the origin.
pub static LAWN: LazyLock<Arenas> = LazyLock::new(|| arenas(lawn(), &FullTuning::shipped()));

pub fn lawn() -> Level {
    sculpted(220.0, 2, Vec::new(), |_, _| 0.0)
}

/// The shipped numbers, with these changes.
pub fn tuned(text: &str) -> FullTuning {
    FullTuning::parse(text).unwrap()
}

/// One map alone.
pub fn arenas(level: Level, tuning: &FullTuning) -> Arenas {
    let world = Arc::new(World::new(level.map, tuning.base.clone()));
    Arenas::new(Arc::new(Arena::new(world, tuning.party.clone())), [])
}

/// A match of so many in the first seats, at the start of its countdown.
pub fn seated(arenas: &Arenas, options: Options, seed: u64, occupant: Occupant, count: usize) -> State {
    let mut state = State::new(arenas, options, seed);
    let holder = |seat| if seat < count { (occupant, seat as u64 + 1) } else { (Occupant::Empty, 0) };
    state.reseat(arenas, std::array::from_fn(holder));
    state
}

/// A match in which a test places the bodies and presses the keys.
#[derive(Clone)]
pub struct Stage<'a> {
    pub arenas: &'a Arenas,
    pub state: State,
    /// Held until they are changed.
    pub inputs: [Input; SEATS],
}

impl<'a> Stage<'a> {
    /// People who press nothing, just after the countdown, with no pickups.
    pub fn new(arenas: &'a Arenas, program: Program, seed: u64, people: usize) -> Self {
        let mut options = Options::new(program);
        options.pickups = false;
        let state = seated(arenas, options, seed, Occupant::Human, people);
        let mut stage = Self { arenas, state, inputs: Default::default() };
        stage.until(|state| state.round.is_live());
        stage
    }

    /// Hill on the lawn, with bodies that face north.
    pub fn of(bodies: &[(Form, f64, f64)]) -> Self {
        let mut stage = Self::new(&LAWN, Program::Single(Mode::Hill), 1, bodies.len());
        for (seat, &(form, x, z)) in bodies.iter().enumerate() {
            stage.place(seat, form, point(x, z));
        }
        stage
    }

    pub fn arena(&self) -> &'a Arena {
        self.state.arena(self.arenas)
    }

    pub fn place(&mut self, seat: usize, form: Form, position: Vec2) {
        self.state.base.seats[seat].body = Body::placed(self.arena().world(), form, position, Angle::ZERO);
    }

    pub fn body(&mut self, seat: usize) -> &mut Body {
        &mut self.state.base.seats[seat].body
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            party::step(self.arenas, &mut self.state, &self.inputs);
        }
    }

    /// For one tick.
    pub fn press(&mut self, seat: usize, input: impl Into<Input>) {
        let held = std::mem::replace(&mut self.inputs[seat], input.into());
        self.run(1);
        self.inputs[seat] = held;
    }

    /// Returns how many ticks it took.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&State) -> bool) -> u32 {
        const HALF_AN_HOUR: u32 = 108_000;
        for ticks in 0..HALF_AN_HOUR {
            if holds(&self.state) {
                return ticks;
            }
            self.run(1);
        }
        panic!("it never came to that: {:?}", self.state.round);
    }
}

pub fn scenario(level: &Level, rules: MatchRules, tuning: &FullTuning) -> Scenario<Party> {
    let mut scenario = Scenario::default();
    scenario.setup = Party::setup(level, rules);
    scenario.tuning = Party::tuning(tuning);
    scenario.alteration = Some(Match::add_to_score);
    scenario.pilot = |seed, _, _| Box::new(PartyPilot::new(seed));
    scenario
}

/// A brisk cup that all of `players` are playing.
#[track_caller]
pub fn playing_a_cup(seed: u64, conditions: Conditions, players: usize) -> Table {
    let mut table =
        Table::playing(seed, conditions, scenario(&lawn(), MatchRules::cup(), &tuned(BRISK)), players);
    table.plays_rematches = false;
    table
}

/// A machine's last confirmed state, once it is in a match under rules 2.
pub fn confirmed(table: &Table, machine: usize) -> Option<&State> {
    table.peer(machine).timeline()?.confirmed().party()
}
