//! `cargo run --example tournament` plays the bots of rules 2 against each other, and checks that the game is fair.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use antics_content::{FullTuning, ImageScale, Level, all_maps};
use antics_tests::tournament::{PARTS, Tournament};
use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// Which parts to play [default: all]
    #[arg(value_parser = PARTS.map(|(name, _)| name))]
    parts: Vec<String>,
    /// For each figure, over all the maps
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    matches: u64,
    /// A name or a file. It may be given more than once [default: the shipped maps]
    #[arg(long)]
    map: Vec<String>,
    #[arg(long)]
    tuning: Option<PathBuf>,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let Arguments { parts, matches, map: mut maps, tuning } = Arguments::parse();
    if maps.is_empty() {
        maps.extend(all_maps().map(String::from));
    }
    let tuning = tuning.map_or_else(|| Ok(FullTuning::shipped()), |path| FullTuning::load(&path))?;
    let mut levels = Vec::new();
    for map in &maps {
        levels.push(Level::load(map, ImageScale::default())?.level);
    }
    let tournament = Tournament::new(levels, &tuning, matches.div_ceil(maps.len() as u64));

    let mut is_fair = true;
    for (name, play) in PARTS {
        if parts.is_empty() || parts.iter().any(|part| part == name) {
            play(&tournament, &mut |finding| {
                println!("{:>6}: {}", if finding.is_met { "met" } else { "MISSED" }, finding.text);
                is_fair &= finding.is_met;
            });
        }
    }
    Ok(ExitCode::from(u8::from(!is_fair)))
}
