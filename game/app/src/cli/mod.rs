//! The command line. Results go to standard output; progress, logs and errors to standard error.

mod advice;
mod arguments;
mod avatar;
mod doctor;
mod failure;
mod find;
mod headless;
mod map;
mod output;
mod play;
mod replay;
mod rules;
mod simulate;
mod site;
mod sound;
mod synctest;
mod trace;
mod visit;
#[cfg_attr(not(feature = "window"), path = "windowless.rs")]
mod windowed;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use failure::Failure;
use tracing_subscriber::EnvFilter;

/// A peer-to-peer party game: up to eight ants fight, race and play ball. With no command, opens the menu.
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
    /// See rollback at work: two peers side by side, on a link that you control
    Lab,
    /// Print the invite of each room that is announced on this network
    Find,
    /// Find out why a connection fails, without joining
    Doctor(doctor::Doctor),
    /// Get the browser version, for a game that came from `cargo install`
    Site(site::SiteArguments),
    /// Check that the simulation is deterministic under rollback
    Synctest(synctest::SyncTestArguments),
    /// Watch, describe, verify or compare replays
    #[command(subcommand)]
    Replay(replay::ReplayCommand),
    /// Run one body from a script and print its path as CSV
    Trace(trace::TraceArguments),
    /// Play bots against each other as fast as possible, and print a line of JSON a match
    Simulate(simulate::SimulateArguments),
    /// Check a map
    #[command(subcommand)]
    Map(map::MapCommand),
    /// Check a VRM avatar
    #[command(subcommand)]
    Avatar(avatar::AvatarCommand),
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
        Some(Command::Lab) => windowed::lab(),
        Some(Command::Find) => find::run(),
        Some(Command::Doctor(doctor)) => doctor.run(),
        Some(Command::Site(site)) => site.run(),
        Some(Command::Synctest(test)) => test.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Trace(trace)) => trace.run(),
        Some(Command::Simulate(simulate)) => simulate.run(),
        Some(Command::Map(command)) => command.run(),
        Some(Command::Avatar(command)) => command.run(),
    };
    let (status, message) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::BadInput(message)) => (2, message),
    };
    writeln!(io::stderr(), "error: {message}").ok();
    ExitCode::from(status)
}
