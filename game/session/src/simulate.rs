//! Bots against bots with no network or clock, for tuning rules and maps.

use std::collections::BTreeMap;
use std::str::FromStr;

use antics_sim::party::{self, Arenas, BotLevel, Mode, Objective, Options, Program};
use antics_sim::{Form, Occupant, Rng, SEATS};
use serde::Serialize;

const FEWEST_SEATS: usize = 2;

/// One seat of a [`LineUp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entrant {
    /// `None` presses nothing.
    level: Option<BotLevel>,
    is_peaceful: bool,
    bound_to: Option<Form>,
}

/// Who plays, such as `hard+tank,normal,idle`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineUp(Vec<Entrant>);

impl FromStr for LineUp {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = text.split(',').count();
        if !(FEWEST_SEATS..=SEATS).contains(&count) {
            return Err(format!(
                "give {FEWEST_SEATS} to {SEATS} seats with commas between them, not {count}"
            ));
        }
        text.to_lowercase().split(',').map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split('+').map(str::trim);
        let first = words.next().unwrap_or_default();
        let level = BotLevel::ALL.into_iter().find(|level| level.name() == first);
        if level.is_none() && first != "idle" {
            return Err(format!("a seat is easy, normal, hard or idle, not `{first}`"));
        }
        let mut entrant = Self { level, is_peaceful: false, bound_to: None };
        for word in words {
            match Form::ALL.into_iter().find(|form| form.name() == word) {
                _ if level.is_none() => {
                    return Err(format!(
                        "idle does nothing, so only easy, normal or hard can have `+{word}`"
                    ));
                }
                Some(_) if entrant.bound_to.is_some() => {
                    return Err(format!(
                        "`{}` has two forms; give one of +ant, +car, +tank and +plane",
                        text.trim()
                    ));
                }
                Some(form) => entrant.bound_to = Some(form),
                None if word == "peaceful" => entrant.is_peaceful = true,
                None => return Err(format!("`+{word}` is none of +peaceful, +ant, +car, +tank and +plane")),
            }
        }
        Ok(entrant)
    }
}

/// How one match went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// From the end of the countdown to the decision.
    pub ticks: u32,
    /// It did not end in its regular time.
    pub sudden_death: bool,
    /// One seat, or a team's.
    pub winners: Vec<usize>,
    /// In the order of the line-up.
    pub seats: Vec<SeatOutcome>,
    /// In Ball, both teams' together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goals: Option<u32>,
    /// In Ball, the longest that the ball stayed within two metres of one place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest_dead_ticks: Option<u32>,
}

/// How one seat did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeatOutcome {
    /// In Race the gates that it passed, and in Ball its team's goals.
    pub points: u32,
    /// Those that it landed.
    pub hits: u16,
    /// By the form's name.
    pub form_ticks: BTreeMap<&'static str, u32>,
    /// From 0.
    pub place: u8,
    /// In Race, whether it completed its laps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished: Option<bool>,
}

/// Plays one round to its decision. Panics for Free roam, which has none.
pub fn play(arenas: &Arenas, mode: Mode, line_up: &LineUp, seed: u64) -> Outcome {
    assert_ne!(mode, Mode::Roam, "Free roam never ends");
    let mut state = seat(arenas, mode, line_up, seed);
    let mut form_ticks = [[0; Form::ALL.len()]; SEATS];
    let (mut ticks, mut longest_dead_ticks) = (0, 0);
    let mut resting = (0, antics_sim::Vec2::ZERO);
    while state.round.is_open() {
        let counts = state.round.is_live();
        party::step(arenas, &mut state, &Default::default());
        if !counts {
            continue;
        }
        ticks += 1;
        for (counts, seat) in form_ticks.iter_mut().zip(&state.base.seats) {
            counts[seat.body.form as usize] += 1;
        }
        if let Some(ball) = state.ball {
            if !(ball.position - resting.1).is_within(2.into()) {
                resting = (ticks, ball.position);
            }
            longest_dead_ticks = longest_dead_ticks.max(ticks - resting.0);
        }
    }
    let describe = |seat: usize| SeatOutcome {
        points: state.base.seats[seat].points(),
        hits: state.players[seat].stats.hits,
        form_ticks: Form::ALL.map(Form::name).into_iter().zip(form_ticks[seat]).collect(),
        place: state.round.places[seat].unwrap_or_default(),
        finished: match state.objective {
            Objective::Race(race) => Some(race.racers[seat].finished_at.is_some()),
            _ => None,
        },
    };
    let goals = match state.objective {
        Objective::Ball(game) => Some(game.goals.into_iter().map(u32::from).sum()),
        _ => None,
    };
    Outcome {
        ticks,
        sudden_death: state.round.had_sudden_death,
        winners: state.seats().filter(|&seat| state.round.places[seat] == Some(0)).collect(),
        seats: state.seats().map(describe).collect(),
        goals,
        longest_dead_ticks: goals.map(|_| longest_dead_ticks),
    }
}

fn seat(arenas: &Arenas, mode: Mode, LineUp(entrants): &LineUp, seed: u64) -> party::State {
    let mut options = Options::new(Program::Single(mode));
    options.evens_teams = false;
    let mut state = party::State::new(arenas, options, Rng(seed).bits());
    let occupant = |entrant: &Entrant| if entrant.level.is_some() { Occupant::Bot } else { Occupant::Human };
    state.reseat(
        arenas,
        std::array::from_fn(|seat| (entrants.get(seat).map_or(Occupant::Empty, occupant), 0)),
    );
    for (player, entrant) in state.players.iter_mut().zip(entrants) {
        player.bot.level = entrant.level.unwrap_or_default();
        player.bot.is_peaceful = entrant.is_peaceful;
        player.bot.bound_to = entrant.bound_to;
    }
    state
}

/// One match for each seed, on every core, in the order of the seeds.
pub fn tournament<'a>(
    arenas: &'a Arenas,
    mode: Mode,
    line_up: &'a LineUp,
    mut seeds: impl Iterator<Item = u64> + 'a,
) -> impl Iterator<Item = Outcome> + 'a {
    const MATCHES_PER_THREAD: usize = 4;
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let batches = std::iter::from_fn(move || {
        let batch: Vec<u64> = seeds.by_ref().take(threads * MATCHES_PER_THREAD).collect();
        let play_all =
            |seeds: &[u64]| seeds.iter().map(|&seed| play(arenas, mode, line_up, seed)).collect::<Vec<_>>();
        let outcomes: Vec<Outcome> = std::thread::scope(|scope| {
            let shares = batch.chunks(batch.len().div_ceil(threads).max(1));
            let running: Vec<_> = shares.map(|share| scope.spawn(move || play_all(share))).collect();
            running.into_iter().flat_map(|thread| thread.join().expect("the rules do not panic")).collect()
        });
        (!outcomes.is_empty()).then_some(outcomes)
    });
    batches.flatten()
}
