//! Everything that changes in a match under rules 2.

use serde::{Deserialize, Serialize};

use super::pickups::PICKUPS;
use super::{
    Arena, Arenas, Ball, Bot, Cup, Mode, Objective, Options, Phase, Pickup, Player, Program, Round, round,
    teams,
};
use crate::{Body, Occupant, Rng, Rules, SEATS, Seat};

/// Everything that changes in a match. A snapshot is a copy of this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The tick, the bodies, the round's scores and the match's winner. Its seed is new for each round.
    pub base: crate::State,
    /// The host's choices.
    pub options: Options,
    /// The one that is being played.
    pub round: Round,
    /// What its mode keeps track of.
    pub objective: Objective,
    /// If the match is one.
    pub cup: Option<Cup>,
    /// By seat.
    pub players: [Player; SEATS],
    /// In the modes that have one.
    pub ball: Option<Ball>,
    /// By spot. [`State::pickup_spots`] says where they are.
    pub pickups: [Pickup; PICKUPS],
}

impl State {
    /// A match with every seat empty. A mode that the map cannot hold gives way to Hill.
    pub fn new(arenas: &Arenas, options: Options, seed: u64) -> Self {
        let (cup, mode) = match options.program {
            Program::Single(mode) => (None, mode),
            Program::Cup { rounds } => {
                let cup = Cup::draw(arenas, rounds, seed);
                (Some(cup), cup.mode_of(0))
            }
        };
        let rules = Rules { sliding: options.sliding, ..Rules::default() };
        let mut state = Self {
            base: crate::State { rules, seed, ..crate::State::default() },
            options,
            round: Round::default(),
            objective: Objective::Roam(Default::default()),
            cup,
            players: Default::default(),
            ball: None,
            pickups: Default::default(),
        };
        round::begin(arenas, &mut state, Round::default(), mode);
        state
    }

    /// Gives each seat to its occupant and owner. Whoever already owns one keeps body and score.
    pub fn reseat(&mut self, arenas: &Arenas, roster: [(Occupant, u64); SEATS]) {
        let arena = self.arena(arenas);
        // A latecomer to a cup starts level with the last.
        let stayers = self.seats().filter(|&seat| !self.players[seat].is_filler);
        let cup_points = stayers.map(|seat| self.players[seat].cup_points).min().unwrap_or(0);
        let mut newcomers = [false; SEATS];
        for (seat, (occupant, owner)) in roster.into_iter().enumerate() {
            let (held, is_filler) = (&mut self.base.seats[seat], self.players[seat].is_filler);
            if occupant == Occupant::Empty {
                if !is_filler {
                    self.vacate(seat);
                }
            } else if held.is_taken() && held.owner == owner && !is_filler {
                held.occupant = occupant;
            } else {
                self.occupy(seat, occupant, owner);
                self.players[seat].cup_points = cup_points;
                newcomers[seat] = true;
            }
        }
        self.admit(arena, newcomers);
    }

    /// Puts those who have just been seated in teams, and then on the map.
    pub(super) fn admit(&mut self, arena: &Arena, mut newcomers: [bool; SEATS]) {
        if self.mode().has_teams() {
            teams::assign(self);
            // Once the round is decided, nobody needs an opponent.
            if self.round.is_open() && self.options.evens_teams {
                teams::even_out(self, &mut newcomers);
            }
        }
        for seat in self.seats().filter(|&seat| newcomers[seat]) {
            let mut objective = self.objective;
            self.base.seats[seat].body = objective.rules_mut().spawn(arena, self, seat);
            self.objective = objective;
        }
    }

    pub(super) fn occupy(&mut self, seat: usize, occupant: Occupant, owner: u64) {
        self.vacate(seat);
        self.base.seats[seat] = Seat { occupant, owner, ..Seat::default() };
        self.players[seat].bot = Bot::new(self.options.bot_level, self.lot(seat).rotate_left(32));
    }

    pub(super) fn vacate(&mut self, seat: usize) {
        self.base.seats[seat] = Seat::default();
        self.players[seat] = Player::default();
        self.round.forget(seat);
    }

    /// Where the round is played.
    pub fn arena<'a>(&self, arenas: &'a Arenas) -> &'a Arena {
        arenas.get(self.round.arena)
    }

    /// Of the round.
    pub fn mode(&self) -> Mode {
        self.objective.mode()
    }

    /// Those that are taken.
    pub fn seats(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let is_taken = self.base.seats.each_ref().map(Seat::is_taken);
        (0..SEATS).filter(move |&seat| is_taken[seat])
    }

    /// Who has won the match: one seat or a whole team, and nobody until it is over.
    pub fn winners(&self) -> impl Iterator<Item = usize> {
        let is_over = self.round.phase == Phase::Podium;
        self.seats().filter(move |&seat| is_over && self.round.places[seat] == Some(0))
    }

    pub(super) fn body(&self, seat: usize) -> &Body {
        &self.base.seats[seat].body
    }

    /// Everyone whom this seat can hit.
    #[doc(hidden)]
    pub fn opponents(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        let teams = self.players.each_ref().map(|player| player.team);
        self.seats()
            .filter(move |&other| other != seat && (teams[seat].is_none() || teams[seat] != teams[other]))
    }

    /// The taken seats, in an order that is new on every tick. Whoever goes first wins a contested spot.
    pub(super) fn turn_order(&self) -> impl Iterator<Item = usize> + use<> {
        let mut rng = Rng(self.base.seed ^ u64::from(self.base.tick));
        let mut order: [usize; SEATS] = core::array::from_fn(|seat| seat);
        for last in (1..SEATS).rev() {
            order.swap(last, rng.below(last as u32 + 1) as usize);
        }
        let is_taken = self.base.seats.each_ref().map(Seat::is_taken);
        order.into_iter().filter(move |&seat| is_taken[seat])
    }

    /// A number drawn for a seat in this round, to decide what nothing else does.
    pub(super) fn lot(&self, seat: usize) -> u64 {
        Rng(Rng(self.base.seed).bits() ^ seat as u64).bits()
    }

    /// Which of the eight starting places is this seat's, by lot.
    pub(super) fn starting_place(&self, seat: usize) -> usize {
        (0..SEATS).filter(|&other| self.lot(other) < self.lot(seat)).count()
    }
}
