//! `antics simulate`.

use std::io::{self, Write};

use antics_content::DEFAULT_MAP;
use antics_session::simulate::{LineUp, tournament};
use antics_session::{MatchRules, Venue};
use antics_sim::party::Mode;
use clap::value_parser;

use super::arguments::WorldArguments;
use super::failure::Failure;
use super::rules::{check_map, one_of};

#[derive(clap::Args)]
pub struct SimulateArguments {
    /// 2 to 8 of easy, normal, hard or idle, with commas. A bot may have +peaceful, and +ant, +car, +tank or +plane
    #[arg(long, value_name = "LIST")]
    seats: LineUp,
    /// In Ball, even seats play odd ones
    #[arg(long, default_value = "hill", ignore_case = true, value_parser = one_of(&[Mode::Hill, Mode::Race, Mode::Ball], Mode::name))]
    mode: Mode,
    #[command(flatten)]
    world: WorldArguments,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1_000_000))]
    matches: u32,
    /// Of the first match. Each after it takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl SimulateArguments {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (level, tuning) = self.world.load(DEFAULT_MAP)?;
        let venue = Venue::new(level, &tuning);
        check_map(&venue, MatchRules::of(self.mode))?;
        let seeds = (0..self.matches).map(|number| self.seed.wrapping_add(number.into()));
        for outcome in tournament(venue.arenas(), self.mode, &self.seats, seeds) {
            writeln!(io::stdout(), "{}", serde_json::json!(outcome))?;
        }
        Ok(())
    }
}
