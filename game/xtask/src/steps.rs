//! What the kinds of `cargo verify` share.

use std::process::Command;

use crate::Outcome;
use crate::shell::{cargo, show};

pub fn step(name: &str, work: impl FnOnce() -> Outcome) -> Outcome {
    println!("== {name}");
    let started = std::time::Instant::now();
    work()?;
    println!("== {name}: passed in {} s", started.elapsed().as_secs());
    Ok(())
}

/// The tests run the binaries, which `cargo test` alone would not build.
pub fn build_binaries(features: &str) -> Outcome {
    show(&mut cargo(&format!(
        "build --quiet --locked --workspace {features} --bin antics --bin antics-server"
    )))
}

/// The system tests of one module, which the default run leaves out.
pub fn ignored_tests(module: &str) -> Command {
    cargo(&format!("test --locked --workspace --test system -- --ignored --show-output {module}::"))
}
