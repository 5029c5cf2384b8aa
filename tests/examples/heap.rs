//! `cargo run --example heap`: the heap that two peers hold at the start of each of ten whole matches. The first is the baseline.
//!
//! It is a program of its own because counting allocations would slow the other benchmarks' baselines.

use std::alloc::System;
use std::process::ExitCode;

use antics_rollback::testing::Conditions;
use antics_room::MatchSettings;
use antics_tests::table::{empty, setup};
use antics_tests::targets::Targets;
use antics_tests::worlds::level;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() -> ExitCode {
    let mut targets = Targets::default();
    let region = Region::new(ALLOCATOR);
    let mut table = empty(1, Conditions { loss_percent: 5, ..Conditions::round_trip(100) });
    table.witness = None;
    table.open(setup(MatchSettings { bots: 6, start_at: Some(2), ..Default::default() }, &level("meadow")));
    table.join();
    table.expect_play(10.0);
    let held_kb = std::array::from_fn::<_, 10, _>(|ended| {
        table.expect(300.0, "a rematch", |table| table.room(0).epoch.matches as usize == ended + 2);
        table.run(10.0);
        // A real peer writes these out as it goes.
        table.machines.iter_mut().for_each(|machine| (machine.replay, machine.lines) = Default::default());
        (region.change().bytes_allocated - region.change().bytes_deallocated) / 1000
    });
    println!("  kB held by two peers after each match: {held_kb:?}");
    targets.check("the tenth is within 5% of the first", held_kb[9] * 100 <= held_kb[0] * 105);
    targets.exit_code()
}
