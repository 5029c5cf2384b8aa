//! The connections, and who has proved to be at the other end of each.

use std::collections::{BTreeMap, VecDeque};

use crate::framing::{self, Assembler};
use crate::identity::{Key, is_proven};
use crate::message::{Clocks, Credentials, Hello, Message, Status, encode};
use crate::peer::Peer;
use crate::{
    GameInfo, Identity, LocalPlayer, MAX_CONNECTIONS, Millis, PeerId, PlayerId, RoomState, clean_name,
};

/// Checking a proof is slow, and an honest peer says hello again only after an id collision.
const MAX_HELLOS: u8 = 4;
const HEARTBEAT_MS: Millis = 500;

#[derive(Default)]
struct Connection {
    /// This end's id, which the other's proof names.
    local: PeerId,
    assembler: Assembler,
    /// Set by a valid hello.
    player: Option<(PlayerId, Key)>,
    hellos: u8,
    /// The last that came on it, which heartbeats amend.
    status: Option<Status>,
    /// The other end has this peer's status, so heartbeats will do.
    is_informed: bool,
}

/// What a packet came to, where that is more than this part deals with itself.
pub(crate) enum Arrival {
    Message(PlayerId, Message),
    Incompatible {
        difference: String,
        is_settled: bool,
    },
    /// The same player is joining from another window.
    Replaced,
}

pub(crate) struct Peers {
    identity: Identity,
    key: Key,
    game: GameInfo,
    connections: BTreeMap<PeerId, Connection>,
    by_player: BTreeMap<PlayerId, Peer>,
    sent_status: Status,
    next_heartbeat: Millis,
    outbox: VecDeque<(PeerId, Vec<u8>)>,
}

impl Peers {
    pub fn new(identity: Identity, game: GameInfo) -> Self {
        Self {
            key: identity.key(),
            identity,
            game,
            connections: BTreeMap::new(),
            by_player: BTreeMap::new(),
            sent_status: Status::default(),
            next_heartbeat: 0,
            outbox: VecDeque::new(),
        }
    }

    pub fn game(&self) -> GameInfo {
        self.game
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn own_key(&self) -> Key {
        self.key
    }

    pub fn get(&self, id: PlayerId) -> Option<&Peer> {
        self.by_player.get(&id)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Peer> {
        self.by_player.get_mut(&id)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Peer> {
        self.by_player.values_mut()
    }

    pub fn ids(&self) -> Vec<PlayerId> {
        self.by_player.keys().copied().collect()
    }

    pub fn heard(&self, now: Millis) -> impl Iterator<Item = (PlayerId, &Peer)> {
        self.by_player.iter().filter(move |(_, peer)| peer.is_heard(now)).map(|(id, peer)| (*id, peer))
    }

    /// `is_settled` is whether this peer is in the room.
    pub fn connect(&mut self, local: PeerId, remote: PeerId, is_settled: bool) {
        self.disconnect(remote);
        if self.connections.len() >= MAX_CONNECTIONS * 2 {
            // A browser never reports a vanished peer, so the longest silent one makes way.
            let heard_at = |connection: &Connection| Some(self.get(connection.player?.0)?.heard_at);
            let stalest = self.connections.iter().min_by_key(|(_, connection)| heard_at(connection));
            self.disconnect(stalest.map(|(id, _)| *id).unwrap_or_default());
        }
        self.connections.insert(remote, Connection { local, ..Connection::default() });
        self.say_hello(local, remote, is_settled);
    }

    pub fn disconnect(&mut self, remote: PeerId) {
        self.connections.remove(&remote);
        self.by_player.retain(|_, peer| peer.connection != remote);
    }

    /// Anything at all has come on a connection. Returns who sent it.
    pub fn hear(&mut self, now: Millis, from: PeerId) -> Option<PlayerId> {
        let (id, key) = self.connections.get(&from)?.player?;
        // A hello from before a restart can arrive last. The connection that speaks is the real one.
        let is_ghost = |peer: &Peer| peer.connection != from && peer.key == key && !peer.is_heard(now);
        if self.get(id).is_none_or(is_ghost) {
            self.by_player.insert(id, Peer::new(from, key, now));
        }
        self.get_mut(id).filter(|peer| peer.connection == from)?.heard_at = now;
        Some(id)
    }

    /// None of it is trusted: a message out of place or over a limit is dropped.
    pub fn receive(
        &mut self,
        now: Millis,
        from: PeerId,
        packet: &[u8],
        room: Option<&RoomState>,
    ) -> Option<Arrival> {
        let sender = self.hear(now, from);
        let connection = self.connections.get_mut(&from)?;
        let bytes = connection.assembler.push(packet)?;
        match postcard::from_bytes(&bytes).ok()? {
            Message::Hello(hello) => return self.receive_hello(now, from, hello, room),
            Message::DrawAgain(id) if id == self.identity.id() && room.is_none() => self.draw_again(),
            Message::Status(status, clocks) => {
                connection.status = status.is_within_limits().then(|| Status::clone(&status));
                self.receive_status(now, sender?, *status, clocks);
            }
            Message::Heartbeat { worst_ping_ms, checks, clocks } => {
                let status = Status { worst_ping_ms, checks, ..connection.status.clone()? };
                self.receive_status(now, sender?, status, clocks);
            }
            message => return Some(Arrival::Message(sender?, message)),
        }
        None
    }

    fn say_hello(&mut self, local: PeerId, remote: PeerId, is_settled: bool) {
        let proof = self.identity.prove(local, remote);
        let credentials =
            Credentials { game: self.game.name.into(), id: self.identity.id(), key: self.key, proof };
        let hello =
            Hello { compatibility: self.game.compatibility, is_settled, credentials: encode(&credentials) };
        self.send_on(remote, &Message::Hello(hello));
    }

    fn draw_again(&mut self) {
        self.identity.redraw();
        let ends: Vec<_> =
            self.connections.iter().map(|(remote, connection)| (connection.local, *remote)).collect();
        for (local, remote) in ends {
            self.say_hello(local, remote, false);
        }
    }

    fn receive_hello(
        &mut self,
        now: Millis,
        from: PeerId,
        hello: Hello,
        room: Option<&RoomState>,
    ) -> Option<Arrival> {
        let connection =
            self.connections.get_mut(&from).filter(|connection| connection.hellos < MAX_HELLOS)?;
        connection.hellos += 1;
        if let Some(difference) = difference(self.game, &hello) {
            return Some(Arrival::Incompatible { difference, is_settled: hello.is_settled });
        }
        let Credentials { id, key, proof, .. } = postcard::from_bytes(&hello.credentials).ok()?;
        if !is_proven(id, &key, proof, from, connection.local) {
            return None;
        }
        if key == self.key {
            // Our own token: the same player in another window, or this one's earlier connection.
            return (!hello.is_settled && room.is_some()).then_some(Arrival::Replaced);
        }
        if id == self.identity.id() && room.is_none() {
            self.draw_again();
        }
        let seated_key = room.and_then(|room| room.player(id)).map(|player| player.key);
        let connected_key = if hello.is_settled { None } else { self.get(id).map(|peer| peer.key) };
        if id == self.identity.id() || seated_key.or(connected_key).is_some_and(|holder| holder != key) {
            self.send_on(from, &Message::DrawAgain(id));
            return None;
        }
        self.by_player.retain(|_, peer| peer.connection != from);
        let mut peer = Peer::new(from, key, now);
        // A member on a fresh connection is still the member it was; a restarted one is not.
        if let Some(old) = self.by_player.remove(&id).filter(|old| old.key == key && hello.is_settled) {
            peer.status = old.status;
        }
        self.by_player.insert(id, peer);
        let connection = self.connections.get_mut(&from)?;
        connection.player = Some((id, key));
        connection.is_informed = false;
        self.next_heartbeat = now;
        None
    }

    fn receive_status(&mut self, now: Millis, from: PlayerId, status: Status, clocks: Clocks) {
        let Some(peer) = self.by_player.get_mut(&from).filter(|_| status.is_within_limits()) else { return };
        let (is_first, had_ping) = (peer.echo(now).is_none(), peer.ping_ms().is_some());
        peer.note_clocks(now, clocks);
        // The first ping does not wait for heartbeats, so that it is known before a match starts.
        if is_first || had_ping != peer.ping_ms().is_some() {
            self.next_heartbeat = now;
        }
        peer.status = Status { name: clean_name(&status.name), ..status };
        peer.status.locals.iter_mut().for_each(LocalPlayer::clean);
    }

    pub fn is_heartbeat_due(&self, now: Millis) -> bool {
        now >= self.next_heartbeat
    }

    /// Tells everyone, if it has changed or a heartbeat is due.
    pub fn publish(&mut self, now: Millis, status: &Status) {
        if *status == self.sent_status && !self.is_heartbeat_due(now) {
            return;
        }
        if !status.is_like(&self.sent_status) {
            self.connections.values_mut().for_each(|connection| connection.is_informed = false);
        }
        self.sent_status = status.clone();
        self.next_heartbeat = now + HEARTBEAT_MS;
        for id in self.ids() {
            let peer = &self.by_player[&id];
            let Some(connection) = self.connections.get_mut(&peer.connection) else { continue };
            let clocks = Clocks { now, echo: peer.echo(now) };
            let message = if std::mem::replace(&mut connection.is_informed, true) {
                Message::Heartbeat {
                    worst_ping_ms: status.worst_ping_ms,
                    checks: status.checks.clone(),
                    clocks,
                }
            } else {
                Message::Status(Box::new(status.clone()), clocks)
            };
            self.send(id, &message);
        }
    }

    pub fn send(&mut self, to: PlayerId, message: &Message) {
        if let Some(peer) = self.get(to) {
            self.send_on(peer.connection, message);
        }
    }

    fn send_on(&mut self, connection: PeerId, message: &Message) {
        self.outbox.extend(framing::chunks(&encode(message)).map(|chunk| (connection, chunk)));
    }

    pub fn poll_transmit(&mut self) -> Option<(PeerId, Vec<u8>)> {
        self.outbox.pop_front()
    }
}

/// Why the sender of a hello cannot play with this peer. Another game's rules are beside the point.
fn difference(game: GameInfo, hello: &Hello) -> Option<String> {
    if hello.compatibility.protocol == game.compatibility.protocol
        && let Ok(Credentials { game: theirs, .. }) = postcard::from_bytes(&hello.credentials)
        && theirs != game.name
    {
        return Some(format!("the game {}, and this is {}", clean_name(&theirs), game.name));
    }
    game.compatibility.difference(hello.compatibility)
}
