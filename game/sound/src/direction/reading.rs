//! How far a round has got, read from one state under either set of rules.

use antics_sim::party::{Hill, Mode, Objective, Phase};
use antics_sim::{SEATS, TICKS_PER_SECOND};

use crate::direction::scene::Scene;

pub const LAST_SECONDS: u32 = 10;

/// In the order in which a round goes through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Countdown,
    Playing,
    SuddenDeath,
    Decided,
    Podium,
}

/// All that the director derives from a state. Each part only rises as a round goes on.
#[derive(Clone, Copy)]
pub struct Reading {
    pub stage: Stage,
    /// The stage, and from 1 to [`LAST_SECONDS`] how many of its last seconds have begun. Before them, 0.
    pub clock: (Stage, u32),
    /// The clock or the score is about to end the round.
    pub is_nearly_over: bool,
    pub goals: u32,
    /// By seat, in Hill.
    pub points: [u32; SEATS],
    /// By seat.
    pub laps: [u32; SEATS],
}

impl Reading {
    pub fn of(scene: &Scene) -> Self {
        let (stage, ticks_left) = stage_and_ticks_left(scene);
        let seconds = ticks_left.map_or(u32::MAX, |ticks| ticks.div_ceil(TICKS_PER_SECOND).max(1));
        let last_seconds = (LAST_SECONDS + 1).saturating_sub(seconds);
        let mut reading = Self {
            stage,
            clock: (stage, last_seconds),
            is_nearly_over: stage == Stage::Playing && last_seconds > 0,
            goals: 0,
            points: [0; SEATS],
            laps: [0; SEATS],
        };
        if scene.mode() == Mode::Hill {
            reading.points = scene.state.seats.each_ref().map(|seat| seat.points());
            let winning = match scene.party {
                Some((arena, state)) => Hill::winning_points(arena, state),
                None => scene.world.tuning().hill.winning_points.to_num(),
            };
            reading.is_nearly_over |= reading.points.iter().any(|&points| points >= winning - winning / 10);
        }
        if let Some((arena, state)) = scene.party {
            match (&state.objective, arena.course()) {
                (Objective::Ball(game), _) => reading.goals = game.goals.into_iter().map(u32::from).sum(),
                (Objective::Race(race), Some(course)) => {
                    reading.laps =
                        race.racers.map(|racer| u32::from(racer.gates) / course.gates().len() as u32);
                }
                _ => {}
            }
        }
        reading
    }
}

/// The ticks are those on a clock that the players watch.
fn stage_and_ticks_left(scene: &Scene) -> (Stage, Option<u32>) {
    let Some((arena, state)) = scene.party else {
        return match (scene.state.winner, scene.mode()) {
            (Some(_), _) => (Stage::Decided, None),
            (None, Mode::Hill) => (Stage::Playing, Some(scene.state.ticks_left(scene.world))),
            (None, _) => (Stage::Playing, None),
        };
    };
    match state.round.phase {
        Phase::Countdown => (Stage::Countdown, state.ticks_left(arena)),
        Phase::Playing => (Stage::Playing, state.ticks_left(arena)),
        Phase::SuddenDeath => (Stage::SuddenDeath, state.ticks_left(arena)),
        Phase::Podium => (Stage::Podium, None),
        _ => (Stage::Decided, None),
    }
}
