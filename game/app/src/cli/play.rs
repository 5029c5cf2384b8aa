//! `antics practice`, `host` and `join`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use antics_content::{DEFAULT_MAP, FullTuning};
use antics_rollback::{Destination, HostServer, Impairment, InjectedDesync, Plan, interrupt};
use antics_room::{IceChoice, Invite, MAX_INPUT_DELAY, MAX_LOCAL_SEATS, RoomCode, ServerAddress, Setup};
use antics_session::{Match, Party, Venue};
use clap::value_parser;

use super::arguments::{TuningArgument, WorldArguments};
use super::failure::Failure;
use super::output::{self, Kind};
use super::rules::{RulesArguments, check_map};
use super::visit::Visit;
use super::{headless, windowed};
use crate::avatar_file::{self, Outfit};
use crate::site;

#[derive(clap::Args)]
struct MatchArguments {
    #[command(flatten)]
    world: WorldArguments,
    #[command(flatten)]
    rules: RulesArguments,
    /// How many empty seats bots fill
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(0..=7))]
    bots: u8,
    /// Input delay in ticks, instead of choosing it from the ping
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u8).range(1..=i64::from(MAX_INPUT_DELAY)))]
    input_delay: Option<u8>,
}

impl MatchArguments {
    fn load(&self, start_at: Option<u8>) -> Result<(Setup, FullTuning), Failure> {
        let (level, tuning) = self.world.load(DEFAULT_MAP)?;
        let rules = self.rules.rules()?;
        let mut setup = Party::setup(&level, rules);
        check_map(&Venue::new(level, &tuning), rules)?;
        setup.settings.bots = self.bots;
        setup.settings.start_at = start_at;
        setup.settings.input_delay = self.input_delay;
        Ok((setup, tuning))
    }
}

#[derive(clap::Args)]
struct PeerArguments {
    /// Your name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,
    /// Wear a VRM file, or ladybird or sprout. Giving it accepts its terms, which are printed
    #[arg(long, value_name = "FILE")]
    avatar: Option<PathBuf>,
    /// How many play at this machine, on a split screen. Without a window, a bot plays each seat
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_local)]
    local: usize,
    /// stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT, repeatable; `none` uses none, whatever the server says
    #[arg(long, value_name = "URL")]
    ice: Vec<IceChoice>,
    /// No window: ready at once, and a bot plays
    #[arg(long)]
    headless: bool,
    /// Leave once this tick is confirmed or the match ends
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Delay what this peer sends, one way
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(0..=5000))]
    lag: u32,
    /// Vary that delay by this much either way
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(0..=5000))]
    jitter: u32,
    /// Lose this share of what this peer sends on the unreliable channel
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = parse_percent)]
    loss: f32,
    /// Write the replay here instead of in the replay folder
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a JSON report on leaving
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Exit with status 1 if any desync was detected, even one that was repaired
    #[arg(long)]
    fail_on_desync: bool,
    /// For testing: alter this peer's state whenever it simulates this tick, until repaired
    #[arg(long, value_name = "TICK", value_parser = value_parser!(u32).range(1..))]
    inject_desync: Option<u32>,
}

fn parse_local(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX_LOCAL_SEATS).contains(count));
    count.ok_or(format!("one machine has 1 to {MAX_LOCAL_SEATS} seats"))
}

fn parse_percent(text: &str) -> Result<f32, String> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("give a number from 0 to 100".into())
}

#[derive(clap::Args)]
pub struct Practice {
    #[command(flatten)]
    game: MatchArguments,
    #[command(flatten)]
    peer: PeerArguments,
}

impl Practice {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (setup, tuning) = self.game.load(None)?;
        let plan = self.peer.plan(Destination::Offline(setup));
        self.peer.play(plan, tuning, &self.game.world.files())
    }
}

#[derive(clap::Args)]
pub struct Host {
    /// Open the room on this server instead of running one
    #[arg(long, value_name = "URL", conflicts_with_all = ["bind", "port", "public_url", "web"])]
    server: Option<ServerAddress>,
    #[command(flatten)]
    embedded: antics_server::Config,
    /// Ask the router to forward the port, by UPnP or NAT-PMP, and print the public link
    #[arg(long, conflicts_with = "server")]
    open_port: bool,
    /// Show the room on the local network, to Games nearby and `antics find`
    #[arg(long)]
    announce: bool,
    /// The room's code, instead of a random one
    #[arg(long, value_name = "CODE")]
    room: Option<RoomCode>,
    /// Start as soon as this many seats, the host's included, are ready [headless default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    #[command(flatten)]
    game: MatchArguments,
    #[command(flatten)]
    peer: PeerArguments,
}

impl Host {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (setup, tuning) = self.game.load(self.players.or(self.peer.headless.then_some(2)))?;
        if let Some(folder) = self.embedded.web.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(Failure::BadInput(format!(
                "{} is not a folder. Run `antics site` to get the browser version, and leave out --web",
                folder.display()
            )));
        }
        let server = self
            .server
            .map_or_else(|| HostServer::Embedded(site::with_installed(self.embedded)), HostServer::Remote);
        let code = self.room.unwrap_or_else(RoomCode::random);
        let mut plan = self.peer.plan(Destination::Host { setup, server, code });
        plan.announces = self.announce;
        plan.opens_port = self.open_port;
        self.peer.play(plan, tuning, &self.game.world.files())
    }
}

#[derive(clap::Args)]
pub struct Join {
    /// A link, or a code with --server
    invite: Invite,
    /// The server, if the invite is only a code
    #[arg(long, value_name = "URL")]
    server: Option<ServerAddress>,
    /// Watch instead of playing
    #[arg(long, conflicts_with = "local")]
    spectate: bool,
    #[command(flatten)]
    tuning: TuningArgument,
    #[command(flatten)]
    peer: PeerArguments,
}

impl Join {
    pub(super) fn run(self) -> Result<(), Failure> {
        let Invite { server, code } = self.invite;
        let needs_server =
            || Failure::BadInput("a code alone needs --server; or give the whole invite link".into());
        let server = self.server.or(server).ok_or_else(needs_server)?;
        let room = Destination::Join { server, code, is_spectator: self.spectate };
        let plan = self.peer.plan(room);
        self.peer.play(plan, self.tuning.load()?, &self.tuning.files())
    }
}

impl PeerArguments {
    fn plan(&self, destination: Destination) -> Plan<Party> {
        let mut plan = Plan::new(destination, self.name.as_deref().unwrap_or_default());
        plan.seats = self.local;
        plan.ice.clone_from(&self.ice);
        plan.impairment = Impairment { lag_ms: self.lag, jitter_ms: self.jitter, loss_percent: self.loss };
        plan.leave_at_tick = self.ticks;
        plan.injected_desync = self.inject_desync.map(|tick| InjectedDesync::new(tick, Match::add_to_score));
        plan.record.clone_from(&self.record);
        plan
    }

    fn play(self, mut plan: Plan<Party>, tuning: FullTuning, inputs: &[PathBuf]) -> Result<(), Failure> {
        output::check(
            &[(self.report.as_deref(), Kind::Report), (self.record.as_deref(), Kind::Replay)],
            &[inputs, self.avatar.as_slice()].concat(),
        )?;
        let outfit = self.avatar.as_deref().map(wear).transpose()?;
        plan.attachments[0] = outfit.as_ref().map(|outfit| outfit.attachment.clone());
        plan.tuning = Party::tuning(&tuning);
        interrupt::catch();
        Venue::prepare_shipped(&tuning);
        if self.headless {
            self.conclude(Visit::of(&headless::play(plan)))
        } else {
            windowed::play(plan, outfit, move |visit| self.conclude(visit))
        }
    }

    fn conclude(&self, Visit { report, outcome }: Visit) -> Result<(), Failure> {
        if let Some(path) = &self.report {
            output::write_json(path, &report)?;
        }
        outcome?;
        match report.report.desyncs {
            count @ 1.. if self.fail_on_desync => Err(Failure::Failed(format!("desyncs detected: {count}"))),
            _ => Ok(()),
        }
    }
}

fn wear(file: &Path) -> Result<Outfit, Failure> {
    let (outfit, _) = avatar_file::load(file).map_err(Failure::BadInput)?;
    writeln!(io::stderr(), "avatar: {}", outfit.avatar.terms).ok();
    Ok(outfit)
}
