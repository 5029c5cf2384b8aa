//! `cargo run --example faults -- FIRST COUNT` runs the fault simulator on many seeds.
//! With only a seed, it tells that run's story.

use std::process::ExitCode;

use antics_tests::faults::{Options, simulate};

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
    let fails = |&seed: &u64| {
        let failed = std::panic::catch_unwind(|| simulate(Options::from_seed(seed), count == 1)).is_err();
        if failed {
            eprintln!("failed: {:?}", Options::from_seed(seed));
        }
        failed
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |thread| (first..first.saturating_add(count)).skip(thread).step_by(threads);
    let mut failures: Vec<u64> = std::thread::scope(|scope| {
        let running: Vec<_> = (0..threads)
            .map(|thread| scope.spawn(move || share(thread).filter(fails).collect::<Vec<_>>()))
            .collect();
        running.into_iter().flat_map(|thread| thread.join().expect("a run's panic is caught")).collect()
    });
    failures.sort_unstable();
    println!("{count} seeds, {} failures {failures:?}", failures.len());
    ExitCode::from(u8::from(!failures.is_empty()))
}
