//! Nobody waits for the slowest.

use std::time::Duration;

use antics_rollback::testing::Conditions;
use antics_sim::Occupant;
use antics_tests::table::{Table, playing};

/// The ticks that a machine confirms in ten seconds.
fn ticks_in_ten_seconds(table: &mut Table, index: usize) -> u32 {
    let before = table.state(index).tick;
    table.run(10.0);
    table.state(index).tick - before
}

#[test]
fn a_peer_that_keeps_freezing_is_named_told_why_stood_in_for_and_let_back() {
    // The first is also the coordinator.
    for (slow, other) in [(0, 1), (2, 0)] {
        let mut table = playing(1, Conditions::round_trip(100), 3);
        let seat = table.room(0).seat_of(table.id(slow)).unwrap();
        table.machines[slow].stutter = Duration::from_millis(700);
        table.run(3.0);
        let epoch = table.room(other).epoch.id;
        assert!(ticks_in_ten_seconds(&mut table, other) >= 595, "{}", table.describe());
        assert_eq!(
            (table.state(other).seats[seat].occupant, table.room(other).epoch.id),
            (Occupant::Bot, epoch)
        );
        assert!(table.has_heard(other, &format!("P{slow} cannot keep up")));
        assert!(table.has_heard(slow, "Your computer"), "{:?}", table.machines[slow].lines);
        assert!(table.state(other).tick - table.state(slow).tick < 120, "it watches meanwhile");

        table.machines[slow].stutter = Duration::ZERO;
        table.expect_play(5.0);
        assert_eq!(table.state(other).seats[seat].occupant, Occupant::Human);
        assert!(table.has_heard(slow, "You are playing again"));
        table.assert_in_sync();
    }
}

#[test]
fn a_peer_whose_connection_keeps_dropping_out_is_stood_in_for() {
    let mut table = playing(1, Conditions::round_trip(60), 3);
    let stutter = |table: &mut Table, seconds| {
        for _ in 0..seconds {
            table.network.wires().cuts.extend([(2, 0), (2, 1)]);
            table.run(0.7);
            table.heal();
            table.run(0.3);
        }
    };
    stutter(&mut table, 4);
    let before = table.state(0).tick;
    stutter(&mut table, 10);
    assert!(table.state(0).tick - before >= 595, "{}", table.describe());
    assert!(table.has_heard(2, "Your connection"), "{:?}", table.machines[2].lines);
    table.expect_play(5.0);
}

#[test]
fn one_hiccup_or_a_long_way_costs_nobody_their_place() {
    let mut table = playing(1, Conditions::round_trip(100), 3);
    let epoch = table.room(0).epoch.id;
    for _ in 0..3 {
        table.freeze(2, 1.2);
        table.run(20.0);
    }
    assert_eq!(table.room(0).epoch.id, epoch);

    let far = Conditions { jitter_ms: 30, loss_percent: 5, burst: 2, ..Conditions::round_trip(600) };
    let mut table = playing(1, far, 3);
    assert!(!table.run_until(30.0, |table| table.room(0).playing().count() < 3));
}

#[test]
fn when_everyone_is_slow_everyone_plays() {
    let mut table = playing(1, Conditions::round_trip(60), 2);
    table.machines.iter_mut().for_each(|machine| machine.stutter = Duration::from_millis(700));
    table.run(6.0);
    assert!(ticks_in_ten_seconds(&mut table, 0) > 150 && table.is_united(), "{}", table.describe());
}
