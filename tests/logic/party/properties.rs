//! What holds under rules 2, whatever anyone presses, tunes or sends.

use antics_content::FullTuning;
use antics_rollback::Game;
use antics_session::{Match, Party};
use antics_sim::party::{self, Arenas, Mode, Options, Program, State};
use antics_sim::{Input, Occupant, SEATS};
use antics_tests::hostile::try_party_state;
use antics_tests::party::{LAWN, arenas, lawn, seated};
use antics_tests::worlds::level;
use proptest::prelude::*;
use serde_json::Value;

use crate::determinism::leaves;
use crate::properties::{held_inputs, trespass};
use crate::seeded;

const PROGRAMS: [Program; 5] = [
    Program::Single(Mode::Hill),
    Program::Single(Mode::Race),
    Program::Single(Mode::Ball),
    Program::Single(Mode::Roam),
    Program::Cup { rounds: 3 },
];

static MOLEHILL: std::sync::LazyLock<Arenas> =
    std::sync::LazyLock::new(|| arenas(level("molehill"), &FullTuning::shipped()));

/// Half of them are bots, which bring on the fights.
fn mixed(arenas: &Arenas, program: Program, seed: u64) -> State {
    let mut state = seated(arenas, Options::new(program), seed, Occupant::Human, SEATS);
    state.base.seats[..4].iter_mut().for_each(|seat| seat.occupant = Occupant::Bot);
    state
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_input_puts_a_body_where_it_cannot_be(stints in held_inputs(), program in 0..PROGRAMS.len(), seed: u64) {
        let mut state = mixed(&MOLEHILL, PROGRAMS[program], seed);
        for (bytes, ticks) in stints {
            for _ in 0..ticks {
                party::step(&MOLEHILL, &mut state, &bytes.map(Input));
                for seat in &state.base.seats {
                    prop_assert_eq!(trespass(MOLEHILL.get(0).world(), &seat.body), None, "{:?}", seat.body);
                }
            }
            prop_assert_eq!(state.check(&MOLEHILL), Ok(()));
            let sent = postcard::to_allocvec(&Match::Party(state)).unwrap();
            prop_assert_eq!(Party::decode(&sent), Some(Match::Party(state)));
        }
    }

    #[test]
    fn no_tuning_within_its_ranges_overflows(stints in held_inputs(), extremes in any::<[u8; 32]>()) {
        let mut tuning = FullTuning::shipped();
        for (index, field) in tuning.party.fields().into_iter().chain(tuning.base.fields()).enumerate() {
            let choice = extremes[index / 4 % 32] >> (index % 4 * 2) & 3;
            *field.value = [field.min, field.max, *field.value, *field.value][usize::from(choice)];
        }
        let arenas = arenas(lawn(), &tuning);
        for program in PROGRAMS {
            let mut state = mixed(&arenas, program, 1);
            for &(bytes, ticks) in &stints {
                (0..ticks).for_each(|_| party::step(&arenas, &mut state, &bytes.map(Input)));
                prop_assert_eq!(state.check(&arenas), Ok(()));
            }
        }
    }
}

#[test]
fn a_state_with_any_number_at_an_extreme_is_refused_or_plays_on() {
    let extremes = serde_json::json!([0, 9, u8::MAX, u16::MAX, u32::MAX, i64::MAX, i64::MIN]);
    let (mut accepted, mut refused) = (0, 0);
    for program in PROGRAMS {
        let mut state = seated(&LAWN, Options::new(program), 1, Occupant::Bot, 2);
        (0..1500).for_each(|_| party::step(&LAWN, &mut state, &Default::default()));
        let (mut tree, mut paths) = (serde_json::to_value(state).unwrap(), Vec::new());
        leaves(&tree, String::new(), &mut paths);
        // The other seats are like the first.
        paths.retain(|path| !(1..SEATS).any(|seat| path.contains(&format!("s/{seat}/"))));
        for path in paths {
            let original = tree.pointer(&path).unwrap().clone();
            for extreme in extremes.as_array().unwrap().iter().chain([&original]) {
                *tree.pointer_mut(&path).unwrap() = Value::clone(extreme);
                let Ok(edited) = serde::Deserialize::deserialize(&tree) else { continue };
                let outcome = std::panic::catch_unwind(|| try_party_state(edited));
                let is_accepted = outcome.unwrap_or_else(|_| panic!("{program:?} with {path} = {extreme}"));
                *if is_accepted { &mut accepted } else { &mut refused } += 1;
            }
        }
    }
    assert!(accepted > 1000 && refused > 100, "{accepted} accepted and {refused} refused");
}
