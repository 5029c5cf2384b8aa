//! Every test that needs no root, display or real network.

mod absence;
mod actions;
mod ant;
mod avatars;
mod cameras;
mod command_line;
mod compatibility;
mod desyncs;
mod determinism;
mod devices;
mod driving;
mod elevation;
mod files;
mod flying;
mod heightmaps;
mod hostile;
mod lab;
mod layers;
mod library;
mod links;
mod lobby;
mod outputs;
mod own_maps;
mod pacing;
mod party;
mod properties;
mod replays;
mod server;
mod site;
mod slowness;
mod smoothing;
mod survival;
mod tracing;
mod typing;
mod watching;

use antics_rollback::testing::Conditions;

const LOSSY: Conditions =
    Conditions { one_way_ms: 50, jitter_ms: 15, loss_percent: 5, burst: 1, duplicate_percent: 2 };

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} ± {tolerance}");
}

/// Seeded, so that a failure comes again, and few enough to be quick.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2026);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
