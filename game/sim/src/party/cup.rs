//! The cup: rounds of changing modes and maps, and points for the places.

use core::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Arenas, Mode, Player, Program, Round, State, round};
use crate::{Rng, SEATS};

const PLACE_POINTS: [u16; SEATS] = [10, 7, 5, 4, 3, 2, 1, 0];
/// For each member of the winning team and of the other. Four winners cannot all be worth a first place.
const TEAM_POINTS: [u16; 2] = [7, 3];

/// The plan of a cup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cup {
    /// Without a decider.
    pub rounds: u8,
    /// They take turns in this order.
    pub modes: [Mode; 3],
}

impl Cup {
    pub(super) fn draw(arenas: &Arenas, rounds: u8, seed: u64) -> Self {
        let mut rng = Rng(seed);
        let mut modes = [Mode::Hill, Mode::Race, Mode::Ball];
        modes.swap(1, 1 + rng.below(2) as usize);
        modes.rotate_left(rng.below(3) as usize);
        // The first round is on the host's map, and every map holds Hill.
        while arenas.get(0).lack(modes[0]).is_some() {
            modes.rotate_left(1);
        }
        let [fewest, most] = Program::CUP_ROUNDS;
        Self { rounds: rounds.clamp(fewest, most), modes }
    }

    /// Of a round, by its number. A decider is Hill.
    pub fn mode_of(&self, number: u8) -> Mode {
        if number < self.rounds { self.modes[usize::from(number) % self.modes.len()] } else { Mode::Hill }
    }

    /// Of a round, by its number: the next map that can hold its mode, unless the cup stays at home.
    pub fn arena_of(&self, arenas: &Arenas, number: u8) -> u8 {
        if arenas.stays_at_home && arenas.get(0).lack(self.mode_of(number)).is_none() {
            return 0;
        }
        // The second time round, each mode moves on a map.
        let first = u16::from(number) + u16::from(number) / self.modes.len() as u16;
        let count = u16::from(arenas.count());
        let mut in_turn = (first..first + count).map(|index| (index % count) as u8);
        in_turn.find(|&index| arenas.get(index).lack(self.mode_of(number)).is_none()).unwrap_or(0)
    }
}

impl State {
    /// What a seat's place in this round is worth. A decider is worth one point, to its winner.
    pub fn cup_points_earned(&self, seat: usize) -> u16 {
        let (Some(cup), Some(place)) = (self.cup, self.round.places[seat]) else { return 0 };
        let player = &self.players[seat];
        if player.is_filler {
            0
        } else if self.round.number >= cup.rounds {
            u16::from(place == 0 && self.round.contenders[seat])
        } else if player.team.is_some() {
            TEAM_POINTS[usize::from(place.min(1))]
        } else {
            PLACE_POINTS[usize::from(place)]
        }
    }

    /// Everyone in the cup, the leader first. Of two with equal points, the better in the latest round leads.
    pub fn standings(&self) -> impl Iterator<Item = usize> + use<> {
        let mut order: [usize; SEATS] = core::array::from_fn(|seat| seat);
        order.sort_unstable_by_key(|&seat| {
            (
                Reverse(self.players[seat].cup_points),
                self.round.places[seat].unwrap_or(u8::MAX),
                self.lot(seat),
            )
        });
        let is_in: [bool; SEATS] =
            core::array::from_fn(|seat| self.base.seats[seat].is_taken() && !self.players[seat].is_filler);
        order.into_iter().filter(move |&seat| is_in[seat])
    }
}

pub(super) fn award_points(state: &mut State) {
    for seat in state.seats() {
        let earned = state.cup_points_earned(seat);
        state.players[seat].cup_points = state.players[seat].cup_points.saturating_add(earned);
    }
}

/// Whether another round follows this one.
pub(super) fn goes_on(state: &State) -> bool {
    let played = state.round.number.saturating_add(1);
    state.cup.is_some_and(|cup| played < cup.rounds || played == cup.rounds && tied_leaders(state).is_some())
}

fn tied_leaders(state: &State) -> Option<[bool; SEATS]> {
    let most = state.players[state.standings().next()?].cup_points;
    let mut tied = [false; SEATS];
    for seat in state.standings() {
        tied[seat] = state.players[seat].cup_points == most;
    }
    (tied.iter().filter(|&&is_tied| is_tied).count() > 1).then_some(tied)
}

pub(super) fn begin_next_round(arenas: &Arenas, state: &mut State) {
    let Some(cup) = state.cup else { return };
    let number = state.round.number.saturating_add(1);
    let mut next = Round { number, arena: cup.arena_of(arenas, number), ..Round::default() };
    if number >= cup.rounds {
        // If all but one of the tied have left meanwhile, it is theirs at once.
        let leader = state.standings().next();
        next.contenders = tied_leaders(state).unwrap_or(core::array::from_fn(|seat| Some(seat) == leader));
        next.had_sudden_death = true;
    }
    state.base.seed = Rng(state.base.seed).bits();
    round::begin(arenas, state, next, cup.mode_of(number));
    for seat in state.seats() {
        state.players[seat].settling_ticks = Player::SETTLING_TICKS;
    }
}

/// At the end of a cup, the places become those of the whole of it.
pub(super) fn place_by_points(state: &mut State) {
    if state.cup.is_none() {
        return;
    }
    for seat in state.seats() {
        if state.players[seat].is_filler {
            state.vacate(seat);
        }
    }
    for (place, seat) in (0..).zip(state.standings()) {
        state.round.places[seat] = Some(place);
    }
}
