//! A slow machine and a thin line, with real peers on the in-memory link in virtual time.

use std::time::Duration;

use antics_rollback::testing::Conditions;
use antics_room::MatchSettings;
use antics_tests::table::{Table, empty, playing, roam, setup};
use antics_tests::worlds::rough;

use crate::Targets;

const SEEDS: u64 = 10;
const MEGABIT: u32 = 1_000_000;

/// The others' ticks a second over 20 s, starting 3 s after the trouble, and whether a bot ever stood in.
fn play_through(seed: u64, trouble: fn(&mut Table, usize)) -> (f64, bool) {
    let mut table = playing(seed, Conditions::round_trip(100), 3);
    // Each takes its turn, the coordinator too, and at a different point of the second.
    let (victim, other) = (seed as usize % 3, (seed as usize + 1) % 3);
    table.run(2.0 + seed as f64 * 0.1);
    trouble(&mut table, victim);
    let has_stand_in = |table: &Table| table.room(other).playing().count() < 3;
    let mut was_stood_in_for = false;
    let ticks = [3.0, 20.0].map(|seconds| {
        let end = table.now + Duration::from_secs_f64(seconds);
        was_stood_in_for |= table.run_until(seconds, has_stand_in);
        table.run(end.saturating_sub(table.now).as_secs_f64());
        table.state(other).tick
    });
    (f64::from(ticks[1] - ticks[0]) / 20.0, was_stood_in_for)
}

pub fn slowest(targets: &mut Targets) {
    let troubles: [(&str, bool, fn(&mut Table, usize)); 4] = [
        ("nothing happens", false, |_, _| {}),
        ("one freezes for 0.7 s of every second", true, |table, victim| {
            table.machines[victim].stutter = Duration::from_millis(700);
        }),
        ("one freezes once, for 1 s", false, |table, victim| table.freeze(victim, 1.0)),
        ("one is 300 ms away", false, |table, victim| table.peer_mut(victim).impairment_mut().lag_ms = 200),
    ];
    println!("  3 players at 100 ms round trip: the others' pace from 3 s on, worst of {SEEDS} seeds");
    for (name, needs_a_bot, trouble) in troubles {
        let runs: Vec<_> = (0..SEEDS).map(|seed| play_through(seed, trouble)).collect();
        let rate = runs.iter().map(|(rate, _)| *rate).fold(f64::MAX, f64::min);
        let bots = runs.iter().filter(|(_, was_stood_in_for)| *was_stood_in_for).count() as u64;
        let is_met = if needs_a_bot { bots == SEEDS && rate >= 58.0 } else { bots == 0 };
        let target = if needs_a_bot { "always, and 58 or more" } else { "never" };
        targets.check(
            &format!("{name}: {rate:.1} ticks a second, a bot stood in {bots} times; {target}"),
            is_met,
        );
    }
}

pub fn transfer(targets: &mut Targets) {
    let level = rough(513);
    let needed = level.to_bytes().len() as f64 * 8.0 / f64::from(MEGABIT);
    println!(
        "  a rough 513² map of {} kB over a 1 Mbit/s upload, at 100 ms round trip",
        level.to_bytes().len() / 1000
    );

    let mut table = empty(1, Conditions::round_trip(100));
    table.network.wires().uploads.insert(0, MEGABIT);
    table.open(setup(MatchSettings { start_at: Some(8), ..roam() }, &level));
    (0..5).for_each(|_| _ = table.join());
    table.expect(120.0, "five guests", |table| table.room(0).members().count() == 6);
    let (taken, least) = (table.now.as_secs_f64(), needed * 5.0);
    println!("  five guests are in after {taken:.1} s, and the bytes need {least:.1} s");
    targets.check(&format!("{:.2} times that, at most 1.5", taken / least), taken <= least * 1.5);

    let mut table = empty(1, Conditions::round_trip(100));
    table.open(setup(MatchSettings { start_at: Some(4), ..roam() }, &level));
    (0..3).for_each(|_| _ = table.join());
    table.expect_play(20.0);
    table.network.wires().uploads = (0..4).map(|machine| (machine, MEGABIT)).collect();
    let stalls = |table: &Table| (0..4).map(|index| table.peer(index).meters().stalled_ticks).sum::<u64>();
    let (before, started, late) = (stalls(&table), table.now, table.join());
    table.expect(60.0, "the map", |table| {
        table.peer(late).room().downloads().iter().any(|(_, percent)| *percent >= 95)
    });
    let (stalled, taken) = (stalls(&table) - before, (table.now - started).as_secs_f64());
    println!(
        "  during a match of four, 95% of it comes in {taken:.1} s, and the bytes need {:.1} s",
        needed * 0.95
    );
    targets.check(&format!("{stalled} stalled ticks among the four, none allowed"), stalled == 0);
}
