//! `cargo bench -p antics-tests [NAME]`. Each benchmark prints its figures beside their baseline
//! and target, and a missed target fails the run.

mod avatars;
mod evening;
mod fights;
mod library;
mod measure;
mod memory;
mod network;
mod replay;
mod rollback;
mod server;
mod smoothing;
mod stock_ggrs;
mod terrain;

use std::process::ExitCode;

const BENCHMARKS: [(&str, fn(&mut Targets)); 15] = [
    ("rollback", rollback::run),
    ("smoothing", smoothing::run),
    ("fights", fights::run),
    ("pauses", network::pauses),
    ("stalls", network::stalls),
    ("traffic", network::traffic),
    ("slowest", evening::slowest),
    ("transfer", evening::transfer),
    ("baking", avatars::baking),
    ("exchange", avatars::exchange),
    ("replay", replay::run),
    ("library", library::run),
    ("terrain", terrain::run),
    ("memory", memory::run),
    ("server", server::run),
];

#[derive(Default)]
struct Targets {
    missed: usize,
}

impl Targets {
    fn check(&mut self, target: &str, is_met: bool) {
        println!("  {}: {target}", if is_met { "met" } else { "MISSED" });
        self.missed += usize::from(!is_met);
    }
}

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
    for (name, run) in BENCHMARKS.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        println!("\n{name}");
        run(&mut targets);
    }
    ExitCode::from(u8::from(targets.missed > 0))
}
