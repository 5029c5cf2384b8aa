//! One peer: the room, the transport and the game, pumped with the time.
//!
//! This file passes messages between the three. The parts of the game are:
//!
//! - `game.rs`: what follows a new epoch and a confirmed tick
//! - `simulation.rs`: GGRS, and halting it
//! - `snapshot.rs`: what a halted peer hands to the next epoch
//! - `feed.rs`, `playback.rs`: the two ends of the watchers' stream
//! - `recording.rs`, `stats.rs`: the replay and the report
//! - `lineage.rs`: which of their ticks happened for the others too
//! - `venue.rs`: the level
//! - `desync.rs`: the evidence of a desync
//!
//! `queries.rs` has what the application can ask of it.

mod desync;
mod feed;
mod game;
mod lineage;
mod lineup;
mod message;
mod playback;
mod queries;
mod recording;
mod report;
mod simulation;
mod snapshot;
mod stats;
mod venue;

use std::collections::VecDeque;
use std::time::Duration;

use antics_link::{Pace, Transport};
use antics_room::{
    Charter, Closed, Compatibility, Entry, Identity, Millis, PlayerId, Reason, Repair, Room, RoomEvent,
    RoomOptions, Standing,
};
use antics_sim::{RULES_VERSION, State, Tuning};
use desync::DesyncDiagnosis;
pub use desync::{DesyncReport, InjectedDesync};
use game::Game;
use message::GameMessage;
pub use report::{FullReport, Meters, Report};
use simulation::Simulation;
use venue::LevelLoader;

use crate::{Channel, Impairment, Link, LinkEvent, Pilot};

/// So that one flooding peer cannot keep a pump from ending.
const MAX_LINK_EVENTS_PER_PUMP: usize = 4096;
/// Time for the last packets to leave before the link is dropped.
const LINGER: Duration = Duration::from_millis(250);
/// Events wait for the application, which in a hidden tab may not look for a long while.
const MAX_WAITING_LINES: usize = 200;
/// Members who exchange no input send each other this instead, for the room to judge their steadiness by.
const BEAT: [u8; 2] = [0; 2];
const BEAT_EVERY: Duration = Duration::from_millis(50);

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

pub struct Client {
    now: Duration,
    room: Room,
    transport: Transport,
    levels: LevelLoader,
    game: Game,
    diagnosis: DesyncDiagnosis,
    is_server_up: bool,
    next_beat: Duration,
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
        let injected = inject_desync.map(|tick| InjectedDesync { tick, ..InjectedDesync::default() });
        Self {
            now,
            transport: Transport::new(link, impairment, identity.id().0),
            room: Room::new(now.as_millis() as Millis, RoomOptions { identity, name, compatibility, entry }),
            levels: LevelLoader::new(tuning),
            game: Game::new(Simulation::new(pilot, injected), leave_at_tick),
            diagnosis: DesyncDiagnosis::default(),
            is_server_up: true,
            next_beat: now,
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
            let Some(event) = self.transport.poll(self.now) else { break };
            self.handle_link_event(now_ms, event);
            self.handle_room_events();
        }
        self.levels.fetch(self.now, &mut self.room, &mut self.transport);
        self.room.update(now_ms);
        if self.handle_room_events() {
            self.room.update(now_ms);
            self.handle_room_events();
        }
        self.prepare_level();

        if matches!(self.room.standing(), Standing::Closed(_)) {
            self.game.recording.finish();
        } else {
            self.busy_until = self.now + LINGER;
            self.run_match(elapsed);
        }
        if let Some(report) = self.diagnosis.conclude(self.now, self.now >= self.busy_until, &self.room) {
            self.flush_replay();
            self.tell(ClientEvent::Desync(report));
        }
        self.transmit();
    }

    fn transmit(&mut self) {
        while let Some((to, bytes)) = self.room.poll_transmit() {
            self.transport.send(self.now, to, Channel::Reliable, bytes);
        }
        let pace = if self.game.confirmed().is_some() { Pace::Gentle } else { Pace::Brisk };
        self.transport.flush(self.now, pace, |level| self.room.held_level(level).cloned());
        self.game.stats.traffic = self.transport.traffic();
        // As everyone leaves, their direct paths close first. That says nothing of the match.
        if !matches!(self.room.standing(), Standing::Leaving | Standing::Closed(_)) {
            let (room, transport) = (&self.room, &self.transport);
            let is_relayed = |id| room.connection_of(id).is_some_and(|peer| transport.is_relayed(peer));
            self.game.stats.note_paths(is_relayed);
        }
        if self.transport.is_sending() {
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
                if let Some(player) = self.room.handle_datagram(now_ms, from) {
                    self.game.stats.meters.bytes_received += bytes.len() as u64;
                    self.game.simulation.receive(player, &bytes);
                }
            }
            LinkEvent::Server { is_up } if is_up != self.is_server_up && !self.game.stats.is_frozen() => {
                self.is_server_up = is_up;
                self.tell(ClientEvent::Notice(match is_up {
                    true => "The server is back, and others can join again.".into(),
                    false => "The server is gone. Play goes on, but nobody new can join.".into(),
                }));
            }
            LinkEvent::Server { .. } => {}
        }
    }

    /// Returns whether one of them was a halt.
    fn handle_room_events(&mut self) -> bool {
        let mut has_halted = false;
        while let Some(event) = self.room.poll() {
            match event {
                RoomEvent::Halt(reason) => {
                    has_halted = true;
                    let contradicts_itself =
                        reason == Reason::Desync && self.game.simulation.contradicts_itself();
                    self.room.halted(self.game.halt(), contradicts_itself);
                }
                RoomEvent::Began { snapshot, repair } => {
                    if let Err(reason) = self.begin_epoch(snapshot, repair) {
                        self.room.close(Closed::Damaged(reason));
                    }
                }
                RoomEvent::News(news) => self.tell(ClientEvent::Notice(news.to_string())),
                RoomEvent::Chat { from, text } => self.tell(ClientEvent::Chat { from, text }),
                RoomEvent::Game { from, bytes } => drop(self.receive_game(from, &bytes)),
                _ => {}
            }
        }
        has_halted
    }

    fn receive_game(&mut self, from: PlayerId, bytes: &[u8]) -> Option<()> {
        let (venue, charter) = (self.levels.venue.as_ref()?, self.room.charter()?);
        match postcard::from_bytes(bytes).ok()? {
            GameMessage::Subscribe(subscription) => self.game.feed.subscribe(from, subscription),
            GameMessage::Batch(batch) => {
                let only = if self.room.is_spectator() { None } else { Some(charter.epoch.id) };
                self.game.playback.receive(self.now, from, batch, venue, only);
            }
            GameMessage::Evidence(state) => {
                self.diagnosis.add_evidence(from, State::from_bytes(&state, &venue.world).ok()?);
            }
        }
        Some(())
    }

    fn begin_epoch(&mut self, snapshot: Option<Vec<u8>>, repair: Option<Repair>) -> Result<(), String> {
        let (Some(charter), me) = (self.room.charter().cloned(), self.room.me()) else { return Ok(()) };
        let desync = repair.as_ref().map(|repair| repair.desync.clone());
        if let Some(repair) = repair {
            if let Some(own) = self.game.note_repair(&repair) {
                let evidence = GameMessage::Evidence(own.to_bytes());
                charter.members().for_each(|member| evidence.send(&mut self.room, member.id));
                self.diagnosis.add_evidence(me, own);
            }
            self.diagnosis.open(self.now, repair);
        }
        self.prepare_level();
        if !charter.epoch.in_match {
            self.game.end();
            return Ok(());
        }
        let venue = self.levels.venue.as_ref().ok_or("the map is missing")?;
        self.game.begin(venue, &charter, me, snapshot.as_deref(), desync.as_ref())?;
        self.note_winner();
        Ok(())
    }

    fn prepare_level(&mut self) {
        if let Err(reason) = self.levels.prepare(&self.room) {
            self.room.close(Closed::Damaged(reason.to_string()));
        }
    }

    fn run_match(&mut self, elapsed: Duration) {
        let Some(charter) = self.room.charter().filter(|charter| charter.epoch.in_match).cloned() else {
            // Nothing else tells a spectator that the match is over.
            return self.game.end();
        };
        if self.game.simulation.is_player() {
            self.play(&charter, elapsed)
        } else {
            self.watch(&charter, elapsed)
        }
        self.send_beats(&charter);
        self.feed_watchers(&charter);
        self.note_winner();
        if self.game.stats.is_frozen() {
            self.room.leave();
        }
    }

    fn note_winner(&mut self) {
        self.room.note_decided(self.game.confirmed().is_some_and(|state| state.winner.is_some()));
    }

    fn play(&mut self, charter: &Charter, elapsed: Duration) {
        let Some(tally) = self.game.simulation.advance(elapsed) else { return };
        self.game.stats.note_ticks(self.now, &tally);
        // A stalled tick sends too: that is the retransmission and the heartbeat.
        for (_, player) in charter.players() {
            if let Some(datagram) = self.game.simulation.datagram_for(player) {
                self.send_datagram(player, datagram);
            }
        }
        while let Some(frame) = self.game.confirm_next() {
            self.room.confirm(frame.state.tick, frame.checksum);
        }
    }

    fn watch(&mut self, charter: &Charter, elapsed: Duration) {
        let Some(venue) = self.levels.venue.as_ref().filter(|venue| venue.fingerprint == charter.level)
        else {
            return;
        };
        if let Some(feeder) = self.room.feeder()
            && let Some(subscription) = self.game.playback.ask(self.now, feeder, charter.epoch.id)
        {
            GameMessage::Subscribe(subscription).send(&mut self.room, feeder);
        }
        self.game.watch(venue, elapsed);
    }

    fn send_beats(&mut self, charter: &Charter) {
        if self.now < self.next_beat || self.room.is_spectator() {
            return;
        }
        self.next_beat = self.now + BEAT_EVERY;
        for member in charter.members() {
            if member.stand_in().is_some() || !self.is_playing() {
                self.send_datagram(member.id, BEAT.to_vec());
            }
        }
    }

    fn send_datagram(&mut self, to: PlayerId, datagram: Vec<u8>) {
        if let Some(connection) = self.room.connection_of(to) {
            self.game.stats.note_datagram(datagram.len());
            self.transport.send(self.now, connection, Channel::Unreliable, datagram);
        }
    }

    fn feed_watchers(&mut self, charter: &Charter) {
        let (game, room) = (&mut self.game, &mut self.room);
        let has_stand_in = |id| charter.player(id).is_some_and(|player| player.stand_in().is_some());
        if room.feeder() != Some(room.me()) {
            return;
        }
        game.feed.retain(|id| charter.spectators.contains(&id) || has_stand_in(id));
        for (watcher, batch) in game.batches() {
            GameMessage::Batch(batch).send(room, watcher);
        }
    }

    fn tell(&mut self, line: ClientEvent) {
        if self.events.len() < MAX_WAITING_LINES {
            self.events.push_back(line);
        }
    }
}
