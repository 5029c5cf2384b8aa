//! The course of a round, whatever its mode: the countdown, the clock, sudden death and the places.

use core::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::modes::Merit;
use super::pickups::{self, PICKUPS};
use super::{Arena, Arenas, Mode, Objective, State, cup};
use crate::math::{ratio, ticks};
use crate::{Angle, Body, Form, Fx, SEATS, Seat, Vec2, Zone};

const PODIUM_STEPS: usize = 3;
const PODIUM_STEP_M: Fx = ratio(11, 5);

/// Where a round has got to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// Everyone can look, and nobody can move.
    #[default]
    Countdown,
    /// The clock runs.
    Playing,
    /// The first of the tied players to pull ahead wins.
    SuddenDeath,
    /// The round is decided.
    Over,
    /// Between the rounds of a cup.
    Standings,
    /// The match is over.
    Podium,
}

/// One round of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// From 0. One past a cup's last is its decider.
    pub number: u8,
    /// Among the [`Arenas`].
    pub arena: u8,
    /// Where it has got to.
    pub phase: Phase,
    /// Since the phase began.
    pub phase_ticks: u32,
    /// By seat, those whom sudden death is between.
    pub contenders: [bool; SEATS],
    /// It did not end in its regular time.
    pub had_sudden_death: bool,
    /// By seat and from 0, once it is decided. A team shares one. On the podium they are the match's.
    pub places: [Option<u8>; SEATS],
}

impl Round {
    /// Whether what happens now counts.
    pub fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::SuddenDeath)
    }

    /// Whether it is yet to be decided.
    pub fn is_open(&self) -> bool {
        self.is_live() || self.phase == Phase::Countdown
    }

    pub(super) fn holds_everyone(&self) -> bool {
        matches!(self.phase, Phase::Countdown | Phase::Podium)
    }

    pub(super) fn lets_them_look(&self) -> bool {
        self.phase != Phase::Podium
    }

    pub(super) fn forget(&mut self, seat: usize) {
        self.contenders[seat] = false;
        self.places[seat] = None;
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }
}

impl State {
    /// Until the phase ends by the clock, if it does.
    pub fn ticks_left(&self, arena: &Arena) -> Option<u32> {
        let tuning = &arena.tuning().round;
        let limit = match self.round.phase {
            Phase::Countdown => ticks(tuning.countdown_s).into(),
            Phase::Playing => self.objective.rules().time_limit(arena, self)?,
            Phase::SuddenDeath => ticks(tuning.sudden_death_s).into(),
            Phase::Over => ticks(tuning.over_s).into(),
            Phase::Standings => ticks(tuning.standings_s).into(),
            Phase::Podium => return None,
        };
        Some(limit.saturating_sub(self.round.phase_ticks))
    }

    /// The taken seats, the best first: by how they are doing, or once that is decided, by their places.
    pub fn ranking(&self, arena: &Arena) -> impl Iterator<Item = usize> + use<> {
        let merits: [Merit; SEATS] =
            core::array::from_fn(|seat| self.objective.rules().merit(arena, self, seat));
        let mut order: [usize; SEATS] = core::array::from_fn(|seat| seat);
        order.sort_unstable_by_key(|&seat| {
            let place = self.round.places[seat].unwrap_or(u8::MAX);
            // A team stands together.
            let side = self.players[seat].team.map(|team| self.lot(team.into()));
            let standing = (self.round.contenders[seat], merits[seat], side);
            (place, Reverse(standing), Reverse(self.base.seats[seat].score), self.lot(seat))
        });
        let is_taken = self.base.seats.each_ref().map(Seat::is_taken);
        order.into_iter().filter(move |&seat| is_taken[seat])
    }

    /// The middle of a step of the podium, from 0 for the winner's. Past the third they stand on the ground.
    pub fn podium_spot(&self, arena: &Arena, rank: usize) -> Vec2 {
        // The first in the middle, and the others to either side in turn.
        let across = rank.div_ceil(2) as i64 * if rank.is_multiple_of(2) { 1 } else { -1 };
        let back = if rank < PODIUM_STEPS { Fx::ZERO } else { PODIUM_STEP_M / 2 };
        self.podium(arena) + Vec2::new(PODIUM_STEP_M * across, back)
    }

    /// Which of the podium's three steps a seat's body is on.
    pub fn podium_step(&self, arena: &Arena, seat: usize) -> Option<usize> {
        let position = self.body(seat).position;
        (0..PODIUM_STEPS)
            .find(|&step| (self.podium_spot(arena, step) - position).is_within(PODIUM_STEP_M / 2))
    }

    /// Where the match's best stand at its end. They face south.
    pub fn podium(&self, arena: &Arena) -> Vec2 {
        let sites = arena.world().map().sites().iter().map(|site| site.position);
        let terrain = arena.world().terrain();
        sites.max_by_key(|&site| (arena.world().is_gentle(site), terrain.height(site))).unwrap_or_default()
    }
}

/// Starts a round with whoever is seated.
pub(super) fn begin(arenas: &Arenas, state: &mut State, round: Round, mode: Mode) {
    let arena = arenas.get(round.arena);
    let mode = if arena.lack(mode).is_some() { Mode::Hill } else { mode };
    for seat in state.seats() {
        let Seat { occupant, owner, .. } = state.base.seats[seat];
        if state.players[seat].is_filler {
            state.vacate(seat);
        } else {
            state.base.seats[seat] = Seat { occupant, owner, ..Seat::default() };
            state.players[seat] = state.players[seat].rested();
        }
    }
    state.round = round;
    state.ball = None;
    state.base.zone = Zone::first(arena.world(), state.base.seed);
    state.objective = Objective::begin(mode, arena, state);
    if mode == Mode::Roam {
        state.round.enter(Phase::Playing);
    }
    for spot in 0..PICKUPS {
        pickups::sow(arena, state, spot);
        state.pickups[spot].growing_ticks /= 2;
    }
    state.admit(arena, [true; SEATS]);
}

pub(super) fn advance(arenas: &Arenas, state: &mut State) {
    let arena = state.arena(arenas);
    state.round.phase_ticks = state.round.phase_ticks.saturating_add(1);
    let mut is_complete = false;
    if state.round.is_live() {
        let mut objective = state.objective;
        is_complete = objective.rules_mut().advance(arena, state);
        state.objective = objective;
    }
    let is_time = state.ticks_left(arena) == Some(0);
    match state.round.phase {
        // A cup's decider has its contenders from the start.
        Phase::Countdown if is_time && state.round.contenders.contains(&true) => {
            state.round.enter(Phase::SuddenDeath);
        }
        Phase::Countdown if is_time => state.round.enter(Phase::Playing),
        Phase::Playing if is_time || is_complete => match tied_leaders(arena, state) {
            Some(tied) => {
                state.round.contenders = tied;
                state.round.had_sudden_death = true;
                state.round.enter(Phase::SuddenDeath);
            }
            None => decide(arena, state),
        },
        Phase::SuddenDeath if is_time || tied_leaders(arena, state).is_none() => decide(arena, state),
        Phase::Over if is_time && cup::goes_on(state) => state.round.enter(Phase::Standings),
        Phase::Over if is_time => end_match(arena, state),
        Phase::Standings if is_time => cup::begin_next_round(arenas, state),
        _ => {}
    }
}

/// By seat, those who share the lead, unless one player or one team has it alone.
fn tied_leaders(arena: &Arena, state: &State) -> Option<[bool; SEATS]> {
    let leader = state.ranking(arena).next()?;
    let standing =
        |seat| (state.round.contenders[seat], state.objective.rules().merit(arena, state, seat).score);
    let tied =
        core::array::from_fn(|seat| state.base.seats[seat].is_taken() && standing(seat) == standing(leader));
    state.opponents(leader).any(|seat| tied[seat]).then_some(tied)
}

fn decide(arena: &Arena, state: &mut State) {
    let winning_team = state.ranking(arena).next().and_then(|seat| state.players[seat].team);
    for (place, seat) in (0..).zip(state.ranking(arena)) {
        let team = state.players[seat].team;
        state.round.places[seat] = Some(if team.is_some() { u8::from(team != winning_team) } else { place });
    }
    state.round.enter(Phase::Over);
    cup::award_points(state);
}

fn end_match(arena: &Arena, state: &mut State) {
    cup::place_by_points(state);
    state.round.enter(Phase::Podium);
    state.ball = None;
    state.base.winner = Some(state.ranking(arena).next().unwrap_or(0) as u8);
    // Nobody slides off it.
    state.base.rules.sliding = false;
    for (rank, seat) in state.ranking(arena).enumerate() {
        let position = state.podium_spot(arena, rank);
        let held = &mut state.base.seats[seat];
        held.body = Body {
            scheme: held.body.scheme,
            ..Body::placed(arena.world(), Form::Ant, position, Angle::HALF)
        };
        held.shell = None;
        let player = &mut state.players[seat];
        *player = super::Player { team: player.team, is_filler: player.is_filler, ..player.rested() };
    }
}
