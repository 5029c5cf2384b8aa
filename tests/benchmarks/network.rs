//! Pauses, stalls and traffic, with real peers on the in-memory link in virtual time.

use antics_rollback::testing::Conditions;
use antics_rollback::{Meters, PREDICTION_WINDOW};
use antics_session::FullReport;
use antics_tests::table::{Table, playing, report};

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

/// What each of eight peers did in that many seconds, and the longer of the first and last input delays.
fn measure(seed: u64, conditions: Conditions, seconds: f64) -> (Vec<Meters>, u8) {
    let mut table = playing(seed, conditions, 8);
    let first_delay = table.room(0).epoch.input_delay;
    table.run(2.0);
    let before: Vec<_> = table.live().map(|(_, peer)| peer.meters()).collect();
    table.run(seconds);
    let grown = |(index, before): (usize, Meters)| {
        let after = table.peer(index).meters();
        Meters {
            ticks: after.ticks - before.ticks,
            stalled_ticks: after.stalled_ticks - before.stalled_ticks,
            ..after
        }
    };
    (before.into_iter().enumerate().map(grown).collect(), table.room(0).epoch.input_delay.max(first_delay))
}

pub fn stalls(targets: &mut Targets) {
    const SECONDS: f64 = 60.0;
    let clean = Conditions::round_trip(150);
    println!(
        "  8 players at 150 ms round trip, window {PREDICTION_WINDOW}, worst peer of 3 runs of a minute"
    );
    for (name, conditions) in [
        ("no jitter or loss", clean),
        (
            "20 ms jitter, 5% loss in bursts of two",
            Conditions { jitter_ms: 20, loss_percent: 5, burst: 2, ..clean },
        ),
    ] {
        let runs: Vec<_> = (0..3).map(|seed| measure(seed, conditions, SECONDS)).collect();
        let (peers, delay) =
            (|| runs.iter().flat_map(|run| &run.0), runs.iter().map(|run| run.1).max().unwrap_or(0));
        let stalled =
            peers().map(|peer| 100.0 * peer.stalled_ticks as f64 / peer.ticks as f64).fold(0.0, f64::max);
        let rate = peers().map(|peer| peer.ticks as f64 / SECONDS).fold(f64::MAX, f64::min);
        println!("  {name}: {stalled:.2}% stalled, {rate:.1} ticks a second, input delay {delay}");
        targets.check("under 1%, 58 or more, and at most 3", stalled < 1.0 && rate >= 58.0 && delay <= 3);
    }
}

pub fn traffic(targets: &mut Targets) {
    const SECONDS: f64 = 10.0;
    let mut table = playing(0, Conditions::round_trip(100), 8);
    table.run(2.0);
    let totals = |table: &Table| {
        let counts = table.live().map(|(_, peer)| {
            let (meters, all) = (peer.meters(), FullReport::of(peer));
            let ticks = meters.ticks + meters.stalled_ticks;
            [all.all_messages_sent, all.all_bytes_sent, meters.messages_sent, meters.bytes_sent, ticks]
        });
        counts.fold([0; 5], |sum, counts| std::array::from_fn(|index| sum[index] + counts[index]))
    };
    let before = totals(&table);
    table.run(SECONDS);
    let after = totals(&table);
    let [messages, bytes, datagrams, input_bytes, ticks] =
        std::array::from_fn(|index| (after[index] - before[index]) as f64 / 8.0 / SECONDS);
    let stock = stock_ggrs::messages_and_bytes_per_second(table.room(0).epoch.input_delay, SECONDS);
    println!("  what one of 8 players sends in a second, at 100 ms round trip with a moving mouse");
    for (name, [messages, bytes]) in [
        ("stock ggrs", stock),
        ("Antics, every channel", [messages, bytes]),
        ("of that, input", [datagrams, input_bytes]),
    ] {
        println!("  {name:22}{messages:5.0} messages {bytes:6.0} bytes: {:.1}%", bytes / stock[1] * 100.0);
    }
    let per_tick = datagrams / ticks / 7.0;
    targets.check(&format!("{per_tick:.2} datagrams per peer per tick, at most 1"), per_tick <= 1.0 + 1e-9);
    targets.check("every channel together is at most 40% of stock's bytes", bytes <= stock[1] * 0.4);
}
