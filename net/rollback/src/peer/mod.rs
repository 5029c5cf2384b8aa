//! One peer: the room, the transport and the match, pumped with the time.
//!
//! This file passes messages between the three. `reading.rs` shows them, and `controls.rs` takes the
//! application's orders. The parts of the match are:
//!
//! - `local_match.rs`: what follows a new epoch and a confirmed tick
//! - `simulation.rs`: GGRS, and halting it
//! - `handover.rs`: what a halted peer hands to the next epoch
//! - `feed.rs`, `watcher.rs`: the two ends of the watchers' stream
//! - `recording.rs`, `stats.rs`: the replay and the figures
//! - `lineage.rs`: which of their ticks happened for the others too
//! - `level.rs`: fetching and loading the level
//! - `attachments.rs`: fetching what the players have brought
//! - `presence.rs`: what they are up to in the lobby
//! - `desync.rs`: the evidence of a desync

mod attachments;
mod controls;
mod desync;
mod feed;
mod handover;
mod level;
mod lineage;
mod lineup;
mod local_match;
mod message;
mod options;
mod presence;
mod reading;
mod recording;
mod simulation;
mod stats;
mod watcher;

use std::collections::VecDeque;
use std::time::Duration;

use antics_link::{Channel, Link, LinkEvent, Pace, Transport};
use antics_room::{
    Closed, Compatibility, GameInfo, Membership, Millis, PROTOCOL_VERSION, PlayerId, Reason, Repair, Room,
    RoomEvent, RoomState,
};
pub use attachments::Attachment;
use attachments::Attachments;
use desync::DesyncDiagnosis;
pub use desync::{DesyncReport, OddPeer, PlayerDifference};
use level::LevelLoader;
pub use level::MAX_LEVEL_BYTES;
pub(crate) use lineup::roster;
use local_match::LocalMatch;
use message::MatchMessage;
pub use options::{PeerEvent, PeerOptions};
pub use presence::MAX_PRESENCE_BYTES;
use presence::Presences;
use simulation::Simulation;
pub use stats::{MatchStats, Meters};

use crate::encoding::{decode_state, encode};
use crate::{Game, Pilot, Timeline};

/// So that one flooding peer cannot keep a pump from ending.
const MAX_LINK_EVENTS_PER_PUMP: usize = 4096;
/// Time for the last packets to leave before the link is dropped.
const LINGER: Duration = Duration::from_millis(250);
/// Events wait for the application, which in a hidden tab may not look for a long while.
const MAX_WAITING_EVENTS: usize = 200;
/// Members who exchange no input send each other this instead, for the room to judge their steadiness by.
const BEAT: [u8; 2] = [0; 2];
const BEAT_EVERY: Duration = Duration::from_millis(50);

/// One machine's part in a room of some game, over any [`Link`]. It has no thread, socket or clock.
///
/// Call [`Peer::pump`] with the time, drain [`Peer::poll_event`], and draw [`Peer::timeline`]. Readiness,
/// chat and the host's orders go to [`Peer::room_mut`].
pub struct Peer<G: Game> {
    now: Duration,
    room: Room,
    transport: Transport,
    levels: LevelLoader<G>,
    attachments: Attachments,
    presences: Presences,
    game: LocalMatch<G>,
    diagnosis: DesyncDiagnosis<G>,
    is_server_up: bool,
    next_beat: Duration,
    busy_until: Duration,
    events: VecDeque<PeerEvent>,
}

impl<G: Game> Peer<G> {
    /// `now` is the time since any fixed moment, here and in every pump.
    pub fn new(
        now: Duration,
        options: PeerOptions<G>,
        link: Box<dyn Link>,
        pilot: Box<dyn Pilot<G>>,
    ) -> Self {
        let PeerOptions { visitor, intent, tuning, impairment, leave_at_tick, injected_desync } = options;
        let compatibility =
            Compatibility { protocol: PROTOCOL_VERSION, rules: G::RULES_VERSION, tuning: tuning.hash() };
        let game = GameInfo::new(G::NAME, G::SEATS, compatibility);
        Self {
            now,
            transport: Transport::new(link, impairment, visitor.identity.id().0),
            room: Room::enter(now.as_millis() as Millis, game, visitor, intent),
            levels: LevelLoader::new(tuning),
            attachments: Attachments::new(G::MAX_ATTACHMENT_BYTES),
            presences: Presences::default(),
            game: LocalMatch::new(Simulation::new(pilot, injected_desync), leave_at_tick),
            diagnosis: DesyncDiagnosis::new(),
            is_server_up: true,
            next_beat: now,
            busy_until: now,
            events: VecDeque::new(),
        }
    }

    /// The next thing that the application should hear of. Replay pieces pile up until they are taken.
    pub fn poll_event(&mut self) -> Option<PeerEvent> {
        // The replay first, so that a desync's report finds its file complete.
        self.game.recording.poll().or_else(|| self.events.pop_front())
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
        self.attachments.fetch(self.now, &self.room, &mut self.transport);
        self.room.update(now_ms);
        if self.handle_room_events() {
            self.room.update(now_ms);
            self.handle_room_events();
        }
        self.prepare_level();
        self.presences.update(self.now, &mut self.room);

        if matches!(self.room.membership(), Membership::Closed(_)) {
            self.game.recording.finish();
        } else {
            self.busy_until = self.now + LINGER;
            self.run_match(elapsed);
        }
        if let Some(report) = self.diagnosis.conclude(self.now, self.now >= self.busy_until, &self.room) {
            self.flush_replay();
            self.tell(PeerEvent::Desync(report));
        }
        self.transmit();
    }

    fn transmit(&mut self) {
        while let Some((to, bytes)) = self.room.poll_transmit() {
            self.transport.send(self.now, to, Channel::Reliable, bytes);
        }
        let pace = if self.timeline().is_some() { Pace::Gentle } else { Pace::Brisk };
        self.transport.set_urgent(self.room.state().map(|state| state.level));
        self.transport.flush(self.now, pace, |content| {
            self.room.held_level(content).cloned().or_else(|| self.attachments.served(&self.room, content))
        });
        self.transport.take_loaded().into_iter().for_each(|connection| self.room.note_transfer(connection));
        self.game.keeper.note_traffic(self.transport.traffic());
        // As everyone leaves, their direct paths close first. That says nothing of the match.
        if !matches!(self.room.membership(), Membership::Leaving | Membership::Closed(_)) {
            let (room, transport) = (&self.room, &self.transport);
            let is_relayed = |id| room.connection_of(id).is_some_and(|peer| transport.is_relayed(peer));
            self.game.keeper.note_paths(is_relayed);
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
                    self.game.keeper.meters.bytes_received += bytes.len() as u64;
                    self.game.simulation.receive(player, &bytes);
                }
            }
            LinkEvent::Server { is_up } if is_up != self.is_server_up && !self.game.keeper.is_frozen() => {
                self.is_server_up = is_up;
                self.tell(PeerEvent::Notice(match is_up {
                    true => "The server is back, and others can join again.".into(),
                    false if self.transport.has_server_stopped() => {
                        "The server has been shut down. Play goes on, but nobody new can join.".into()
                    }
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
                RoomEvent::News(news) => self.tell(PeerEvent::Notice(news.to_string())),
                RoomEvent::Chat { from, index, text } => self.tell(PeerEvent::Chat { from, index, text }),
                RoomEvent::Game { from, bytes } => drop(self.receive_game(from, &bytes)),
                _ => {}
            }
        }
        has_halted
    }

    fn receive_game(&mut self, from: PlayerId, bytes: &[u8]) -> Option<()> {
        let (level, state) = (self.levels.loaded.as_ref()?, self.room.state()?);
        match postcard::from_bytes(bytes).ok()? {
            MatchMessage::Subscribe(subscription) => self.game.feed.subscribe(from, subscription),
            MatchMessage::Batch(batch) => {
                let only = if self.room.is_spectator() { None } else { Some(state.epoch.id) };
                self.game.watcher.receive(self.now, from, batch, level, only);
            }
            MatchMessage::Presence(bytes) => self.presences.receive(from, bytes),
            MatchMessage::Evidence { tick, state } => {
                self.diagnosis.add_evidence(from, tick, decode_state::<G>(&level.world, &state).ok()?);
            }
        }
        Some(())
    }

    fn begin_epoch(&mut self, snapshot: Option<Vec<u8>>, repair: Option<Repair>) -> Result<(), String> {
        let (Some(state), me) = (self.room.state().cloned(), self.room.me()) else { return Ok(()) };
        let desync = repair.as_ref().map(|repair| repair.desync.clone());
        if let Some(repair) = repair {
            if let Some(own) = self.game.note_repair(&repair) {
                let evidence = MatchMessage::Evidence { tick: repair.desync.tick, state: encode(&own) };
                state.members().for_each(|member| evidence.send(&mut self.room, member.id));
                self.diagnosis.add_evidence(me, repair.desync.tick, own);
            }
            self.diagnosis.open(self.now, repair);
        }
        self.prepare_level();
        if !state.epoch.in_match || matches!(self.room.membership(), Membership::Closed(_)) {
            self.game.end();
            return Ok(());
        }
        let level = self.levels.loaded.as_ref().ok_or("the map is missing")?;
        self.game.begin(level, &state, me, snapshot.as_deref(), desync.as_ref())?;
        self.note_decided();
        Ok(())
    }

    fn prepare_level(&mut self) {
        if let Some(Err(difference)) = self.room.state().map(|state| G::check_settings(&state.game_settings))
        {
            self.room.close(Closed::Incompatible(difference));
        } else if let Err(reason) = self.levels.prepare(&self.room) {
            self.room.close(Closed::Damaged(reason));
        }
    }

    fn run_match(&mut self, elapsed: Duration) {
        let Some(state) = self.room.state().filter(|state| state.epoch.in_match).cloned() else {
            // Nothing else tells a spectator that the match is over.
            return self.game.end();
        };
        self.game.keeper.note_attachments(|seat| self.attachments.of_seat(&self.room, seat).cloned());
        if self.game.simulation.is_player() {
            self.play(&state, elapsed)
        } else {
            self.watch(&state, elapsed)
        }
        self.send_beats(&state);
        self.feed_watchers(&state);
        self.note_decided();
        if self.game.keeper.is_frozen() {
            self.room.leave();
        }
    }

    fn note_decided(&mut self) {
        self.room.note_decided(self.timeline().and_then(Timeline::decided).is_some());
    }

    fn play(&mut self, state: &RoomState, elapsed: Duration) {
        let Some(counts) = self.game.simulation.advance(elapsed) else { return };
        self.game.keeper.note_ticks(self.now, &counts);
        // A stalled tick sends too: that is the retransmission and the heartbeat.
        if self.game.simulation.is_sending_due(&counts) {
            for player in state.playing() {
                if let Some(datagram) = self.game.simulation.datagram_for(player.id) {
                    self.send_datagram(player.id, datagram);
                }
            }
        }
        while let Some(frame) = self.game.confirm_next() {
            self.room.confirm(frame.tick, frame.checksum);
        }
    }

    fn watch(&mut self, state: &RoomState, elapsed: Duration) {
        let Some(level) = self.levels.loaded.as_ref().filter(|level| level.fingerprint == state.level) else {
            return;
        };
        if let Some(feeder) = self.room.feeder()
            && let Some(subscription) = self.game.watcher.ask(self.now, feeder, state.epoch.id)
        {
            MatchMessage::Subscribe(subscription).send(&mut self.room, feeder);
        }
        self.game.watch(level, elapsed);
    }

    fn send_beats(&mut self, state: &RoomState) {
        if self.now < self.next_beat || self.room.is_spectator() {
            return;
        }
        self.next_beat = self.now + BEAT_EVERY;
        for member in state.members() {
            if member.stand_in().is_some() || !self.is_playing() {
                self.send_datagram(member.id, BEAT.to_vec());
            }
        }
    }

    fn send_datagram(&mut self, to: PlayerId, datagram: Vec<u8>) {
        if let Some(connection) = self.room.connection_of(to) {
            self.game.keeper.note_datagram(datagram.len());
            self.transport.send(self.now, connection, Channel::Unreliable, datagram);
        }
    }

    fn feed_watchers(&mut self, state: &RoomState) {
        let (game, room) = (&mut self.game, &mut self.room);
        let has_stand_in = |id| state.player(id).is_some_and(|player| player.stand_in().is_some());
        if room.feeder() != Some(room.me()) {
            return;
        }
        game.feed.retain(|id| state.spectators.contains(&id) || has_stand_in(id));
        for (watcher, batch) in game.batches() {
            MatchMessage::Batch(batch).send(room, watcher);
        }
    }

    fn tell(&mut self, event: PeerEvent) {
        if self.events.len() < MAX_WAITING_EVENTS {
            self.events.push_back(event);
        }
    }
}
