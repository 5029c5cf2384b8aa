//! One visit to a room, from dialling to leaving. The window and headless peers both pump one.

mod door;
mod plan;

use std::collections::VecDeque;

use antics_room::{
    Closed, Entry, IceChoice, Identity, MatchSettings, RoomCode, RoomInfo, ServerAddress, Standing,
    clean_name,
};
use antics_session::webrtc::{Call, Dialing};
use antics_session::{Client, ClientEvent, ClientOptions, DesyncReport, Link, Offline, Pilot};
#[cfg(feature = "window")]
pub use door::AddressCheck;
pub use door::Door;
pub use plan::{Plan, Role, Setup, Venue};
use web_time::Instant;

use crate::storage::{ReplayWriter, SeatTicket, SetupMemory};

const LOG_LINES: usize = 100;

pub struct Line {
    pub at: Instant,
    /// The speaker's seat, if they have one, and name. `None` for a notice.
    pub speaker: Option<(Option<usize>, String)>,
    pub text: String,
}

enum Stage {
    Dialing(Box<Dialing>, Box<dyn Pilot>),
    Running(Box<Client>),
    Failed(String),
}

pub struct Party {
    pub plan: Plan,
    /// `None` in practice.
    pub door: Option<Door>,
    pub log: VecDeque<Line>,
    /// Nobody is at the keys.
    pub is_idle: bool,
    /// The player is new here, has no name, and has not been offered a place to type one.
    pub lacks_a_name: bool,
    stage: Stage,
    started: Instant,
    ticket: Option<SeatTicket>,
    setup_memory: SetupMemory,
    replays: ReplayWriter,
    #[cfg(not(target_arch = "wasm32"))]
    _server: Option<antics_server::Server>,
}

impl Party {
    pub fn start(plan: Plan, pilot: Box<dyn Pilot>) -> Self {
        let mut party = Self {
            replays: ReplayWriter::new(plan.record.clone()),
            plan,
            door: None,
            log: VecDeque::new(),
            stage: Stage::Failed(String::new()),
            started: Instant::now(),
            is_idle: false,
            lacks_a_name: false,
            ticket: None,
            setup_memory: Default::default(),
            #[cfg(not(target_arch = "wasm32"))]
            _server: None,
        };
        party.stage = match party.plan.role.clone() {
            Role::Practice(_) => party.enter(Box::new(Offline), pilot, RoomInfo::default()),
            Role::Join { server, code, .. } | Role::Host { venue: Venue::Remote(server), code, .. } => {
                party.dial(server.clone(), vec![server], code, pilot)
            }
            #[cfg(not(target_arch = "wasm32"))]
            Role::Host { venue: Venue::Embedded(config), code, .. } => {
                match antics_server::Server::start(config, &party.plan.ice, Default::default()) {
                    Ok(server) => {
                        let stage =
                            party.dial(server.local_address(), server.invite_addresses(), code, pilot);
                        party._server = Some(server);
                        stage
                    }
                    Err(error) => Stage::Failed(format!("Cannot host: {error}.")),
                }
            }
        };
        party
    }

    fn dial(
        &mut self,
        server: ServerAddress,
        addresses: Vec<ServerAddress>,
        code: RoomCode,
        pilot: Box<dyn Pilot>,
    ) -> Stage {
        let (name, is_hosting) = (clean_name(&self.plan.name), matches!(self.plan.role, Role::Host { .. }));
        #[cfg(not(target_arch = "wasm32"))]
        if is_hosting && let Some(old) = crate::storage::interrupted_room(&name).filter(|&old| old != code) {
            self.say(
                None,
                format!("This is a new room. If friends are still in your last one, host with --room {old}."),
            );
        }
        let ticket = SeatTicket::claim(code, &name);
        self.lacks_a_name = self.plan.name.trim().is_empty() && ticket.is_new();
        // A spectator has no seat to come back to, and must not pass for the player who had it.
        let is_spectator = matches!(self.plan.role, Role::Join { is_spectator: true, .. });
        self.ticket = (!is_spectator || ticket.was_kicked()).then_some(ticket);
        let call =
            Call { server: server.clone(), code, name, is_hosting, ice: IceChoice::resolve(&self.plan.ice) };
        let dialing = if self.is_returning_owner() { Dialing::returning(call) } else { Dialing::start(call) };
        self.door = Some(Door::new(code, server, addresses));
        Stage::Dialing(Box::new(dialing), pilot)
    }

    /// A page that a host reloads has only the link, so there a join may open the room too.
    fn is_returning_owner(&self) -> bool {
        let may_host = matches!(self.plan.role, Role::Host { .. }) || cfg!(target_arch = "wasm32");
        may_host && self.ticket.as_ref().is_some_and(SeatTicket::is_owner)
    }

    fn enter(&mut self, link: Box<dyn Link>, pilot: Box<dyn Pilot>, info: RoomInfo) -> Stage {
        let Plan { role, name, tuning, impairment, leave_at_tick, inject_desync, ice, .. } =
            self.plan.clone();
        if let Some(door) = &mut self.door {
            door.open(info.site, &IceChoice::resolve(&ice).unwrap_or(info.ice), role.public_url());
        }
        let is_practice = matches!(role, Role::Practice(_));
        let mut reopening = None;
        let entry = match role {
            Role::Practice(Setup { level, settings }) => Entry::Host {
                settings: MatchSettings { start_at: Some(1), ..settings },
                level: level.to_bytes(),
            },
            Role::Host { setup, .. } if self.is_returning_owner() => {
                reopening = Some(setup.into_parts());
                Entry::Join { names: info.names }
            }
            Role::Host { setup: Setup { level, settings }, .. } => {
                Entry::Host { settings, level: level.to_bytes() }
            }
            Role::Join { is_spectator: true, .. } => Entry::Watch { names: info.names },
            Role::Join { code, .. } => {
                let remembered =
                    || SetupMemory::recall(code).unwrap_or_else(|| Setup::with_bots(0).into_parts());
                reopening = self.is_returning_owner().then(remembered);
                Entry::Join { names: info.names }
            }
        };
        let identity = self.ticket.as_ref().map_or_else(Identity::random, |ticket| ticket.identity().clone());
        let options =
            ClientOptions { identity, name, entry, tuning, impairment, leave_at_tick, inject_desync };
        let mut client = Client::new(self.started.elapsed(), options, link, pilot);
        if let Some(((settings, level), ticket)) = reopening.zip(self.ticket.as_ref()) {
            client.room_mut().reopen_if_empty(settings, level, ticket.kicks());
        }
        client.room_mut().set_ready(is_practice);
        Stage::Running(Box::new(client))
    }

    pub fn pump(&mut self) {
        match &mut self.stage {
            Stage::Dialing(dialing, _) => {
                let Some(outcome) = dialing.outcome() else { return };
                let Stage::Dialing(_, pilot) =
                    std::mem::replace(&mut self.stage, Stage::Failed(String::new()))
                else {
                    return;
                };
                self.stage = match outcome {
                    Ok((link, info)) => self.enter(Box::new(link), pilot, info),
                    Err(error) => Stage::Failed(error.to_string()),
                };
            }
            Stage::Running(client) => {
                client.pump(self.started.elapsed());
                if let (Some(ticket), Some(door)) = (&mut self.ticket, &self.door) {
                    ticket.keep(client.room());
                    self.setup_memory.keep(door.code, client.room());
                }
                self.take_events();
                if let Some(complaint) = self.door.as_mut().and_then(Door::poll) {
                    self.say(None, complaint);
                }
            }
            Stage::Failed(_) => {}
        }
    }

    pub fn rename(&mut self, name: &str) {
        self.plan.name = name.into();
        self.client_mut().into_iter().for_each(|client| client.room_mut().set_name(name));
    }

    fn take_events(&mut self) {
        while let Some(event) = self.client_mut().and_then(Client::poll_event) {
            match event {
                ClientEvent::Notice(text) => self.say(None, text),
                ClientEvent::Chat { from, text } => {
                    let speaker = self.client().map(|client| {
                        match client.room().charter().and_then(|charter| charter.seat_of(from)) {
                            Some(seat) => (Some(seat), client.seat_names()[seat].clone()),
                            None => (None, client.room().name_of(from)),
                        }
                    });
                    self.say(speaker, text);
                }
                ClientEvent::Replay { is_new, bytes } => {
                    if let Err(error) = self.replays.write(is_new, &bytes) {
                        self.say(None, format!("The replay cannot be saved: {error}. Play goes on."));
                    }
                }
                ClientEvent::Desync(report) => self.report_desync(&report),
            }
        }
    }

    fn report_desync(&mut self, report: &DesyncReport) {
        for odd in &report.odd_peers {
            let first = odd
                .differences
                .first()
                .map_or("no state to compare".into(), |found| found.difference.to_string());
            let maybe = if odd.certain { "" } else { ", perhaps" };
            self.say(
                None,
                format!("Desync at tick {}{maybe} on the machine of {}: {first}", report.tick, odd.name),
            );
        }
        let text = match self.replays.write_desync_report(report) {
            Ok(place) => format!("Desync report: {place}"),
            Err(error) => format!("The desync report cannot be saved: {error}."),
        };
        self.say(None, text);
    }

    pub fn say(&mut self, speaker: Option<(Option<usize>, String)>, text: String) {
        match &speaker {
            Some((_, name)) => tracing::info!("<{name}> {text}"),
            None => tracing::info!("{text}"),
        }
        if self.log.len() == LOG_LINES {
            self.log.pop_front();
        }
        self.log.push_back(Line { at: Instant::now(), speaker, text });
    }

    pub fn client(&self) -> Option<&Client> {
        if let Stage::Running(client) = &self.stage { Some(client) } else { None }
    }

    pub fn client_mut(&mut self) -> Option<&mut Client> {
        if let Stage::Running(client) = &mut self.stage { Some(client) } else { None }
    }

    /// Keep pumping until there is an [`Party::outcome`].
    pub fn leave(&mut self) {
        match &mut self.stage {
            Stage::Running(client) => client.room_mut().leave(),
            Stage::Dialing(..) => self.stage = Stage::Failed("Cancelled.".into()),
            Stage::Failed(_) => {}
        }
    }

    /// How the visit ended, once it has: well, or with a message for the player.
    pub fn outcome(&self) -> Option<Result<(), String>> {
        match &self.stage {
            Stage::Dialing(..) => None,
            Stage::Running(client) => Some(match client.finished()? {
                Closed::Left => Ok(()),
                reason => Err(reason.to_string()),
            }),
            Stage::Failed(message) => Some(Err(message.clone())),
        }
    }

    pub fn was_refused_as_full(&self) -> bool {
        self.client().is_some_and(|client| client.room().standing() == Standing::Closed(Closed::Full))
    }
}
