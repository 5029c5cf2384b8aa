//! Games with the mistakes that people make, and what the sync test and the simulator say of each.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};

use antics_rollback::room::{Closed, Membership};
use antics_rollback::testing::{Conditions, Scenario, Table, faults};
use antics_rollback::{Game, MAX_STATE_BYTES, Seat, SyncTest, SyncTestOptions, Tuning};
use serde::{Deserialize, Serialize};

const NONE: u8 = 0;
const STEP_READS_A_GLOBAL: u8 = 1;
const START_READS_A_GLOBAL: u8 = 2;
const FIELD_IS_SKIPPED: u8 = 3;
const SET_IS_UNORDERED: u8 = 4;
const CHECK_IS_TOO_STRICT: u8 = 5;
const STATE_GROWS: u8 = 6;

static CALLS: AtomicU32 = AtomicU32::new(1);

struct Counter<const MISTAKE: u8>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct State {
    tick: u32,
    total: u32,
    #[serde(skip)]
    cached: u32,
    seen: HashSet<u32>,
    text: String,
}

impl<const MISTAKE: u8> Game for Counter<MISTAKE> {
    const NAME: &'static str = "Counter";
    const SEATS: usize = 2;
    type World = ();
    type State = State;
    type Input = u8;
    type Settings = ();
    type Track = ();

    fn load(level: &[u8], _: &Tuning) -> Result<(), String> {
        if level.is_empty() { Ok(()) } else { Err("it has no levels".into()) }
    }

    fn start(_: &(), _: &(), _: u64) -> State {
        let total = if MISTAKE == START_READS_A_GLOBAL { CALLS.fetch_add(1, Ordering::Relaxed) } else { 0 };
        State { total, ..State::default() }
    }

    fn reseat(_: &(), _: &mut State, _: &[Seat]) {}

    fn step(_: &(), state: &mut State, inputs: &[u8]) {
        state.tick += 1;
        state.total = state.total.wrapping_add(u32::from(inputs[0]) + u32::from(inputs[1]));
        match MISTAKE {
            _ if state.tick != 40 => {}
            STEP_READS_A_GLOBAL => state.total += CALLS.fetch_add(1, Ordering::Relaxed),
            FIELD_IS_SKIPPED => state.cached = 1,
            SET_IS_UNORDERED => state.seen.extend(0..64),
            STATE_GROWS => state.text = "a".repeat(MAX_STATE_BYTES),
            _ => {}
        }
    }

    fn is_over(_: &State) -> bool {
        false
    }

    fn check(_: &(), state: &State) -> Result<(), String> {
        if MISTAKE == CHECK_IS_TOO_STRICT && state.tick >= 40 { Err("too late".into()) } else { Ok(()) }
    }
}

fn complaint<const MISTAKE: u8>(options: SyncTestOptions<Counter<MISTAKE>>) -> String {
    SyncTest::new(options)
        .and_then(|mut test| test.run(100))
        .err()
        .map(|failure| failure.to_string())
        .unwrap_or_default()
}

#[test]
fn the_sync_test_says_what_is_wrong_and_where() {
    assert_eq!(complaint::<NONE>(Default::default()), "");
    let cases = [
        (
            complaint::<STEP_READS_A_GLOBAL>(Default::default()),
            ["`step` is not deterministic", "tick 40", "total: "],
        ),
        (
            complaint::<START_READS_A_GLOBAL>(Default::default()),
            ["`start` or `reseat` is not deterministic", "tick 0", "total: "],
        ),
        (
            complaint::<FIELD_IS_SKIPPED>(Default::default()),
            ["does not survive its own encoding", "tick 40", "skips a field"],
        ),
        (
            complaint::<SET_IS_UNORDERED>(Default::default()),
            ["does not survive its own encoding", "tick 40", "HashSet"],
        ),
        (
            complaint::<CHECK_IS_TOO_STRICT>(Default::default()),
            ["does not survive its own encoding", "tick 40", "too late"],
        ),
        (
            complaint::<STATE_GROWS>(Default::default()),
            ["does not survive its own encoding", "tick 40", "the limit is"],
        ),
    ];
    for (complaint, parts) in cases {
        assert!(parts.iter().all(|part| complaint.contains(part)), "{complaint}");
    }
}

#[test]
fn wrong_options_are_refused_with_the_reason() {
    let refusal = |change: fn(&mut SyncTestOptions<Counter<NONE>>)| {
        let mut options = SyncTestOptions::default();
        change(&mut options);
        complaint(options)
    };
    assert!(refusal(|options| options.players = 3).contains("1 to 2 players"));
    assert!(refusal(|options| options.check_distance = 13).contains("from 2 to 12"));
    assert!(refusal(|options| options.level = vec![1]).contains("it has no levels"));
}

#[test]
fn the_fault_simulator_fails_a_game_that_is_not_deterministic_and_passes_one_that_is() {
    assert_eq!(
        faults::failing_seeds(&Scenario::<Counter<STEP_READS_A_GLOBAL>>::default(), 0..4),
        [0, 1, 2, 3]
    );
    assert_eq!(faults::failing_seeds(&Scenario::<Counter<NONE>>::default(), 0..4), [0; 0]);
}

#[test]
fn a_state_over_the_limit_is_refused_with_its_size() {
    let mut table =
        Table::playing(1, Conditions::round_trip(40), Scenario::<Counter<STATE_GROWS>>::default(), 1);
    table.run(2.0);
    let guest = table.join();
    table.expect(3.0, "a refusal", |table| {
        matches!(table.membership(guest), Membership::Closed(Closed::Damaged(why)) if why.contains("the limit is"))
    });
}

#[test]
fn a_hosts_level_that_does_not_load_is_refused_and_the_room_stays_open() {
    let mut table = Table::new(1, Conditions::round_trip(40), Scenario::<Counter<NONE>>::default());
    let host = table.open(Default::default());
    table.run(1.0);
    assert_eq!(table.peer_mut(host).set_level(vec![1]), Err("it has no levels".into()));
    table.join();
    table.expect_play(3.0);
}
