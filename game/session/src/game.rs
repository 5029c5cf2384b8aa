//! The rules of `antics_sim`, in the shape that the netcode asks for.

use std::sync::Arc;

use antics_content::{Level, shipped_tuning};
use antics_rollback::{FieldDifference, Game, Seat};
use antics_room::Setup;
use antics_sim::{
    Aim, Command, Fx, Input, Occupant, RULES_VERSION, Rules, SEATS, State, Tuning, TuningField, World,
};

use crate::{MatchRules, Sample};

const BOT_NAMES: [&str; SEATS] = ["Acorn", "Bramble", "Clover", "Dewdrop", "Ember", "Fern", "Grit", "Husk"];

/// In one tick. A stick and a mouse move a little all the time, and would leave no datagrams for what is sudden.
const URGENT_STICK_STEPS: u8 = 4;
const URGENT_TURN_DEG: i32 = 20;

const _: () = assert!(antics_sim::TICKS_PER_SECOND == antics_rollback::TICKS_PER_SECOND);

/// The game, under rules 1 alone. [`Party`](crate::Party) plays those and every later one.
pub struct Antics;

/// A level, ready to be played and drawn.
#[derive(Clone)]
#[non_exhaustive]
pub struct Playfield {
    /// The map, with its name and theme.
    pub level: Arc<Level>,
    /// The map with the tuning, as the rules need them.
    pub world: Arc<World>,
}

impl Playfield {
    /// This plans the bots' routes, which takes a moment.
    pub fn new(level: Level, tuning: Tuning) -> Self {
        Self { world: Arc::new(World::new(level.map.clone(), tuning)), level: Arc::new(level) }
    }
}

impl Game for Antics {
    const NAME: &'static str = "Antics";
    const SEATS: usize = SEATS;
    const RULES_VERSION: u32 = RULES_VERSION;
    /// A baked avatar.
    const MAX_ATTACHMENT_BYTES: usize = 1_000_000;

    type World = Playfield;
    type State = State;
    type Input = Input;
    type Settings = Rules;
    type Track = Sample;

    fn load(level: &[u8], named: &antics_rollback::Tuning) -> Result<Playfield, String> {
        let level = Level::from_bytes(level).map_err(|error| error.to_string())?;
        let mut tuning = shipped_tuning();
        read_named(tuning.fields(), "", named);
        Ok(Playfield::new(level, tuning))
    }

    fn start(field: &Playfield, rules: &Rules, seed: u64) -> State {
        State::new(&field.world, *rules, seed)
    }

    fn reseat(field: &Playfield, state: &mut State, roster: &[Seat]) {
        for (index, seat) in roster.iter().enumerate() {
            let (occupant, owner) = occupant_and_owner(seat);
            state.seat(&field.world, index, occupant, owner);
        }
    }

    fn step(field: &Playfield, state: &mut State, inputs: &[Input]) {
        antics_sim::step(&field.world, state, inputs.as_array().expect("there is one for each seat"));
    }

    fn is_over(state: &State) -> bool {
        state.winner.is_some()
    }

    fn is_urgent(before: &Input, after: &Input) -> bool {
        // These bytes have the buttons, and they count clicks too.
        let has_pressed = before.0[1..3] != after.0[1..3];
        let (before, after) = (Command::from(*before), Command::from(*after));
        let stick_steps = before.forward.abs_diff(after.forward).max(before.steer.abs_diff(after.steer));
        let has_flicked = match (before.aim, after.aim) {
            (Aim::Look { yaw: from, .. }, Aim::Look { yaw: to, .. }) => {
                (to - from).signed_degrees().abs() >= URGENT_TURN_DEG
            }
            _ => false,
        };
        has_pressed || stick_steps >= URGENT_STICK_STEPS || has_flicked
    }

    fn check(field: &Playfield, state: &State) -> Result<(), String> {
        state.check(&field.world).map_err(|error| error.to_string())
    }

    fn check_settings(bytes: &[u8]) -> Result<(), String> {
        MatchRules::check(bytes, RULES_VERSION)
    }

    fn differences(one: &State, other: &State) -> Vec<FieldDifference> {
        differences(one, other)
    }

    fn bot_name(seat: usize) -> String {
        format!("{} (bot)", BOT_NAMES[seat])
    }

    fn measure(before: &State, after: &State, travelled_m: &mut [f64]) {
        for ((before, after), travelled) in before.seats.iter().zip(&after.seats).zip(travelled_m) {
            *travelled += (after.body.position - before.body.position).length().to_num::<f64>();
        }
    }
}

/// What a host opens a room with.
pub fn setup(level: &Level, rules: Rules) -> Setup {
    antics_rollback::setup::<Antics>(level.to_bytes(), &rules)
}

/// The tuning as peers compare it and replays keep it.
pub fn tuning(tuning: &Tuning) -> antics_rollback::Tuning {
    antics_rollback::Tuning::new(named(tuning.clone().fields(), "")).with_hash(antics_sim::checksum(tuning))
}

pub(crate) fn named(fields: Vec<TuningField>, prefix: &str) -> Vec<(String, i64)> {
    fields.iter().map(|field| (name_of(field, prefix), field.value.to_bits())).collect()
}

/// A number that is not named keeps its value.
pub(crate) fn read_named(fields: Vec<TuningField>, prefix: &str, named: &antics_rollback::Tuning) {
    for field in fields {
        if let Some(bits) = named.get(&name_of(&field, prefix)) {
            *field.value = Fx::from_bits(bits);
        }
    }
}

fn name_of(field: &TuningField, prefix: &str) -> String {
    format!("{prefix}{}.{}", field.section, field.key)
}

pub(crate) fn occupant_and_owner(seat: &Seat) -> (Occupant, u64) {
    let occupant = match seat.occupant {
        antics_rollback::Occupant::Empty => Occupant::Empty,
        antics_rollback::Occupant::Human => Occupant::Human,
        antics_rollback::Occupant::Bot => Occupant::Bot,
    };
    (occupant, seat.owner.map_or(0, |owner| owner.0))
}

/// Where two states differ, with fixed-point numbers as numbers and not as their bits.
pub fn differences(one: &State, other: &State) -> Vec<FieldDifference> {
    with_plain_numbers(antics_rollback::differences(one, other))
}

pub(crate) fn with_plain_numbers(mut found: Vec<FieldDifference>) -> Vec<FieldDifference> {
    for FieldDifference { field, values, .. } in &mut found {
        if let Some(number) = field.strip_suffix(".bits") {
            *field = number.into();
            *values =
                values.clone().map(|bits| bits.parse().map_or(bits, |bits| Fx::from_bits(bits).to_string()));
        }
    }
    found
}

/// What an injected desync does.
pub fn add_to_score(state: &mut State, seat: usize, amount: u32) {
    let score = &mut state.seats[seat].score;
    *score = score.wrapping_add(amount);
}
