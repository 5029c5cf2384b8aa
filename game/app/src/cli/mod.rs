//! The command line. Results go to standard output; progress, logs and errors to standard error.

mod headless;
mod map;
mod output;
mod play;
mod replay;
mod synctest;
mod trace;
mod windowed;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use antics_content::{ContentError, ImageScale, Level};
use antics_sim::{Fx, Tuning};
use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

/// A peer-to-peer party game: up to eight ants fight over a hill. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "antics", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play offline
    Practice(play::Practice),
    /// Open a room and print its invite
    Host(play::Host),
    /// Join a room
    Join(play::Join),
    /// Check that the simulation is deterministic under rollback
    Synctest(synctest::SyncTestArguments),
    /// Watch, verify or compare replays
    #[command(subcommand)]
    Replay(replay::ReplayCommand),
    /// Run one body from a script and print its path as CSV
    Trace(trace::TraceArguments),
    /// Check a map
    #[command(subcommand)]
    Map(map::MapCommand),
}

enum Failure {
    /// Status 1: the thing checked or attempted failed.
    Failed(String),
    /// Status 2: bad usage or a bad input file.
    BadInput(String),
    /// The reader has gone, as `head` does. That is no failure of ours.
    ClosedPipe,
}

impl From<ContentError> for Failure {
    fn from(error: ContentError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Failed(error.to_string())
        }
    }
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let filter = EnvFilter::try_from_env("ANTICS_LOG")
        .unwrap_or_else(|_| EnvFilter::new("off,antics=info,bevy=error,wgpu=error"));
    let logger = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        // It would report a closed or full standard error there, and panic.
        .log_internal_errors(false)
        .with_ansi(io::stderr().is_terminal());
    logger.without_time().with_target(false).with_level(false).init();

    let outcome = match arguments.command {
        None => windowed::menu(),
        Some(Command::Practice(practice)) => practice.run(),
        Some(Command::Host(host)) => host.run(),
        Some(Command::Join(join)) => join.run(),
        Some(Command::Synctest(test)) => test.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Trace(trace)) => trace.run(),
        Some(Command::Map(command)) => command.run(),
    };
    let (status, message) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::BadInput(message)) => (2, message),
    };
    writeln!(io::stderr(), "error: {message}").ok();
    ExitCode::from(status)
}

#[derive(clap::Args)]
struct ScaleArguments {
    /// For a bare heightmap: the length of its longer side
    #[arg(long, value_name = "M", default_value_t = ImageScale::default().size)]
    map_size: Fx,
    /// For a bare heightmap: the rise from its darkest to its brightest sample
    #[arg(long, value_name = "M", default_value_t = ImageScale::default().height)]
    map_height: Fx,
}

impl ScaleArguments {
    fn load(&self, map: &str) -> Result<Level, Failure> {
        let loaded = Level::load(map, ImageScale { size: self.map_size, height: self.map_height })?;
        loaded.warnings.iter().for_each(|warning| tracing::warn!("warning: {warning}"));
        Ok(loaded.level)
    }
}

#[derive(clap::Args)]
struct WorldArguments {
    /// meadow, sandpit, molehill, flat, a map's .toml, or a heightmap image
    #[arg(long)]
    map: Option<String>,
    #[command(flatten)]
    scale: ScaleArguments,
    #[command(flatten)]
    tuning: TuningArgument,
}

impl WorldArguments {
    fn files(&self) -> Vec<PathBuf> {
        self.map.iter().flat_map(|map| Level::files(map)).chain(self.tuning.files()).collect()
    }

    fn load(&self, default_map: &str) -> Result<(Level, Tuning), Failure> {
        Ok((self.scale.load(self.map.as_deref().unwrap_or(default_map))?, self.tuning.load()?))
    }
}

#[derive(clap::Args)]
struct TuningArgument {
    /// Tuning to use instead of the shipped values. Every peer needs the same
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
}

impl TuningArgument {
    fn files(&self) -> Vec<PathBuf> {
        self.tuning.iter().cloned().collect()
    }

    fn load(&self) -> Result<Tuning, ContentError> {
        self.tuning
            .as_deref()
            .map_or_else(|| Ok(antics_content::shipped_tuning()), antics_content::load_tuning)
    }
}
