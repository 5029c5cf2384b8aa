//! A command line for any game. Results go to standard output, and all else to standard error.

use std::io::Write;
use std::path::{Path, PathBuf};

use antics_room::{IceChoice, Invite, MAX_LOCAL_SEATS, RoomCode, ServerAddress, Setup};
use bevy::prelude::*;
use clap::{CommandFactory, FromArgMatches, value_parser};
use web_time::Instant;

use crate::replay::{Replay, ReplayPlayer, Verdict};
use crate::testing::{Scenario, faults};
use crate::{
    Connection, Destination, Disconnected, Game, HostServer, Impairment, LocalInput, Network, PUMP_EVERY,
    Pilot, Plan, RandomPilot, RollbackPlugin, ServerConfig, SyncTest, SyncTestOptions, hex, interrupt,
};

/// How long a headless peer holds each random input, on average.
const HOLD_TICKS: u32 = 20;

/// With no command, does `practice` with no flags.
#[derive(clap::Parser)]
struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Play offline
    Practice(PeerArguments),
    /// Open a room and print its invite
    Host {
        /// Open the room on this server instead of running one
        #[arg(long, value_name = "URL", conflicts_with_all = ["bind", "port", "public_url", "web"])]
        server: Option<ServerAddress>,
        #[command(flatten)]
        embedded: ServerConfig,
        /// The room's code, instead of a random one
        #[arg(long, value_name = "CODE")]
        room: Option<RoomCode>,
        /// Start as soon as this many seats are ready, instead of when everyone is
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
        players: Option<u8>,
        #[command(flatten)]
        peer: PeerArguments,
    },
    /// Join a room
    Join {
        /// The link that the host printed
        invite: Invite,
        /// Watch instead of playing
        #[arg(long)]
        spectate: bool,
        #[command(flatten)]
        peer: PeerArguments,
    },
    /// Watch a replay
    Replay {
        /// By default, the latest recording
        file: Option<PathBuf>,
        /// Only simulate it again, and check it against what was recorded
        #[arg(long)]
        verify: bool,
    },
    /// Check that the rules are deterministic, on random input
    Synctest {
        /// How long to run. When a match ends, another starts
        #[arg(long, value_name = "N", default_value_t = 6000, value_parser = value_parser!(u32).range(..1 << 30))]
        ticks: u32,
        /// Of the input and the matches
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Play whole rooms on a network in memory, through crashes, cuts and rejoins
    Faults {
        /// How many runs. A single one tells its story
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..))]
        count: u64,
        /// The seed of the first
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
}

#[derive(clap::Args)]
struct PeerArguments {
    /// Your name
    #[arg(long, value_name = "TEXT", default_value = "Player", allow_hyphen_values = true)]
    name: String,
    /// How many people play at this machine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MAX_LOCAL_SEATS as i64))]
    local: u8,
    /// stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT, repeatable; `none` uses none, whatever the server says
    #[arg(long, value_name = "URL")]
    ice: Vec<IceChoice>,
    /// Delay what this peer sends, one way
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(..=5000))]
    lag: u32,
    /// No window: always ready, and playing random input
    #[arg(long)]
    headless: bool,
    /// Leave once this tick is confirmed or the match ends. Headless, print its checksum
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Write the replay here instead of in the replay folder
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Default for PeerArguments {
    fn default() -> Self {
        Self {
            name: "Player".into(),
            local: 1,
            ice: Vec::new(),
            lag: 0,
            headless: false,
            ticks: None,
            record: None,
        }
    }
}

/// Why there is no app to return.
enum Exit {
    /// Status 0. Holds the result.
    Done(String),
    /// Status 1.
    Failed(String),
    /// Status 2.
    BadInput(String),
}

/// An app with [`RollbackPlugin`], doing what the command line asks: `practice`, `host`, `join` or `replay`.
///
/// Add a window and your own systems to it. `setup` is what is hosted. It ends the process instead for a command
/// that needs no window: `synctest`, `faults`, `replay --verify`, `--headless` and `--help`.
pub fn launch<G: Game>(setup: Setup) -> App {
    let matches = Arguments::command().name(G::NAME).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let (status, written) = match run::<G>(arguments.action.unwrap_or(Action::Practice(default())), setup) {
        Ok(app) => return app,
        Err(Exit::Done(result)) => (0, writeln!(std::io::stdout(), "{result}")),
        Err(Exit::Failed(reason)) => (1, writeln!(std::io::stderr(), "error: {reason}")),
        Err(Exit::BadInput(reason)) => (2, writeln!(std::io::stderr(), "error: {reason}")),
    };
    // A reader that has gone is no failure of ours.
    written.ok();
    std::process::exit(status)
}

fn run<G: Game>(action: Action, mut setup: Setup) -> Result<App, Exit> {
    let mut app = App::new();
    app.add_plugins(RollbackPlugin::<G>::default()).add_systems(Update, exit_when_disconnected::<G>);
    match action {
        Action::Practice(peer) => peer.play::<G>(&mut app, Destination::Offline(setup))?,
        Action::Host { server, embedded, room, players, peer } => {
            check_seats::<G>("--players", players.unwrap_or(1))?;
            setup.settings.start_at = players.or(setup.settings.start_at);
            let server = server.map_or(HostServer::Embedded(embedded), HostServer::Remote);
            peer.play::<G>(
                &mut app,
                Destination::Host { setup, server, code: room.unwrap_or_else(RoomCode::random) },
            )?;
        }
        Action::Join { invite: Invite { server, code }, spectate, peer } => {
            let server = server.ok_or(Exit::BadInput("give the whole link, and not only its code".into()))?;
            peer.play::<G>(&mut app, Destination::Join { server, code, is_spectator: spectate })?;
        }
        Action::Replay { file, verify: true } => return Err(verify(&open_replay::<G>(file.as_deref())?)),
        Action::Replay { file, .. } => {
            let replay = open_replay::<G>(file.as_deref())?;
            check_display("--verify")?;
            app.insert_resource(ReplayPlayer::new(replay));
        }
        Action::Synctest { ticks, seed } => return Err(sync_test::<G>(setup, ticks, seed)),
        Action::Faults { count, seed } => return Err(simulate_faults::<G>(setup, seed, count)),
    }
    Ok(app)
}

fn check_seats<G: Game>(flag: &str, count: u8) -> Result<(), Exit> {
    if usize::from(count) > G::SEATS {
        return Err(Exit::BadInput(format!(
            "{flag} is {count}, and {} has only {} seats",
            G::NAME,
            G::SEATS
        )));
    }
    Ok(())
}

/// Bevy would panic, as it does over SSH.
fn check_display(flag_for_no_window: &str) -> Result<(), Exit> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(Exit::Failed(format!(
            "there is no display to open a window on. Run this from a desktop session, or add {flag_for_no_window}"
        )));
    }
    Ok(())
}

impl PeerArguments {
    fn play<G: Game>(self, app: &mut App, destination: Destination) -> Result<(), Exit> {
        check_seats::<G>("--local", self.local)?;
        if !self.headless {
            check_display("--headless")?;
        }
        let is_hosting = matches!(destination, Destination::Host { .. });
        let plan = Plan::<G> {
            seats: self.local.into(),
            ice: self.ice,
            impairment: Impairment { lag_ms: self.lag, ..default() },
            leave_at_tick: self.ticks,
            record: self.record,
            ..Plan::new(destination, &self.name)
        };
        let pilot: Box<dyn Pilot<G>> = match self.headless {
            true => Box::new(RandomPilot::new(uuid::Uuid::new_v4().as_u64_pair().1, HOLD_TICKS)),
            false => Box::new(app.world().resource::<LocalInput<G>>().clone()),
        };
        let mut connection = Connection::start(plan, pilot);
        if is_hosting {
            connection.print_invite();
        }
        if self.headless {
            return Err(play_headless(connection));
        }
        if let Some(failure) = connection.ending().and_then(|ending| ending.failure) {
            return Err(Exit::Failed(failure));
        }
        // Offline, the match would otherwise be under way before the window has opened.
        if let Some(peer) = connection.peer_mut() {
            peer.room_mut().set_ready(false);
        }
        app.world_mut().resource_mut::<Network<G>>().enter(connection);
        Ok(())
    }
}

fn play_headless<G: Game>(mut connection: Connection<G>) -> Exit {
    let mut printed_until: Option<Instant> = None;
    interrupt::catch();
    let ending = loop {
        if interrupt::has_come() {
            connection.leave();
        }
        if let Some(peer) = connection.peer_mut() {
            peer.room_mut().set_ready(true);
        }
        connection.pump();
        let lines = connection.log().lines();
        for line in lines.iter().filter(|line| Some(line.at) > printed_until) {
            writeln!(std::io::stderr(), "{}", line.text).ok();
        }
        printed_until = lines.back().map(|line| line.at);
        match connection.ending() {
            Some(ending) => break ending,
            None => std::thread::sleep(PUMP_EVERY),
        }
    };
    match (ending.failure, ending.stats.state) {
        (Some(failure), _) => Exit::Failed(with_hint(&failure, ending.was_full)),
        (None, state) => Exit::Done(passed(ending.stats.tick, state.as_ref().map_or(0, crate::checksum))),
    }
}

fn exit_when_disconnected<G: Game>(
    mut endings: MessageReader<Disconnected<G>>,
    mut exit: MessageWriter<AppExit>,
) {
    for ending in endings.read() {
        if let Some(failure) = &ending.failure {
            writeln!(std::io::stderr(), "error: {}", with_hint(failure, ending.was_full)).ok();
        }
        exit.write(if ending.failure.is_some() { AppExit::error() } else { AppExit::Success });
    }
}

fn with_hint(failure: &str, was_full: bool) -> String {
    format!("{failure}{}", if was_full { " Add --spectate." } else { "" })
}

fn passed(ticks: u32, checksum: u64) -> String {
    format!("ok ticks={ticks} checksum={}", hex(checksum))
}

fn open_replay<G: Game>(file: Option<&Path>) -> Result<Replay<G>, Exit> {
    let (name, bytes) = match (file, crate::storage::list_replays::<G>().first()) {
        (Some(path), _) => (path.display().to_string(), crate::storage::read_replay_file(path)),
        (None, Some(latest)) => {
            writeln!(std::io::stderr(), "The latest replay is {latest}.").ok();
            (latest.clone(), crate::storage::read_replay::<G>(latest))
        }
        (None, None) => {
            return Err(Exit::BadInput("no match has been played yet. Play one, or name a file".into()));
        }
    };
    let refuse = |reason: String| Exit::BadInput(format!("{name}: {reason}"));
    let replay = Replay::parse(&bytes.map_err(|error| refuse(error.to_string()))?)
        .map_err(|error| refuse(error.to_string()))?;
    if replay.is_cut_short() {
        let (_, last) = replay.span();
        writeln!(std::io::stderr(), "warning: {name} is truncated or damaged; it is whole up to tick {last}")
            .ok();
    }
    Ok(replay)
}

fn verify<G: Game>(replay: &Replay<G>) -> Exit {
    match replay.verify() {
        Verdict::Exact { ticks, checksum } => Exit::Done(passed(ticks, checksum)),
        Verdict::Differs(divergence) => Exit::Failed(format!(
            "the simulation does not give what was recorded. If the rules have changed, raise `Game::RULES_VERSION`. \
             They differ by {divergence}"
        )),
        Verdict::OtherRules => {
            Exit::Failed(format!("it was made under rules version {}", replay.rules_version()))
        }
    }
}

fn sync_test<G: Game>(setup: Setup, ticks: u32, seed: u64) -> Exit {
    let settings = postcard::from_bytes(&setup.game_settings).unwrap_or_default();
    let options = SyncTestOptions::<G> { level: setup.level, settings, seed, ..default() };
    match SyncTest::new(options).and_then(|mut test| test.run(ticks)) {
        Ok(checksum) => Exit::Done(passed(ticks, checksum)),
        Err(failure) => Exit::Failed(failure.to_string()),
    }
}

fn simulate_faults<G: Game>(setup: Setup, first: u64, count: u64) -> Exit {
    let scenario = Scenario::<G> { setup, ..default() };
    let failures = faults::failing(first..first.saturating_add(count), |seed| {
        faults::simulate(
            &scenario,
            faults::Options { is_verbose: count == 1, ..faults::Options::from_seed::<G>(seed) },
        );
    });
    match failures.first() {
        None => Exit::Done(format!("ok seeds={count}")),
        Some(seed) => Exit::Failed(format!(
            "{} of {count} seeds failed. Run `synctest` first; `faults --count 1 --seed {seed}` tells the story of one",
            failures.len()
        )),
    }
}
