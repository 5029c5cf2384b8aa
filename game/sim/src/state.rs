use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{Body, Brain, Form, Rng, SEATS, Shell, World, Zone, checksum};

/// What a match is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Hold the hill.
    #[default]
    Hill,
    /// No score or clock.
    Roam,
}

/// What the host chooses for a match, apart from the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// What it is for.
    pub mode: Mode,
    /// Bodies slide down steep slopes.
    pub sliding: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { mode: Mode::Hill, sliding: true }
    }
}

/// Who plays a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    /// Nobody.
    #[default]
    Empty,
    /// A person, through their input.
    Human,
    /// The seat's own [`Brain`].
    Bot,
}

/// One of the eight places in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// Who plays it.
    pub occupant: Occupant,
    /// The id of the player who owns the seat, also while a bot stands in. 0 for the host's bots.
    pub owner: u64,
    /// In [`Seat::SCORE_PER_POINT`]ths of a point.
    pub score: u32,
    /// What they are, and where.
    pub body: Body,
    /// A tank has one in the air at most.
    pub shell: Option<Shell>,
    /// It thinks only while a bot plays.
    pub brain: Brain,
}

impl Seat {
    /// Ticks a second times the least common multiple of 1 to 8, so that sharing loses nothing.
    pub const SCORE_PER_POINT: u32 = 60 * 840;

    /// By a person or a bot.
    pub fn is_taken(&self) -> bool {
        self.occupant != Occupant::Empty
    }

    /// The score in whole points.
    pub fn points(&self) -> u32 {
        self.score / Self::SCORE_PER_POINT
    }
}

/// Everything that changes in a match. A snapshot is a copy of this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Steps taken since the match began.
    pub tick: u32,
    /// The host's choices.
    pub rules: Rules,
    /// All chance in the match comes from it.
    pub seed: u64,
    /// Where points are scored.
    pub zone: Zone,
    /// The seat, once the match is decided.
    pub winner: Option<u8>,
    /// Empty ones included.
    pub seats: [Seat; SEATS],
}

impl State {
    /// A match with every seat empty.
    pub fn new(world: &World, rules: Rules, seed: u64) -> Self {
        Self { rules, seed, zone: Zone::first(world, seed), ..Self::default() }
    }

    /// Gives a seat to someone. Whoever already owns it keeps body and score; anyone else spawns.
    pub fn seat(&mut self, world: &World, index: usize, occupant: Occupant, owner: u64) {
        let seat = &mut self.seats[index];
        if occupant == Occupant::Empty {
            *seat = Seat::default();
        } else if seat.is_taken() && seat.owner == owner {
            seat.occupant = occupant;
        } else {
            let position = world.map().spawns()[Self::spawn_point(self.seed, index)];
            let heading = (world.map().site(self.zone.site).position - position).heading();
            let body = Body::placed(world, Form::Ant, position, heading);
            let brain = Brain::new(Rng(self.seed ^ index as u64).bits());
            *seat = Seat { occupant, owner, body, brain, ..Seat::default() };
        }
    }

    /// The seed rotates the spawn points, so that no seat always starts in the same place.
    pub fn spawn_point(seed: u64, seat: usize) -> usize {
        (seat + (seed % SEATS as u64) as usize) % SEATS
    }

    /// With their numbers.
    pub fn taken_seats(&self) -> impl Iterator<Item = (usize, &Seat)> {
        self.seats.iter().enumerate().filter(|(_, seat)| seat.is_taken())
    }

    /// What peers compare.
    pub fn checksum(&self) -> u64 {
        checksum(self)
    }

    /// The canonical bytes, which [`State::from_bytes`] reads back.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data always encodes")
    }
}
