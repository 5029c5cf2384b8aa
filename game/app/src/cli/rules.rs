//! The flags that choose a mode and its options.

use antics_session::{MatchRules, Venue};
use antics_sim::party::{BotLevel, Length, Mode, Program, Teams};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::failure::Failure;

#[derive(clap::Args)]
pub struct RulesArguments {
    /// What to play. `classic` is the hill under rules 1
    #[arg(long, default_value = "hill", ignore_case = true, value_parser = ["hill", "race", "ball", "roam", "cup", "classic"])]
    mode: String,
    /// Of a cup: 3 or 5 [default: 3]
    #[arg(long, value_name = "N", value_parser = parse_rounds)]
    rounds: Option<u8>,
    /// How well bots play [default: normal]
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = one_of(&BotLevel::ALL, BotLevel::name))]
    bot_level: Option<BotLevel>,
    /// Of each round [default: normal]
    #[arg(long, ignore_case = true, value_parser = one_of(&Length::ALL, Length::name))]
    length: Option<Length>,
    /// Who plays with whom in Ball [default: by-seat]
    #[arg(long, ignore_case = true, value_parser = one_of(&Teams::ALL, Teams::name))]
    teams: Option<Teams>,
    /// No pickups grow
    #[arg(long)]
    no_pickups: bool,
    /// Nobody slides down slopes
    #[arg(long)]
    no_sliding: bool,
}

pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |word: String| all.iter().copied().find(|&one| name(one).eq_ignore_ascii_case(&word));
    PossibleValuesParser::new(all.iter().copied().map(name))
        .map(move |word| find(word).expect("clap has checked it"))
}

fn parse_rounds(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|rounds| Program::CUP_ROUNDS.contains(rounds)).ok_or("a cup has 3 or 5 rounds")
}

impl RulesArguments {
    pub fn rules(&self) -> Result<MatchRules, Failure> {
        let mode = self.mode.to_lowercase();
        // Each flag, whether it is given, and the modes that it is for.
        let every_mode = &["hill", "race", "ball", "roam", "cup"][..];
        let flags = [
            ("--rounds", self.rounds.is_some(), &["cup"][..]),
            ("--teams", self.teams.is_some(), &["ball", "cup"]),
            ("--length", self.length.is_some(), &["hill", "race", "ball", "cup"]),
            ("--bot-level", self.bot_level.is_some(), every_mode),
            ("--no-pickups", self.no_pickups, every_mode),
        ];
        if let Some((flag, _, modes)) =
            flags.iter().find(|(_, is_given, modes)| *is_given && !modes.contains(&&mode[..]))
        {
            return Err(Failure::BadInput(format!("{flag} is for --mode {}, not {mode}", modes.join("|"))));
        }
        let Some(MatchRules::Party(mut options)) = MatchRules::named(&mode) else {
            return Ok(MatchRules::Classic { sliding: !self.no_sliding });
        };
        options.program = self.rounds.map_or(options.program, |rounds| Program::Cup { rounds });
        options.bot_level = self.bot_level.unwrap_or(options.bot_level);
        options.length = self.length.unwrap_or(options.length);
        options.teams = self.teams.unwrap_or(options.teams);
        options.pickups = !self.no_pickups;
        options.sliding = !self.no_sliding;
        Ok(MatchRules::Party(options))
    }
}

/// Refuses a mode that the host's map cannot hold. A cup goes on to maps that can.
pub fn check_map(venue: &Venue, rules: MatchRules) -> Result<(), Failure> {
    let Ok(Program::Single(mode)) = rules.options().map(|options| options.program) else { return Ok(()) };
    let arena = venue.arenas().get(0);
    let Some(lack) = arena.lack(mode) else { return Ok(()) };
    let held: Vec<_> =
        Mode::ALL.iter().filter(|&&mode| arena.lack(mode).is_none()).map(|mode| mode.name()).collect();
    Err(Failure::BadInput(format!(
        "{} cannot hold --mode {}, which needs {lack}. It can hold {}",
        venue.field(0).level.name,
        mode.name(),
        held.join(", ")
    )))
}
