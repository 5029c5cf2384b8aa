//! One peer: the room, the link and the match, pumped with the time.
//!
//! - `epoch.rs`: stopping one epoch and starting the next
//! - `play.rs`: running GGRS, and what happens to each confirmed tick
//! - `stream.rs`: feeding spectators, and being one
//! - `inquiry.rs`: gathering the evidence of a desync
//! - `report.rs`: figures for the network panel and `--report`

mod epoch;
mod inquiry;
mod play;
mod report;
mod stream;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use antics_content::Level;
use antics_room::{
    Closed, Compatibility, Entry, Event, Identity, Millis, PlayerId, Room, RoomOptions, Standing,
};
use antics_sim::{RULES_VERSION, State, Tuning, World};
pub use inquiry::DesyncReport;
pub use report::{Meters, Report};
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::impair::Outbox;
use crate::replay::Recorder;
use crate::{Channel, Impairment, Link, LinkEvent, Pilot, Timeline};

/// So that one flooding peer cannot keep a pump from ending.
const MAX_LINK_EVENTS_PER_PUMP: usize = 4096;
/// Time for the last packets to leave before the link is dropped.
const LINGER: Duration = Duration::from_millis(250);
/// Events wait for the application, which in a hidden tab may not look for a long while.
const MAX_WAITING_LINES: usize = 200;

pub struct ClientOptions {
    pub identity: Identity,
    pub name: String,
    pub entry: Entry,
    pub tuning: Tuning,
    pub impairment: Impairment,
    /// Leave once this tick is confirmed or the match is decided.
    pub leave_at_tick: Option<u32>,
    /// For testing: alter the state whenever this tick is simulated, until repaired.
    pub inject_desync: Option<u32>,
}

#[derive(Debug)]
pub enum ClientEvent {
    Notice(String),
    Chat {
        from: PlayerId,
        text: String,
    },
    /// More of a match's replay. `is_new` marks the start of another file.
    Replay {
        is_new: bool,
        bytes: Vec<u8>,
    },
    Desync(DesyncReport),
}

/// The game's own messages inside the room's.
#[derive(Serialize, Deserialize)]
enum GameMessage {
    Stream(stream::Piece),
    Evidence { tick: u32, state: Vec<u8> },
}

/// The room's level, parsed and ready to simulate.
struct Venue {
    bytes: Arc<[u8]>,
    level: Arc<Level>,
    world: Arc<World>,
}

pub struct Client {
    room: Room,
    link: Box<dyn Link>,
    outbox: Outbox,
    engine: Engine,
    tuning: Tuning,
    now: Duration,
    venue: Option<Venue>,
    /// `None` in the lobby.
    epoch: Option<epoch::RunningEpoch>,
    feed: stream::Feed,
    playback: stream::Playback,
    inquiry: Option<inquiry::Inquiry>,
    early_evidence: Vec<(PlayerId, State)>,
    recorder: Option<Recorder>,
    ledger: report::Ledger,
    leave_at_tick: Option<u32>,
    inject_desync: Option<u32>,
    is_server_up: bool,
    busy_until: Duration,
    events: VecDeque<ClientEvent>,
}

impl Client {
    pub fn new(now: Duration, options: ClientOptions, link: Box<dyn Link>, pilot: Box<dyn Pilot>) -> Self {
        let ClientOptions { identity, name, entry, tuning, impairment, leave_at_tick, inject_desync } =
            options;
        let compatibility = Compatibility {
            protocol: antics_room::PROTOCOL_VERSION,
            rules: RULES_VERSION,
            tuning: antics_sim::checksum(&tuning),
        };
        Self {
            outbox: Outbox::new(impairment, identity.id().0),
            room: Room::new(now.as_millis() as Millis, RoomOptions { identity, name, compatibility, entry }),
            link,
            engine: Engine::new(pilot),
            tuning,
            now,
            venue: None,
            epoch: None,
            feed: stream::Feed::default(),
            playback: stream::Playback::default(),
            inquiry: None,
            early_evidence: Vec::new(),
            recorder: None,
            ledger: report::Ledger::default(),
            leave_at_tick,
            inject_desync,
            is_server_up: true,
            busy_until: now,
            events: VecDeque::new(),
        }
    }

    /// Does all that is due. Call it at least every tick; more often lowers the latency.
    pub fn pump(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.now);
        self.now += elapsed;
        let now_ms = self.now.as_millis() as Millis;
        for _ in 0..MAX_LINK_EVENTS_PER_PUMP {
            let Some(event) = self.link.poll(self.now) else { break };
            self.handle_link_event(now_ms, event);
            self.handle_room_events();
        }
        let (epoch, engine) = (&mut self.epoch, &self.engine);
        self.room.pump(now_ms, &mut || epoch.as_mut()?.halt(&engine.stage()?.timeline));
        self.handle_room_events();
        self.prepare_venue();

        if matches!(self.room.standing(), Standing::Closed(_)) {
            self.finish_recording();
        } else {
            self.busy_until = self.now + LINGER;
            if self.room.is_spectator() { self.watch(elapsed) } else { self.play(elapsed) }
        }
        self.conclude_inquiry();

        while let Some((to, bytes)) = self.room.poll_transmit() {
            self.outbox.push(self.now, to, Channel::Reliable, bytes);
        }
        self.outbox.flush(self.now, &mut *self.link);
        if !self.outbox.is_empty() {
            self.busy_until = self.now + LINGER;
        }
    }

    fn handle_link_event(&mut self, now_ms: Millis, event: LinkEvent) {
        match event {
            LinkEvent::Connected { local, remote } => self.room.handle_connected(now_ms, local, remote),
            LinkEvent::Disconnected(remote) => self.room.handle_disconnected(now_ms, remote),
            LinkEvent::Packet { from, channel: Channel::Reliable, bytes } => {
                self.room.handle_packet(now_ms, from, &bytes)
            }
            LinkEvent::Packet { from, channel: Channel::Unreliable, bytes } => {
                // The seat comes from the connection, never from the packet.
                if let (Some(player), Some(epoch)) = (self.room.handle_datagram(now_ms, from), &self.epoch) {
                    self.ledger.meters.bytes_received += bytes.len() as u64;
                    epoch.receive(player, &bytes);
                }
            }
            LinkEvent::Server { is_up } if is_up != self.is_server_up && !self.ledger.is_frozen() => {
                self.is_server_up = is_up;
                self.tell(ClientEvent::Notice(match is_up {
                    true => "The server is back, and others can join again.".into(),
                    false => "The server is gone. Play goes on, but nobody new can join.".into(),
                }));
            }
            LinkEvent::Server { .. } => {}
        }
    }

    fn handle_room_events(&mut self) {
        while let Some(event) = self.room.poll_event() {
            match event {
                Event::Began { snapshot, desync } => {
                    if let Err(reason) = self.begin_epoch(snapshot, desync) {
                        self.room.close(Closed::Damaged(reason));
                    }
                }
                Event::Notice(notice) => self.tell(ClientEvent::Notice(notice.to_string())),
                Event::Chat { from, text } => self.tell(ClientEvent::Chat { from, text }),
                Event::Game { from, bytes } => match postcard::from_bytes(&bytes) {
                    Ok(GameMessage::Stream(piece)) => self.receive_piece(from, piece),
                    Ok(GameMessage::Evidence { tick, state }) => self.receive_evidence(from, tick, &state),
                    Err(_) => {}
                },
            }
        }
    }

    fn tell(&mut self, line: ClientEvent) {
        if self.events.len() < MAX_WAITING_LINES {
            self.events.push_back(line);
        }
    }

    fn send_game(&mut self, to: PlayerId, message: &GameMessage) {
        self.room.send_game(to, postcard::to_allocvec(message).expect("plain data always encodes"));
    }

    /// Parses the level as soon as it arrives, so that the start of a match does not wait for it.
    fn prepare_venue(&mut self) {
        let is_new =
            |bytes: &&Arc<[u8]>| self.venue.as_ref().is_none_or(|venue| !Arc::ptr_eq(&venue.bytes, bytes));
        let Some(bytes) = self.room.level().filter(is_new).cloned() else { return };
        match Level::from_bytes(&bytes) {
            Ok(level) => {
                let world = Arc::new(World::new(level.map.clone(), self.tuning.clone()));
                self.venue = Some(Venue { bytes, level: Arc::new(level), world });
            }
            Err(reason) => self.room.close(Closed::Damaged(reason.to_string())),
        }
    }

    pub fn poll_event(&mut self) -> Option<ClientEvent> {
        self.events.pop_front()
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn room_mut(&mut self) -> &mut Room {
        &mut self.room
    }

    /// The room's level, once it has arrived.
    pub fn level(&self) -> Option<(&Arc<Level>, &Arc<World>)> {
        self.venue.as_ref().map(|venue| (&venue.level, &venue.world))
    }

    /// `None` outside a match.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.engine.stage().map(|stage| &stage.timeline)
    }

    /// Whether this peer's own input is driving the match now.
    pub fn is_playing(&self) -> bool {
        self.epoch.as_ref().is_some_and(|epoch| epoch.wire.is_some())
    }

    pub fn is_server_up(&self) -> bool {
        self.is_server_up
    }

    pub fn is_relayed(&self, player: PlayerId) -> bool {
        self.room.connection_of(player).is_some_and(|peer| self.link.is_relayed(peer))
    }

    pub fn impairment_mut(&mut self) -> &mut Impairment {
        &mut self.outbox.impairment
    }

    /// Why the room closed, once the last packets have had time to leave.
    pub fn finished(&self) -> Option<Closed> {
        match self.room.standing() {
            Standing::Closed(reason) if self.now >= self.busy_until => Some(reason),
            _ => None,
        }
    }
}
