//! `cargo run --example faults -- [--cup] FIRST COUNT` runs the fault simulator on many seeds.
//! With only a seed, it tells that run's story.

use std::process::ExitCode;

use antics_rollback::testing::faults::failing;
use antics_tests::faults::{simulate, simulate_a_cup};

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1).peekable();
    let is_cup = arguments.next_if_eq("--cup").is_some();
    let numbers: Result<Vec<u64>, _> = arguments.map(|argument| argument.parse()).collect();
    let (first, count) = match numbers.as_deref() {
        Ok(&[seed]) => (seed, 1),
        Ok(&[first, count]) => (first, count),
        _ => {
            eprintln!("usage: faults [--cup] FIRST [COUNT]");
            return ExitCode::from(2);
        }
    };
    let failures = failing(first..first.saturating_add(count), |seed| {
        if is_cup {
            simulate_a_cup(seed, count == 1);
        } else {
            simulate(seed, count == 1);
        }
    });
    println!("{count} seeds, {} failures {failures:?}", failures.len());
    ExitCode::from(u8::from(!failures.is_empty()))
}
