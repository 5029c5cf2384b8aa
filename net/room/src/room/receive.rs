//! What other peers say. None of it is trusted: a message out of place or over a limit is dropped.

use super::{Event, Notice, Room};
use crate::framing::Assembler;
use crate::identity::is_proven;
use crate::message::{Credentials, Hello, Message, encode};
use crate::peer::{Connection, Peer};
use crate::text::clean_chat;
use crate::{Closed, MAX_CONNECTIONS, Millis, PeerId, PlayerId, clean_name};

/// Checking a proof is slow, and an honest peer says hello again only after an id collision.
const MAX_HELLOS: u8 = 4;

impl Room {
    /// A connection has opened between `local`, which is this peer, and `remote`.
    pub fn handle_connected(&mut self, now: Millis, local: PeerId, remote: PeerId) {
        self.handle_disconnected(now, remote);
        if self.connections.len() >= MAX_CONNECTIONS * 2 {
            // A browser never reports a vanished peer, so the longest silent one makes way.
            let heard_at = |connection: &Connection| Some(self.peers.get(&connection.player?.0)?.heard_at);
            let stalest = self.connections.iter().min_by_key(|(_, connection)| heard_at(connection));
            self.handle_disconnected(now, stalest.map(|(id, _)| *id).unwrap_or_default());
        }
        self.connections
            .insert(remote, Connection { local, assembler: Assembler::default(), player: None, hellos: 0 });
        self.say_hello(local, remote);
    }

    pub fn handle_disconnected(&mut self, now: Millis, remote: PeerId) {
        self.set_time(now);
        self.connections.remove(&remote);
        self.peers.retain(|_, peer| peer.connection != remote);
    }

    /// A datagram of the game counts as a heartbeat. Returns who sent it.
    pub fn handle_datagram(&mut self, now: Millis, from: PeerId) -> Option<PlayerId> {
        self.set_time(now);
        let (id, key) = self.connections.get(&from)?.player?;
        // A hello from before a restart can arrive last. The connection that speaks is the real one.
        let is_ghost = |peer: &Peer| peer.connection != from && peer.key == key && !peer.is_heard(now);
        if self.peers.get(&id).is_none_or(is_ghost) {
            self.peers.insert(id, Peer::new(from, key, now));
        }
        self.peers.get_mut(&id).filter(|peer| peer.connection == from)?.heard_at = now;
        Some(id)
    }

    /// A packet from the reliable channel.
    pub fn handle_packet(&mut self, now: Millis, from: PeerId, packet: &[u8]) {
        let sender = self.handle_datagram(now, from);
        let Some(bytes) =
            self.connections.get_mut(&from).and_then(|connection| connection.assembler.push(packet))
        else {
            return;
        };
        match (postcard::from_bytes(&bytes), sender) {
            _ if self.closed.is_some() => {}
            (Ok(Message::Hello(hello)), _) => self.receive_hello(from, hello),
            (Ok(Message::DrawAgain(id)), _) if id == self.me() && self.charter.is_none() => self.draw_again(),
            (Ok(message), Some(sender)) => self.receive(sender, message),
            _ => {}
        }
    }

    fn say_hello(&mut self, local: PeerId, remote: PeerId) {
        let credentials =
            Credentials { id: self.me(), key: self.key, proof: self.identity.prove(local, remote) };
        let hello = Hello {
            compatibility: self.compatibility,
            is_settled: self.charter.is_some(),
            credentials: encode(&credentials),
        };
        self.send_on(remote, &Message::Hello(hello));
    }

    fn draw_again(&mut self) {
        self.identity.redraw();
        let ends: Vec<_> =
            self.connections.iter().map(|(remote, connection)| (connection.local, *remote)).collect();
        for (local, remote) in ends {
            self.say_hello(local, remote);
        }
    }

    fn receive_hello(&mut self, from: PeerId, hello: Hello) {
        let Some(connection) =
            self.connections.get_mut(&from).filter(|connection| connection.hellos < MAX_HELLOS)
        else {
            return;
        };
        connection.hellos += 1;
        let local = connection.local;
        if let Some(difference) = self.compatibility.difference(hello.compatibility) {
            match self.charter {
                Some(_) => self.events.push_back(Event::Notice(Notice::Incompatible(difference))),
                None if hello.is_settled => self.close(Closed::Incompatible(difference)),
                None => {}
            }
            return;
        }
        let Ok(Credentials { id, key, proof }) = postcard::from_bytes(&hello.credentials) else { return };
        if !is_proven(id, &key, proof, from, local) {
            return;
        }
        if key == self.key {
            // Our own token: the same player in another window, or this one's earlier connection.
            if !hello.is_settled && self.charter.is_some() {
                self.close(Closed::Replaced);
            }
            return;
        }
        if id == self.me() && self.charter.is_none() {
            self.draw_again();
        }
        let seated_key =
            self.charter.as_ref().and_then(|charter| charter.player(id)).map(|player| player.key);
        let holder = seated_key.or(self.peers.get(&id).map(|peer| peer.key).filter(|_| !hello.is_settled));
        if id == self.me() || holder.is_some_and(|holder| holder != key) {
            return self.send_on(from, &Message::DrawAgain(id));
        }
        self.peers.retain(|_, peer| peer.connection != from);
        let mut peer = Peer::new(from, key, self.now);
        // A member on a fresh connection is still the member it was; a restarted one is not.
        if let Some(old) = self.peers.remove(&id).filter(|old| old.key == key && hello.is_settled) {
            peer.status = old.status;
        }
        self.peers.insert(id, peer);
        self.connections.entry(from).and_modify(|connection| connection.player = Some((id, key)));
        self.next_heartbeat = self.now;
    }

    fn receive(&mut self, from: PlayerId, message: Message) {
        let (now, is_followed, is_in_room) =
            (self.now, self.status.follows == Some(from), self.is_in_room(from));
        let Some(peer) = self.peers.get_mut(&from) else { return };
        match message {
            Message::Status { mut status, clock, echo } if status.is_within_limits() => {
                status.name = clean_name(&status.name);
                let before = (peer.echo(now).is_some(), peer.ping_ms().is_some());
                peer.note_clocks(now, clock, echo);
                // The first ping does not wait for heartbeats, so that it is known before a match starts.
                if before != (true, peer.ping_ms().is_some()) {
                    self.next_heartbeat = now;
                }
                // It drops a level or a refusal that arrives while it follows someone else.
                if status.follows != peer.status.follows {
                    (peer.sent_level, peer.was_refused) = (None, false);
                }
                peer.status = status;
            }
            Message::Halt { attempt } => peer.halt = Some(attempt),
            Message::Report(report) => self.leader.receive_report(from, *report),
            Message::Begin(begin) => self.receive_begin(from, *begin),
            Message::Amend(charter) => self.receive_amendment(from, *charter),
            Message::Level(bytes) if is_followed || is_in_room => drop(self.keep_level(bytes)),
            Message::Refused(
                reason @ (Closed::Full | Closed::NoSpaceToWatch | Closed::Locked | Closed::Kicked),
            ) if is_followed => self.close(reason),
            Message::Chat(typed) if is_in_room && peer.chat.allows(now) => {
                self.events.extend(clean_chat(&typed).map(|text| Event::Chat { from, text }));
            }
            Message::Game(bytes) if is_in_room => self.events.push_back(Event::Game { from, bytes }),
            _ => {}
        }
    }

    /// Whether they hold a seat or are a listed spectator.
    pub(super) fn is_in_room(&self, id: PlayerId) -> bool {
        self.charter
            .as_ref()
            .is_some_and(|charter| charter.player(id).is_some() || charter.spectators.contains(&id))
    }
}
