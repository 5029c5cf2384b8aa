//! The fault simulator: real rooms and sessions under everything that a seed can think of.

mod strikes;
mod verdict;

use std::collections::BTreeMap;
use std::time::Duration;

use antics_room::{MatchSettings, PlayerId};
use antics_sim::Rng;
use strikes::Trouble;

use crate::network::Conditions;
use crate::table::{Table, roam};
use crate::worlds::{arena, rough};

/// All that a run depends on, drawn from its seed.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    pub peers: usize,
    pub spectators: usize,
    pub conditions: Conditions,
    /// Every machine's upload, in bits a second.
    pub upload: Option<u32>,
    /// A map that takes many packets, so that faults hit its transfer.
    pub has_large_map: bool,
    pub faults: u32,
    /// Faults begin in the lobby, so that they hit the start of the match.
    pub starts_early: bool,
    pub injects_desync: bool,
    /// Every mouse moves on every tick, and peers are pumped twice a tick. That takes several times as long to run.
    pub is_hectic: bool,
}

impl Options {
    pub fn from_seed(seed: u64) -> Self {
        let mut rng = Rng(seed);
        let one_way_ms = 5 + rng.below(100);
        let conditions = Conditions {
            one_way_ms,
            jitter_ms: rng.below(one_way_ms / 2),
            loss_percent: rng.below(8),
            burst: rng.below(4),
            duplicate_percent: rng.below(5),
        };
        Self {
            seed,
            peers: 2 + rng.below(7) as usize,
            conditions,
            faults: 2 + rng.below(9),
            starts_early: rng.below(4) == 0,
            injects_desync: rng.below(8) == 0,
            spectators: rng.below(3) as usize,
            upload: (rng.below(3) == 0).then(|| 1_000_000 + rng.below(3_000_000)),
            has_large_map: rng.below(4) == 0,
            is_hectic: rng.below(16) == 0,
        }
    }
}

/// Eight players, and as many spectators as a run can come to have.
const MAX_MACHINES: usize = 11;

struct Run {
    table: Table,
    rng: Rng,
    /// What is wrong now, and until when.
    troubles: Vec<(Duration, Trouble)>,
    spectators: Vec<usize>,
    /// By machine: for how long some cut or freeze has been in force since it started.
    obstructed: BTreeMap<usize, Duration>,
    is_verbose: bool,
}

/// Panics if a promise is broken. Returns a hash of everything that was confirmed.
pub fn simulate(options: Options, is_verbose: bool) -> u64 {
    let mut table = Table::new(options.seed, options.conditions);
    table.is_calm = !options.is_hectic;
    table.step = Duration::from_millis(if options.is_hectic { 8 } else { 16 });
    table.witness.iter_mut().for_each(|witness| witness.expects_desync = options.injects_desync);
    if let Some(bits_per_second) = options.upload {
        table.network.wires().uploads = (0..MAX_MACHINES).map(|machine| (machine, bits_per_second)).collect();
    }
    let start_at = if options.starts_early { 2 } else { options.peers as u8 };
    let level = if options.has_large_map { rough(97) } else { arena() };
    table.host(MatchSettings { start_at: Some(start_at), bots: 1, ..roam() }, &level);
    for guest in 1..options.peers {
        table.add(|client, _| client.inject_desync = (options.injects_desync && guest == 1).then_some(120));
    }
    let spectators = (0..options.spectators).map(|_| table.watch()).collect();
    let mut founders: Vec<(usize, PlayerId)> = Vec::new();
    if !options.starts_early {
        table.expect(15.0, "the match to start", Table::is_united);
        founders = table.charter(0).players().collect();
    }

    let rng = Rng(options.seed ^ 0xfa17);
    let mut run =
        Run { table, rng, troubles: Vec::new(), spectators, obstructed: BTreeMap::new(), is_verbose };
    for _ in 0..options.faults {
        // Often so soon that it lands inside the transition that the last one caused.
        let pauses_ms = [run.rng.below(300), 1950 + run.rng.below(500), run.rng.below(2000)];
        let pause_ms = pauses_ms[run.rng.below(3) as usize];
        run.pass(pause_ms);
        run.strike();
    }
    while !run.troubles.is_empty() {
        run.pass(8);
    }
    run.judge(&founders, options)
}

impl Run {
    fn pass(&mut self, ms: u32) {
        let until = self.table.now + Duration::from_millis(ms.into());
        while self.table.now < until {
            self.table.advance();
            self.apply_troubles();
        }
    }
}
