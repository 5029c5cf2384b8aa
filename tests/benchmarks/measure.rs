//! Ways to time and weigh a piece of work.

use std::hint::black_box;
use std::time::Instant;

use antics_tests::targets::percentile;

pub fn once_ms<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64() * 1000.0
}

/// The median of each. They take turns, so that a busy moment of the machine falls on all alike.
pub fn medians_ms<const COUNT: usize>(rounds: usize, works: [&dyn Fn(); COUNT]) -> [f64; COUNT] {
    let times: Vec<_> = (0..rounds).map(|_| works.map(once_ms)).collect();
    std::array::from_fn(|index| percentile(&times.iter().map(|round| round[index]).collect::<Vec<_>>(), 0.5))
}

/// The most that this process has had resident.
pub fn own_peak_mb() -> f64 {
    crate::server::proc_number("self/status", "VmHWM:").expect("it needs Linux's /proc") / 1000.0
}
