//! `antics-server`: the signalling server alone.

use std::io::Write;
use std::process::ExitCode;

use antics_room::IceChoice;
use antics_server::{Config, Limits, Server};
use clap::Parser;

/// The signalling server for Antics
#[derive(Parser)]
#[command(name = "antics-server", version)]
struct Arguments {
    #[command(flatten)]
    config: Config,
    /// A server for every member to use: stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT or none. Repeatable
    #[arg(long, value_name = "URL")]
    ice: Vec<IceChoice>,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    let Arguments { config, ice, limits } = Arguments::parse();
    match Server::start(config, &ice, limits) {
        Ok(server) => {
            writeln!(std::io::stdout(), "listening: {}", server.invite_addresses()[0]).ok();
            loop {
                std::thread::park();
            }
        }
        Err(error) => {
            writeln!(std::io::stderr(), "error: {error}").ok();
            ExitCode::FAILURE
        }
    }
}
