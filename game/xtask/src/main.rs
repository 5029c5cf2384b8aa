//! What the aliases in `.cargo/config.toml` run. Each does its own set-up.

mod archive;
mod pack;
mod packages;
mod platforms;
mod play;
mod progress;
mod release;
mod remake;
mod shell;
mod steps;
mod synctest;
mod system;
mod verify;
mod wasm;
mod web;

use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Ends the task with a status of its choice, having said all that there is to say.
#[derive(Debug)]
struct Status(u8);

impl std::fmt::Display for Status {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "status {}", self.0)
    }
}

impl std::error::Error for Status {}

fn main() -> ExitCode {
    let mut arguments = shell::Arguments(std::env::args().skip(2).collect());
    let outcome = match std::env::args().nth(1).as_deref() {
        Some("play") => play::run(&mut arguments),
        Some("verify") => verify::run(&mut arguments),
        Some("synctest") => synctest::run(&mut arguments),
        Some("web") => web::run(&mut arguments),
        Some("pack") => pack::run(&mut arguments),
        Some("remake") => remake::run(&mut arguments),
        _ => Err(shell::usage("cargo play, verify, synctest, web, pack or remake")),
    };
    match outcome.map_err(|error| error.downcast::<Status>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(status)) => ExitCode::from(status.0),
        Err(Err(error)) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
