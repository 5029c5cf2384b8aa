//! The fault simulator: real peers under everything that a seed can think of. docs/netcode.md lists
//! the faults, and what must hold after them.

mod options;
mod strikes;
mod verdict;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use antics_room::{Intent, PlayerId};
use options::MAX_MACHINES;
pub use options::Options;
use strikes::Faults;

use super::{Scenario, Table};
use crate::{Game, InjectedDesync};

/// Soon after the start, so that other faults hit its repair.
const DESYNC_TICK: u32 = 120;

/// What a run that kept every promise came to.
#[non_exhaustive]
pub struct Outcome<G: Game> {
    /// A hash of everything that was confirmed. The same seed gives the same.
    pub trace: u64,
    /// Who had which seat before the first fault. Empty if the faults began in the lobby.
    pub founders: Vec<(usize, PlayerId)>,
    /// The players' confirmed state, once they had recovered.
    pub state: G::State,
}

/// Runs many seeds on every core. Returns those that fail, having printed why.
pub fn failing_seeds<G: Game>(scenario: &Scenario<G>, seeds: Range<u64>) -> Vec<u64> {
    failing(seeds, |seed| drop(simulate(scenario, Options::from_seed::<G>(seed))))
}

/// The seeds for which `run` panics, found on every core.
pub fn failing(seeds: Range<u64>, run: impl Fn(u64) + Sync) -> Vec<u64> {
    let fails = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| run(seed))).is_err();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut failures: Vec<u64> = std::thread::scope(|scope| {
        let start = |thread| {
            let share = seeds.clone().skip(thread).step_by(threads);
            scope.spawn(move || share.filter(fails).collect::<Vec<_>>())
        };
        let running: Vec<_> = (0..threads).map(start).collect();
        running.into_iter().flat_map(|thread| thread.join().expect("a run's panic is caught")).collect()
    });
    failures.sort_unstable();
    failures
}

/// One run. Panics if a promise is broken.
pub fn simulate<G: Game>(scenario: &Scenario<G>, mut options: Options) -> Outcome<G> {
    options.injects_desync &= scenario.alteration.is_some();
    let mut table = set_the_table(scenario, options);
    let spectators = (0..options.spectators).map(|_| table.watch()).collect();
    let mut founders = Vec::new();
    if !options.starts_early {
        table.expect(15.0, "the match to start", Table::is_united);
        for player in table.room(0).playing() {
            founders.extend(player.seats().iter().map(|&seat| (seat, player.id)));
        }
    }
    table.run(options.quiet.as_secs_f64());
    let mut faults = Faults::new(options, spectators);
    faults.run(&mut table);
    let state = verdict::judge(&mut table, &faults, &founders, options);
    Outcome { trace: table.witness.map_or(0, |witness| witness.trace), founders, state }
}

/// The players, with the first as the host.
fn set_the_table<G: Game>(scenario: &Scenario<G>, options: Options) -> Table<G> {
    let mut table = Table::new(options.seed, options.conditions, scenario.clone());
    table.is_calm = !options.is_hectic;
    table.plays_rematches = false;
    table.step = Duration::from_millis(if options.is_hectic { 8 } else { 16 });
    table.witness.iter_mut().for_each(|witness| witness.expects_desync = options.injects_desync);
    if let Some(bits_per_second) = options.upload {
        table.network.wires().uploads = (0..MAX_MACHINES).map(|machine| (machine, bits_per_second)).collect();
    }

    let mut setup = scenario.setup.clone();
    let seats = options.peers + options.extra_seats;
    setup.settings.start_at = Some(if options.starts_early { seats.min(2) } else { seats } as u8);
    setup.settings.bots = 1;
    if let (true, Some(level)) = (options.has_large_level, &scenario.large_level) {
        setup.level = level.clone();
    }
    for (machine, seats) in options.seats_by_machine().into_iter().enumerate() {
        table.add(|peer, _| {
            peer.visitor.seats = seats;
            if machine == 0 {
                peer.intent = Intent::Host(setup.clone());
            } else if machine == 1 && options.injects_desync {
                peer.injected_desync =
                    scenario.alteration.map(|alter| InjectedDesync::new(DESYNC_TICK, alter));
            }
        });
    }
    table
}
