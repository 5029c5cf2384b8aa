//! One peer's part in a room.
//!
//! - `commands.rs`: what the player and the game ask of it
//! - `receive.rs`: what other peers say
//! - `allegiance.rs`: who is reachable, and whom to follow
//! - `follow.rs`: a member's side of a transition
//! - `lead.rs`: when the coordinator starts one
//! - `commit.rs`: how it picks the next epoch

mod allegiance;
mod commands;
mod commit;
mod events;
mod follow;
mod lead;
mod receive;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub use events::{Event, Notice, Standing};

use crate::identity::{Key, fingerprint};
use crate::message::{Message, Status, encode};
use crate::peer::{ChatLimit, Connection, Peer};
use crate::{
    Charter, Closed, Compatibility, Epoch, EpochId, Holding, Identity, MatchSettings, Millis, PeerId, Player,
    PlayerId, Presence, SEATS, clean_name, framing,
};

const HEARTBEAT_MS: Millis = 500;

pub struct RoomOptions {
    pub identity: Identity,
    pub name: String,
    pub compatibility: Compatibility,
    pub entry: Entry,
}

pub enum Entry {
    Host {
        settings: MatchSettings,
        level: Vec<u8>,
    },
    /// `names` is who the server says is there, for the message if none can be reached.
    Join {
        names: Vec<String>,
    },
    Watch {
        names: Vec<String>,
    },
}

pub struct Room {
    identity: Identity,
    key: Key,
    compatibility: Compatibility,
    now: Millis,
    connections: BTreeMap<PeerId, Connection>,
    peers: BTreeMap<PlayerId, Peer>,
    /// `None` until this peer is let in.
    charter: Option<Charter>,
    levels: Vec<(u64, Arc<[u8]>)>,

    status: Status,
    sent_status: Status,
    next_heartbeat: Millis,
    chat: ChatLimit,
    follower: follow::Follower,
    leader: lead::Leader,

    closed: Option<Closed>,
    events: VecDeque<Event>,
    outbox: VecDeque<(PeerId, Vec<u8>)>,
}

impl Room {
    pub fn new(now: Millis, options: RoomOptions) -> Self {
        let mut room = Self {
            key: options.identity.key(),
            identity: options.identity,
            compatibility: options.compatibility,
            now,
            connections: BTreeMap::new(),
            peers: BTreeMap::new(),
            charter: None,
            levels: Vec::new(),
            status: Status {
                name: clean_name(&options.name),
                is_spectator: matches!(options.entry, Entry::Watch { .. }),
                ..Status::default()
            },
            sent_status: Status::default(),
            next_heartbeat: now,
            chat: ChatLimit::default(),
            follower: follow::Follower::new(now),
            leader: lead::Leader::default(),
            closed: None,
            events: VecDeque::new(),
            outbox: VecDeque::new(),
        };
        match options.entry {
            Entry::Host { settings, level } => room.found(settings, level),
            Entry::Join { names } | Entry::Watch { names } => room.follower.expected_names = names,
        }
        room
    }

    fn found(&mut self, settings: MatchSettings, level: Vec<u8>) {
        let mut seats: [Option<Player>; SEATS] = Default::default();
        let name = self.status.name.clone();
        seats[0] = Some(Player { id: self.me(), name, presence: Presence::Present, key: self.key, since: 0 });
        let id = EpochId { number: 0, coordinator: self.me() };
        let epoch = Epoch { id, matches: 0, in_match: false, seed: 0, input_delay: 1, bots: [false; SEATS] };
        let level = self.keep_level(level);
        let known = vec![self.key];
        self.charter = Some(Charter {
            epoch,
            settings,
            seats,
            spectators: Vec::new(),
            level,
            known,
            kicked: Vec::new(),
        });
        self.choose_allegiance();
    }

    /// Acts on the time and on all that has been received. Drain the events before and after.
    ///
    /// `halt` is called when the game must stop this epoch for good, and may be called again.
    pub fn pump(&mut self, now: Millis, halt: &mut dyn FnMut() -> Option<Holding>) {
        self.set_time(now);
        if self.closed.is_some() {
            return;
        }
        self.choose_allegiance();
        self.follow(halt);
        self.lead(halt);
        self.send_status();
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// The next packet for the reliable channel.
    pub fn poll_transmit(&mut self) -> Option<(PeerId, Vec<u8>)> {
        self.outbox.pop_front()
    }

    pub fn me(&self) -> PlayerId {
        self.identity.id()
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn charter(&self) -> Option<&Charter> {
        self.charter.as_ref()
    }

    /// The charter's level, once it has arrived.
    pub fn level(&self) -> Option<&Arc<[u8]>> {
        let wanted = self.charter.as_ref()?.level;
        self.levels.iter().find(|(fingerprint, _)| *fingerprint == wanted).map(|(_, bytes)| bytes)
    }

    pub fn is_spectator(&self) -> bool {
        self.status.is_spectator
    }

    pub fn name_of(&self, id: PlayerId) -> String {
        let seated = self.charter.as_ref().and_then(|charter| charter.player(id)).map(|player| &player.name);
        seated.or(self.status_of(id).map(|status| &status.name)).map_or_else(|| clean_name(""), Clone::clone)
    }

    pub fn ping_ms(&self, id: PlayerId) -> Option<Millis> {
        self.peers.get(&id)?.ping_ms()
    }

    pub fn connection_of(&self, id: PlayerId) -> Option<PeerId> {
        self.peers.get(&id).map(|peer| peer.connection)
    }

    pub fn is_ready(&self, id: PlayerId) -> bool {
        let next_match = self.charter.as_ref().map(|charter| charter.epoch.matches + 1);
        self.status_of(id).is_some_and(|status| Some(status.ready_for) == next_match)
    }

    /// The spectators who can take this epoch's stream, if feeding them falls to this peer.
    pub fn audience(&self) -> Vec<PlayerId> {
        let Some(charter) = &self.charter else { return Vec::new() };
        let is_feeder = charter.players().next().is_some_and(|(_, id)| id == self.me());
        let is_set = |status: &Status| {
            status.epoch == Some(charter.epoch.id) && status.levels.contains(&charter.level)
        };
        charter
            .spectators
            .iter()
            .copied()
            .filter(|&id| is_feeder && self.status_of(id).is_some_and(is_set))
            .collect()
    }

    fn status_of(&self, id: PlayerId) -> Option<&Status> {
        if id == self.me() { Some(&self.status) } else { self.peers.get(&id).map(|peer| &peer.status) }
    }

    /// Keeps the charter's level and the two latest others.
    fn keep_level(&mut self, bytes: Vec<u8>) -> u64 {
        let (new, current) = (fingerprint(&bytes), self.charter.as_ref().map(|charter| charter.level));
        self.levels.retain(|(held, _)| *held != new);
        if self.levels.len() == 3 {
            self.levels.remove(usize::from(Some(self.levels[0].0) == current));
        }
        self.levels.push((new, bytes.into()));
        self.status.levels = self.levels.iter().map(|(held, _)| *held).collect();
        new
    }

    fn send_status(&mut self) {
        if self.status == self.sent_status && self.now < self.next_heartbeat {
            return;
        }
        self.sent_status = self.status.clone();
        self.next_heartbeat = self.now + HEARTBEAT_MS;
        for id in self.peer_ids() {
            let echo = self.peers[&id].echo(self.now);
            self.send(id, &Message::Status { status: self.status.clone(), clock: self.now, echo });
        }
    }

    fn peer_ids(&self) -> Vec<PlayerId> {
        self.peers.keys().copied().collect()
    }

    fn send(&mut self, to: PlayerId, message: &Message) {
        if let Some(connection) = self.connection_of(to) {
            self.send_on(connection, message);
        }
    }

    fn send_on(&mut self, connection: PeerId, message: &Message) {
        self.outbox.extend(framing::chunks(&encode(message)).map(|chunk| (connection, chunk)));
    }

    /// Ends this peer's part at once. The first reason given stands.
    pub fn close(&mut self, reason: Closed) {
        self.closed.get_or_insert(reason);
    }
}
