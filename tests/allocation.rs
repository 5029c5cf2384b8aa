//! The simulation allocates nothing per tick, and no avatar allocates without bound. This has a process to itself, to count in.

use std::alloc::System;

use antics_content::FullTuning;
use antics_rollback::Game;
use antics_session::synctest::Script;
use antics_session::{Match, MatchRules, Party, Pilot, Venue};
use antics_sim::party::Mode;
use antics_sim::{Input, Occupant, Rng, Rules, SEATS, State, checksum, step};
use antics_tests::hostile_avatars::{decoder, reader};
use antics_tests::party::seated;
use antics_tests::worlds::{level, shipped};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// All that was allocated, freed or not, which is more than was ever held.
const AVATAR_BYTES: usize = 64_000_000;

fn main() {
    a_whole_match_allocates_nothing();
    a_whole_cup_allocates_nothing();
    no_small_avatar_allocates_much();
}

fn no_small_avatar_allocates_much() {
    let mut rng = Rng(2026);
    for feed in [reader, decoder] {
        feed(&[0]);
        for _ in 0..1000 {
            let data: Vec<_> = (0..5 + rng.below(12)).map(|_| rng.below(256) as u8).collect();
            let region = Region::new(ALLOCATOR);
            feed(&data);
            assert!(region.change().bytes_allocated < AVATAR_BYTES, "{data:?}: {:?}", region.change());
        }
    }
    println!("test no_small_avatar_allocates_much ... ok");
}

fn a_whole_match_allocates_nothing() {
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

fn a_whole_cup_allocates_nothing() {
    let (venue, mut rng) = (Venue::new(level("sandpit"), &FullTuning::shipped()), Rng(1));
    for rules in [MatchRules::cup(), MatchRules::of(Mode::Roam)] {
        let mut party = seated(venue.arenas(), rules.options().unwrap(), 1, Occupant::Bot, SEATS - 1);
        party.base.seats[..3].iter_mut().for_each(|seat| seat.occupant = Occupant::Human);
        let mut state = Match::Party(party);

        let region = Region::new(ALLOCATOR);
        for _ in 0..if party.cup.is_some() { 60_000 } else { 2000 } {
            let inputs: [Input; SEATS] = std::array::from_fn(|_| Input(rng.bits().to_le_bytes()));
            Party::step(&venue, &mut state, &inputs);
            std::hint::black_box(checksum(&state));
        }
        assert_eq!((region.change().allocations, Party::is_over(&state)), (0, party.cup.is_some()));
    }
    println!("test a_whole_cup_allocates_nothing ... ok");
}
