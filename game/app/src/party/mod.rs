//! One visit to a room, from dialling to leaving. The window and headless peers both pump one.

mod plan;

use std::collections::VecDeque;
use std::time::Duration;

use antics_room::{
    Closed, Entry, IceChoice, Identity, MatchSettings, RoomCode, RoomInfo, ServerAddress, SiteState,
    Standing, clean_name,
};
use antics_session::webrtc::{Call, Dialing, Lookup};
use antics_session::{Client, ClientEvent, ClientOptions, DesyncReport, Link, Offline, Pilot};
pub use plan::{Plan, Role, Setup, Venue};
use web_time::Instant;

use crate::storage::{ReplayWriter, SeatTicket};

const LOG_LINES: usize = 100;
const SET_ASIDE_DEADLINE: Duration = Duration::from_secs(60);
const SITE_CHECK_EVERY: Duration = Duration::from_secs(5);

pub struct Line {
    pub at: Instant,
    /// The speaker's seat, if they have one, and name. `None` for a notice.
    pub speaker: Option<(Option<usize>, String)>,
    pub text: String,
}

/// How others can get here.
pub struct Door {
    pub code: RoomCode,
    pub server: ServerAddress,
    /// Best first.
    pub addresses: Vec<ServerAddress>,
    pub site: SiteState,
    site_check: (Instant, Option<Lookup>),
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
    stage: Stage,
    started: Instant,
    included_at: Instant,
    ticket: Option<SeatTicket>,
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
            included_at: Instant::now(),
            ticket: None,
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
        self.ticket = Some(SeatTicket::claim(code, &name));
        let call =
            Call { server: server.clone(), code, name, is_hosting, ice: IceChoice::resolve(&self.plan.ice) };
        self.door = Some(Door {
            code,
            server,
            addresses,
            site: SiteState::Ready,
            site_check: (Instant::now(), None),
        });
        Stage::Dialing(Box::new(Dialing::start(call)), pilot)
    }

    fn enter(&mut self, link: Box<dyn Link>, pilot: Box<dyn Pilot>, info: RoomInfo) -> Stage {
        let Plan { role, name, tuning, impairment, leave_at_tick, inject_desync, .. } = self.plan.clone();
        let is_practice = matches!(role, Role::Practice(_));
        let entry = match role {
            Role::Practice(Setup { level, settings }) => Entry::Host {
                settings: MatchSettings { start_at: Some(1), ..settings },
                level: level.to_bytes(),
            },
            Role::Host { setup: Setup { level, settings }, .. } => {
                Entry::Host { settings, level: level.to_bytes() }
            }
            Role::Join { is_spectator: false, .. } => Entry::Join { names: info.names },
            Role::Join { is_spectator: true, .. } => Entry::Watch { names: info.names },
        };
        if let Some(door) = &mut self.door {
            door.site = info.site;
        }
        // A spectator has no seat to come back to, and must not pass for the player who had it.
        self.ticket.take_if(|_| matches!(entry, Entry::Watch { .. }));
        let identity = self.ticket.as_ref().map_or_else(Identity::random, |ticket| ticket.identity().clone());
        let options =
            ClientOptions { identity, name, entry, tuning, impairment, leave_at_tick, inject_desync };
        let mut client = Client::new(self.started.elapsed(), options, link, pilot);
        client.room_mut().set_ready(is_practice);
        Stage::Running(Box::new(client))
    }

    pub fn pump(&mut self) {
        match &mut self.stage {
            Stage::Dialing(dialing, _) => {
                let Some(outcome) = dialing.poll() else { return };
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
                if let Some(ticket) = &mut self.ticket {
                    ticket.keep(client.room().identity());
                }
                match client.room().standing() {
                    Standing::SetAside { cannot_reach }
                        if self.included_at.elapsed() > SET_ASIDE_DEADLINE =>
                    {
                        let me = client.room().name_of(client.room().me());
                        client.room_mut().close(Closed::Unreachable { me, others: cannot_reach.join(", ") });
                    }
                    Standing::SetAside { .. } => {}
                    _ => self.included_at = Instant::now(),
                }
                self.take_events();
                self.door.iter_mut().for_each(Door::watch_site);
            }
            Stage::Failed(_) => {}
        }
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
            self.say(None, format!("Desync at tick {} on the machine of {}: {first}", report.tick, odd.name));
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

impl Door {
    fn watch_site(&mut self) {
        match &mut self.site_check {
            (_, Some(lookup)) => {
                if let Some(answer) = lookup.poll() {
                    self.site = answer.map_or(self.site, |info| info.site);
                    self.site_check = (Instant::now(), None);
                }
            }
            (checked, lookup) if self.site == SiteState::Building && checked.elapsed() > SITE_CHECK_EVERY => {
                *lookup = Some(Lookup::start(&self.server, self.code));
            }
            _ => {}
        }
    }
}
