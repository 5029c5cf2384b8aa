//! Tables of Antics: real peers on the in-memory network, in virtual time.

use antics_content::{Level, parse_tuning, shipped_tuning};
use antics_rollback::testing::{Conditions, Scenario};
use antics_rollback::{Attachment, Game, Peer};
use antics_room::{Entry, Intent, MatchSettings, Setup};
use antics_session::{Antics, FullReport, Report, add_to_score};
use antics_sim::{Form, Rng};

use crate::pilots::{Fidget, cruiser};
use crate::worlds::arena;

/// Its machines fidget, or cruise if it is calm.
pub type Table = antics_rollback::testing::Table<Antics>;

/// No score or clock, so that a match never ends.
pub fn roam() -> MatchSettings {
    MatchSettings { free_roam: true, ..MatchSettings::default() }
}

/// 20 ms of jitter, and 5% loss in bursts of two.
pub fn bursty(round_trip_ms: u32) -> Conditions {
    Conditions { jitter_ms: 20, loss_percent: 5, burst: 2, ..Conditions::round_trip(round_trip_ms) }
}

/// What a host opens a room with.
pub fn setup(settings: MatchSettings, level: &Level) -> Setup {
    match (Entry::Host { settings, level: level.to_bytes() }).into() {
        Intent::Host(setup) => setup,
        _ => unreachable!("a host's entry is a host's intent"),
    }
}

/// A free roam in the arena.
pub fn scenario() -> Scenario<Antics> {
    let mut scenario = Scenario::default();
    scenario.setup = setup(roam(), &arena());
    scenario.tuning = antics_session::tuning(&shipped_tuning());
    scenario.alteration = Some(add_to_score);
    scenario.pilot = |seed, machine, is_calm| {
        let form = Form::ALL[machine % Form::ALL.len()];
        if is_calm { Box::new(cruiser(seed, form)) } else { Box::new(Fidget::new(seed, form, true)) }
    };
    scenario
}

/// The shipped tuning, with these changes.
pub fn tuning_from(text: &str) -> antics_rollback::Tuning {
    antics_session::tuning(&parse_tuning(text).unwrap())
}

/// With no machine yet.
pub fn empty(seed: u64, conditions: Conditions) -> Table {
    Table::new(seed, conditions, scenario())
}

/// A free roam that all of `players` are playing.
#[track_caller]
pub fn playing(seed: u64, conditions: Conditions, players: usize) -> Table {
    Table::playing(seed, conditions, scenario(), players)
}

/// A lobby in which nobody is ready until the test says so.
pub fn lobby(people: usize) -> Table {
    let mut table = empty(1, Conditions::round_trip(60));
    table.open(setup(roam(), &arena()));
    for count in 1..=people {
        table.machines[count - 1].is_eager = false;
        table.expect(5.0, "everyone to be in", |table| {
            table
                .live()
                .all(|(_, peer)| peer.room().state().is_some_and(|room| room.members().count() == count))
        });
        if count < people {
            table.join();
        }
    }
    table
}

/// On every machine that it has so far.
pub fn play_as_the_baseline<G: Game>(table: &mut antics_rollback::testing::Table<G>) {
    (0..table.machines.len()).for_each(|machine| table.peer_mut(machine).play_as_the_baseline());
}

/// What a machine's `--report` would say now.
pub fn report(peer: &Peer<Antics>) -> Report {
    FullReport::of(peer).report
}

/// Stands for an avatar, where only its size matters.
pub fn noise(seed: u64, bytes: usize) -> Attachment {
    let mut rng = Rng(seed);
    Attachment::new((0..bytes).map(|_| rng.below(256) as u8).collect::<Vec<_>>())
}
