//! `antics trace`.

use std::io::{self, BufWriter, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use antics_feel::trace::{self, CSV_HEADER, Script, Start, parse_form, parse_pair};
use antics_sim::party::{Arena, Arenas};
use antics_sim::{Angle, Form, Fx, Scheme, Vec2, World};

use super::arguments::WorldArguments;
use super::failure::Failure;

const MAX_SCRIPT_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct TraceArguments {
    /// A file, or - for standard input. Each line is a tick count and what is held: `60 up shift`
    script: PathBuf,
    /// ant, car, tank or plane
    #[arg(long, default_value = "ant", value_parser = parse_form)]
    form: Form,
    /// basic, extended, combined or click
    #[arg(long, default_value = "combined", value_parser = parse_scheme)]
    scheme: Scheme,
    #[command(flatten)]
    world: WorldArguments,
    /// Where to start
    #[arg(long, value_name = "X,Z", default_value = "0,0", allow_hyphen_values = true, value_parser = parse_pair)]
    at: Vec2,
    /// Clockwise from north
    #[arg(long, value_name = "DEG", default_value = "0", allow_hyphen_values = true)]
    heading: Fx,
    /// Nothing slides down slopes
    #[arg(long)]
    no_sliding: bool,
    /// Which rules. 2 adds the words `jump` and `boost`
    #[arg(long, value_name = "1|2", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    rules: u8,
}

fn parse_scheme(name: &str) -> Result<Scheme, String> {
    let scheme = Scheme::ALL.into_iter().find(|scheme| scheme.name().eq_ignore_ascii_case(name));
    scheme.ok_or_else(|| format!("choose from {}", Scheme::ALL.map(Scheme::name).join(", ")))
}

impl TraceArguments {
    pub(super) fn run(self) -> Result<(), Failure> {
        let parse = if self.rules == 1 { Script::parse } else { Script::parse_for_party };
        let script = parse(&self.read_script()?)
            .map_err(|error| Failure::BadInput(format!("{}: {error}", self.script.display())))?;
        let (level, tuning) = self.world.load("flat")?;
        let terrain = level.map.terrain();
        if terrain.clamp(self.at, Fx::ZERO) != self.at {
            let (x, z) = (terrain.size().x / 2, terrain.size().z / 2);
            return Err(Failure::BadInput(format!(
                "--at is off the map, which reaches ±{x:.1} in X and ±{z:.1} in Z"
            )));
        }
        let Self { form, scheme, at, no_sliding, .. } = self;
        let start = Start { form, scheme, at, heading: Angle::from_degrees(self.heading), no_sliding };
        let mut output = BufWriter::new(io::stdout().lock());
        writeln!(output, "{CSV_HEADER}")?;
        let world = World::new(level.map, tuning.base);
        let print = |row| writeln!(output, "{row}");
        if self.rules == 1 {
            trace::run(&world, start, &script).try_for_each(print)?;
        } else {
            let arenas = Arenas::new(Arc::new(Arena::new(Arc::new(world), tuning.party)), []);
            trace::run_party(&arenas, start, &script).try_for_each(print)?;
        }
        Ok(output.flush()?)
    }

    fn read_script(&self) -> Result<String, Failure> {
        if self.script.as_os_str() != "-" {
            return Ok(antics_content::read_text(&self.script)?);
        }
        let mut bytes = Vec::new();
        if io::stdin().take(MAX_SCRIPT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_SCRIPT_BYTES {
            return Err(Failure::BadInput("the script is larger than the limit of 1 MiB".into()));
        }
        Ok(antics_content::decode_text(&bytes))
    }
}
