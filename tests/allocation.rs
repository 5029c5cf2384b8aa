//! The simulation allocates nothing per tick. This has a process to itself, to count in.

use std::alloc::System;

use antics_session::Pilot;
use antics_session::synctest::Script;
use antics_sim::{Occupant, Rules, SEATS, State, step};
use antics_tests::worlds::shipped;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let (world, mut script) = (shipped("sandpit"), Script::new(1));
    let mut state = State::new(&world, Rules::default(), 1);
    (0..SEATS).for_each(|seat| state.seat(&world, seat, [Occupant::Human, Occupant::Bot][seat / 6], 1));

    let region = Region::new(ALLOCATOR);
    for _ in 0..15_000 {
        let inputs = std::array::from_fn(|seat| script.read(&world, &state, seat));
        step(&world, &mut state, &inputs);
        std::hint::black_box(state.checksum());
    }
    assert_eq!((region.change().allocations, state.winner.is_some()), (0, true));
    std::hint::black_box(state.to_bytes());
    assert!(region.change().allocations > 0, "the counter does not count");
    println!("test a_whole_match_allocates_nothing ... ok");
}
