//! `cargo bench -p antics-tests [NAME]`. Each benchmark prints its figures beside their baseline
//! and target, and the run fails if one misses a target or cannot run.

mod avatars;
mod evening;
mod fights;
mod floor;
mod library;
mod measure;
mod network;
mod replay;
mod rollback;
mod server;
mod smoothing;
mod stock_ggrs;
mod terrain;

use std::process::ExitCode;

use antics_tests::targets::Targets;

const BENCHMARKS: [(&str, fn(&mut Targets)); 16] = [
    ("rollback", rollback::natively),
    ("chromium", rollback::in_chromium),
    ("smoothing", smoothing::run),
    ("fights", fights::run),
    ("pauses", network::pauses),
    ("stalls", network::stalls),
    ("traffic", network::traffic),
    ("jumps", smoothing::jumps),
    ("slowest", evening::slowest),
    ("transfer", evening::transfer),
    ("baking", avatars::baking),
    ("exchange", avatars::exchange),
    ("replay", replay::run),
    ("library", library::run),
    ("terrain", terrain::run),
    ("server", server::run),
];

fn main() -> ExitCode {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    if wanted == server::SERVE {
        server::serve();
    }
    if wanted == avatars::BAKE {
        avatars::bake_alone();
    }
    if wanted == terrain::LOAD {
        terrain::load_alone();
    }
    let mut targets = Targets::default();
    let chosen: Vec<_> = BENCHMARKS.into_iter().filter(|(name, _)| name.contains(&wanted)).collect();
    if chosen.is_empty() {
        eprintln!("`{wanted}` is no benchmark. There are: {}", BENCHMARKS.map(|(name, _)| name).join(", "));
    }
    for (name, run) in chosen {
        println!("\n{name}");
        targets.judge(run);
    }
    targets.exit_code()
}
