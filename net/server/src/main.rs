//! `antics-server`: the signalling server alone.

use std::collections::BTreeSet;
use std::io::{Write, stderr, stdout};
use std::process::ExitCode;
use std::sync::mpsc;

use antics_room::IceChoice;
use antics_server::{Config, Limits, Server};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, CommandFactory, FromArgMatches};

/// It has a list, which the flag cannot take, because a password may hold a comma.
const ICE_VARIABLE: &str = "ANTICS_ICE";

/// The signalling server for Antics
#[derive(clap::Parser)]
#[command(name = "antics-server", version)]
struct Arguments {
    #[command(flatten)]
    config: Config,
    /// A server for every member to use: stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT or none. Repeatable.
    /// Without it, this server answers STUN itself [env: ANTICS_ICE, with spaces or commas between]
    #[arg(long, value_name = "URL")]
    ice: Vec<IceChoice>,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    let Arguments { config, ice, limits } = parse().unwrap_or_else(|error| error.exit());
    let (signal, signalled) = mpsc::channel();
    antics_server::on_stop_signal(move || _ = signal.send(()));
    for doubt in doubts(&config, &ice, &limits) {
        writeln!(stderr(), "warning: {doubt}.").ok();
    }
    let started = match ice.is_empty() {
        true => Server::start_with_own_stun(config, limits),
        false => Server::start(config, &ice, limits),
    };
    let server = match started {
        Ok(server) => server,
        Err(error) => {
            writeln!(stderr(), "error: {error}").ok();
            return ExitCode::FAILURE;
        }
    };
    writeln!(stdout(), "listening: {}", server.invite_addresses()[0]).ok();
    if !server.stun_ports().is_empty() {
        let ports: Vec<_> = server.stun_ports().iter().map(u16::to_string).collect();
        writeln!(stderr(), "Answering STUN on UDP {}.", ports.join(" and ")).ok();
    } else if ice.is_empty() {
        let note = "No STUN is answered at this address. Without --ice, players on different networks use the relay.";
        writeln!(stderr(), "{note}").ok();
    }
    signalled.recv().ok();
    writeln!(stderr(), "Stopping, and telling the players.").ok();
    drop(server);
    ExitCode::SUCCESS
}

/// Settings that are allowed, and probably not meant.
fn doubts(config: &Config, ice: &[IceChoice], limits: &Limits) -> Vec<String> {
    let mut doubts = Vec::new();
    if let Some(folder) = config.web.as_ref().filter(|folder| !folder.is_dir()) {
        doubts.push(format!("{} is not a folder, so browsers get no game", folder.display()));
    }
    if limits.max_rooms.min(limits.max_connections).min(limits.max_per_address) == 0
        || limits.kb_per_second == 0
    {
        doubts.push("a limit of 0 lets nobody in. For no limit, give a large number".into());
    }
    let servers = IceChoice::resolve(ice).unwrap_or_default();
    if servers.is_empty() && ice.len() > 1 {
        doubts.push("`none` overrules the other STUN and TURN servers".into());
    }
    if servers.iter().filter_map(|server| server.login.as_ref()).collect::<BTreeSet<_>>().len() > 1 {
        doubts.push("the TURN servers have different logins, and players use only one".into());
    }
    doubts
}

/// A flag overrules its variable.
fn parse() -> Result<Arguments, clap::Error> {
    let mut command = Arguments::command().mut_args(with_variable);
    let matches = command.try_get_matches_from_mut(std::env::args_os()).map_err(blame_variable)?;
    let mut arguments = Arguments::from_arg_matches(&matches)?;
    if arguments.ice.is_empty() {
        let list = std::env::var(ICE_VARIABLE).unwrap_or_default();
        let urls = list.split([',', ' ', '\t', '\r', '\n']).filter(|url| !url.is_empty());
        let choices: Result<_, String> = urls.map(str::parse).collect();
        arguments.ice = choices
            .map_err(|reason| command.error(ErrorKind::InvalidValue, format!("{ICE_VARIABLE}: {reason}")))?;
    }
    Ok(arguments)
}

fn variable_of(flag: &str) -> String {
    format!("ANTICS_{}", flag.to_uppercase().replace('-', "_"))
}

fn with_variable(flag: Arg) -> Arg {
    let name = variable_of(flag.get_id().as_str());
    // Compose and systemd pass an empty one for a setting that was left blank.
    let is_blank = std::env::var_os(&name).is_some_and(|value| value.is_empty());
    if is_blank || name == ICE_VARIABLE { flag } else { flag.env(name).hide_env_values(true) }
}

/// clap names the flag even where the bad value came from its variable.
fn blame_variable(mut error: clap::Error) -> clap::Error {
    let text = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (flag, value) = (text(ContextKind::InvalidArg), text(ContextKind::InvalidValue));
    let name = variable_of(flag.trim_start_matches('-').split(' ').next().unwrap_or_default());
    if std::env::var(&name).is_ok_and(|set| set == value) {
        error.insert(ContextKind::InvalidArg, ContextValue::String(name));
    }
    error
}
