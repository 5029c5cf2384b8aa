//! Pauses, stalls and traffic, with real peers on the in-memory link in virtual time.

use antics_rollback::PREDICTION_WINDOW;
use antics_rollback::testing::Conditions;
use antics_session::FullReport;
use antics_tests::table::{Table, bursty, play_as_the_baseline, playing, report};

use crate::{Targets, stock_ggrs};

const SEEDS: u64 = 10;

pub fn pauses(targets: &mut Targets) {
    let events: [(&str, u64, fn(&mut Table)); 7] = [
        ("nothing happens", 100, |_| {}),
        ("a player joins", 500, |table| _ = table.join()),
        ("a guest says goodbye", 1000, |table| table.peer_mut(3).room_mut().leave()),
        ("the host says goodbye", 1000, |table| table.peer_mut(0).room_mut().leave()),
        ("a tab is hidden", 1000, |table| table.peer_mut(3).room_mut().set_away(true)),
        ("a guest crashes", 3500, |table| table.crash(3)),
        ("the host crashes", 3500, |table| table.crash(0)),
    ];
    println!("  the others' longest pause, 4 players at 100 ms round trip, worst of {SEEDS} seeds");
    for (name, limit_ms, event) in events {
        let pause_ms = |seed: u64| {
            let mut table = playing(seed, Conditions::round_trip(100), 4);
            table.run(2.0 + seed as f64 * 0.047);
            event(&mut table);
            let tick = table.state(1).tick;
            table.run(8.0);
            assert!(table.state(1).tick > tick + 240, "play did not resume after: {name}");
            report(table.peer(1)).longest_pause_ms.max(report(table.peer(2)).longest_pause_ms)
        };
        let worst = (0..SEEDS).map(pause_ms).max().unwrap_or(0);
        targets.check(&format!("{name}: {worst} ms, at most {limit_ms}"), worst <= limit_ms);
    }
}

/// Eight players who have played for two seconds, and the input delay that they began with.
fn full_room(seed: u64, conditions: Conditions, is_paced: bool) -> (Table, u8) {
    let mut table = playing(seed, conditions, 8);
    let first_delay = table.room(0).epoch.input_delay;
    if !is_paced {
        play_as_the_baseline(&mut table);
    }
    table.run(2.0);
    (table, first_delay)
}

struct Stalls {
    percent: f64,
    ticks_per_second: f64,
    input_delay: u8,
}

/// The worst of any peer in five runs of a minute.
fn worst_stalls(conditions: Conditions, is_paced: bool) -> Stalls {
    const SECONDS: f64 = 60.0;
    let mut worst = Stalls { percent: 0.0, ticks_per_second: f64::MAX, input_delay: 0 };
    for seed in 0..5 {
        let (mut table, first_delay) = full_room(seed, conditions, is_paced);
        let before: Vec<_> = table.live().map(|(_, peer)| peer.meters()).collect();
        table.run(SECONDS);
        assert!(table.is_united(), "{}", table.describe());
        for (machine, before) in before.into_iter().enumerate() {
            let after = table.peer(machine).meters();
            let ticks = (after.ticks - before.ticks) as f64;
            worst.percent =
                worst.percent.max(100.0 * (after.stalled_ticks - before.stalled_ticks) as f64 / ticks);
            worst.ticks_per_second = worst.ticks_per_second.min(ticks / SECONDS);
        }
        worst.input_delay = worst.input_delay.max(first_delay).max(table.room(0).epoch.input_delay);
    }
    worst
}

pub fn stalls(targets: &mut Targets) {
    println!("  8 players with a window of {PREDICTION_WINDOW}, worst peer of 5 runs of a minute");
    for (name, conditions, most_delay) in [
        ("100 ms", Conditions::round_trip(100), 2),
        ("150 ms", Conditions::round_trip(150), 3),
        ("150 ms, 20 ms jitter, 5% loss in bursts of two", bursty(150), 3),
    ] {
        let [baseline, paced] = [false, true].map(|is_paced| worst_stalls(conditions, is_paced));
        for (how, Stalls { percent, ticks_per_second, input_delay }) in
            [("baseline", &baseline), ("paced", &paced)]
        {
            println!(
                "  {name}, {how}: {percent:.2}% stalled, {ticks_per_second:.1} ticks a second, input delay {input_delay}"
            );
        }
        targets.check(
            &format!("under 1%, 58 or more, and at most {most_delay}"),
            paced.percent < 1.0 && paced.ticks_per_second >= 58.0 && paced.input_delay <= most_delay,
        );
    }
}

/// Messages and bytes of every channel, as the mean of the peers.
fn sent_per_second(table: &mut Table, seconds: f64) -> [f64; 2] {
    let totals = |table: &Table| {
        let reports = table.live().map(|(_, peer)| FullReport::of(peer));
        reports.fold([0; 2], |[messages, bytes], all| {
            [messages + all.all_messages_sent, bytes + all.all_bytes_sent]
        })
    };
    let before = totals(table);
    table.run(seconds);
    assert!(table.is_united(), "{}", table.describe());
    let after = totals(table);
    [0, 1].map(|index| (after[index] - before[index]) as f64 / 8.0 / seconds)
}

pub fn traffic(targets: &mut Targets) {
    const SECONDS: f64 = 10.0;
    const INPUT_DELAY: u8 = 2;
    let [unpaced, paced] = [false, true].map(|is_paced| {
        let (mut table, input_delay) = full_room(0, Conditions::round_trip(100), is_paced);
        assert_eq!(input_delay, INPUT_DELAY);
        sent_per_second(&mut table, SECONDS)
    });
    let stock = stock_ggrs::messages_and_bytes_per_second(INPUT_DELAY, SECONDS);
    println!("  what one of 8 players sends in a second, at 100 ms round trip with a moving mouse");
    for (name, [messages, bytes]) in
        [("stock ggrs", stock), ("Antics, the baseline", unpaced), ("Antics", paced)]
    {
        println!("  {name:22}{messages:5.0} messages {bytes:6.0} bytes: {:.1}%", bytes / stock[1] * 100.0);
    }
    targets.check("every channel together is at most 30% of stock's bytes", paced[1] <= stock[1] * 0.3);
}
