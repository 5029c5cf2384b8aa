//! All that a run depends on, drawn from its seed.

use std::time::Duration;

use antics_room::{MAX_LOCAL_SEATS, SEATS};

use crate::Game;
use crate::chance::Chance;
use crate::testing::Conditions;

pub(super) const MAX_SPECTATORS: usize = 3;
pub(super) const MAX_MACHINES: usize = SEATS + MAX_SPECTATORS;

/// One run of the simulator.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Of the network, the input and the faults.
    pub seed: u64,
    /// The machines that play at the start.
    pub peers: usize,
    /// How many seats they hold beyond one each.
    pub extra_seats: usize,
    /// At the start.
    pub spectators: usize,
    /// Of every path.
    pub conditions: Conditions,
    /// Every machine's upload, in bits a second.
    pub upload: Option<u32>,
    /// Plays the scenario's large level, if it has one.
    pub has_large_level: bool,
    /// How many strike.
    pub faults: u32,
    /// Faults begin in the lobby, so that they hit the start of the match.
    pub starts_early: bool,
    /// Undisturbed play before the first fault, so that the faults hit a later moment of the match.
    pub quiet: Duration,
    /// If the scenario has an alteration.
    pub injects_desync: bool,
    /// Input changes all the time, and peers are pumped twice a tick. That takes several times as long to run.
    pub is_hectic: bool,
    /// Tells the run's story on standard error.
    pub is_verbose: bool,
}

impl Options {
    /// Within the game's number of seats.
    pub fn from_seed<G: Game>(seed: u64) -> Self {
        let mut chance = Chance::new(seed);
        let one_way_ms = 5 + chance.below(100);
        let conditions = Conditions {
            one_way_ms,
            jitter_ms: chance.below(one_way_ms / 2),
            loss_percent: chance.below(8),
            burst: chance.below(4),
            duplicate_percent: chance.below(5),
        };
        let peers = G::SEATS.min(2 + chance.below(G::SEATS as u32 - 1) as usize);
        let most_extra_seats = (G::SEATS - peers).min(peers * (MAX_LOCAL_SEATS - 1)) as u32;
        Self {
            seed,
            peers,
            conditions,
            faults: 2 + chance.below(9),
            starts_early: chance.one_in(4),
            injects_desync: chance.one_in(8),
            spectators: chance.below(3) as usize,
            upload: chance.one_in(3).then(|| 1_000_000 + chance.below(3_000_000)),
            has_large_level: chance.one_in(4),
            is_hectic: chance.one_in(16),
            extra_seats: if chance.one_in(3) { chance.below(most_extra_seats + 1) as usize } else { 0 },
            quiet: Duration::ZERO,
            is_verbose: false,
        }
    }

    /// The extra seats fill one machine after another, from one that the seed picks.
    pub(super) fn seats_by_machine(&self) -> Vec<usize> {
        let mut seats = vec![1; self.peers];
        for extra in 0..self.extra_seats {
            seats[(self.seed as usize % self.peers + extra / (MAX_LOCAL_SEATS - 1)) % self.peers] += 1;
        }
        seats
    }
}
