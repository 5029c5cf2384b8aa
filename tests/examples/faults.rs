//! `cargo run --example faults -- FIRST COUNT` runs the fault simulator on many seeds.
//! With only a seed, it tells that run's story.

use std::process::ExitCode;

use antics_rollback::testing::faults::failing;
use antics_tests::faults::simulate;

fn main() -> ExitCode {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|argument| argument.parse()).collect();
    let (first, count) = match numbers.as_deref() {
        Ok(&[seed]) => (seed, 1),
        Ok(&[first, count]) => (first, count),
        _ => {
            eprintln!("usage: faults FIRST [COUNT]");
            return ExitCode::from(2);
        }
    };
    let failures = failing(first..first.saturating_add(count), |seed| _ = simulate(seed, count == 1));
    println!("{count} seeds, {} failures {failures:?}", failures.len());
    ExitCode::from(u8::from(!failures.is_empty()))
}
