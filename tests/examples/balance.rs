//! `cargo run --example balance [MATCHES_PER_MAP]` plays bot matches and checks that the game is fair.

use std::process::ExitCode;

use antics_tests::balance::Balance;

fn main() -> ExitCode {
    let balance =
        Balance::measure(std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(80).max(1));
    let mut faults = balance.faults();
    faults.extend((!balance.are_spawns_fair()).then(|| "a spawn point wins over twice its share".into()));
    println!("{balance}{}", if faults.is_empty() { "ok".into() } else { faults.join("\n") });
    ExitCode::from(u8::from(!faults.is_empty()))
}
