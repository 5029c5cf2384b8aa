//! The three channels, over any [`Link`].

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use antics_room::PeerId;

use crate::bulk::{Download, Uploads};
use crate::frame::Frame;
use crate::impair::Outbox;
use crate::reliable::Stream;
use crate::{Channel, Impairment, Link, LinkEvent, Pace};

/// So that one flooding peer cannot keep a poll from ending.
const MAX_PACKETS_PER_POLL: usize = 4096;

/// What has been sent on every channel but bulk, with this layer's own headers and without the path's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Packets.
    pub messages: u64,
    /// Their size.
    pub bytes: u64,
}

enum Connection {
    Numbered {
        stream: Stream,
        is_relayed: bool,
    },
    /// The other end has no transport, and gets the link's reliable channel as it is.
    Unnumbered,
}

/// Unreliable, reliable and bulk channels to every peer of a [`Link`].
///
/// Drain [`Transport::poll`], then [send](Transport::send) and [fetch](Transport::fetch), and
/// last call [`Transport::flush`]. Nothing leaves before that.
pub struct Transport {
    link: Box<dyn Link>,
    outbox: Outbox,
    connections: BTreeMap<PeerId, Connection>,
    downloads: BTreeMap<u64, Download>,
    uploads: Uploads,
    /// Who has asked for what content, and from which offset, since the last flush.
    requests: BTreeMap<(PeerId, u64), usize>,
    /// To whom chunks, or requests for them, have gone since this was last taken.
    loaded: BTreeSet<PeerId>,
    events: VecDeque<LinkEvent>,
    traffic: Traffic,
}

impl Transport {
    /// `seed` is for the impairment's chance.
    pub fn new(link: Box<dyn Link>, impairment: Impairment, seed: u64) -> Self {
        Self {
            link,
            outbox: Outbox::new(impairment, seed),
            connections: BTreeMap::new(),
            downloads: BTreeMap::new(),
            uploads: Uploads::default(),
            requests: BTreeMap::new(),
            loaded: BTreeSet::new(),
            events: VecDeque::new(),
            traffic: Traffic::default(),
        }
    }

    /// Reliable packets come once each and in order, for as long as the connection lasts.
    pub fn poll(&mut self, now: Duration) -> Option<LinkEvent> {
        for _ in 0..MAX_PACKETS_PER_POLL {
            if let Some(event) = self.events.pop_front() {
                return Some(event);
            }
            match self.link.poll(now)? {
                LinkEvent::Packet { from, channel: Channel::Reliable, bytes } => {
                    self.receive(now, from, bytes)
                }
                event @ LinkEvent::Connected { remote, .. } => {
                    let is_relayed = self.link.is_relayed(remote);
                    self.connections
                        .insert(remote, Connection::Numbered { stream: Stream::default(), is_relayed });
                    return Some(event);
                }
                LinkEvent::Disconnected(remote) => self.disconnect(remote),
                event => return Some(event),
            }
        }
        None
    }

    fn disconnect(&mut self, remote: PeerId) {
        self.connections.remove(&remote);
        self.uploads.forget(remote);
        self.loaded.remove(&remote);
        self.events.push_back(LinkEvent::Disconnected(remote));
    }

    fn receive(&mut self, now: Duration, from: PeerId, packet: Vec<u8>) {
        let delivered = |bytes| LinkEvent::Packet { from, channel: Channel::Reliable, bytes };
        let stream = match self.connections.get_mut(&from) {
            Some(Connection::Numbered { stream, .. }) => stream,
            Some(Connection::Unnumbered) => return self.events.push_back(delivered(packet)),
            None => return,
        };
        if Frame::is_unnumbered(&packet) && !stream.has_received() {
            let unread = std::mem::take(stream).into_unacked();
            self.connections.insert(from, Connection::Unnumbered);
            unread.into_iter().for_each(|bytes| self.send(now, from, Channel::Reliable, bytes));
            return self.events.push_back(delivered(packet));
        }
        match Frame::decode(packet) {
            Some(Frame::Message { number, expected, bytes }) => {
                stream.acknowledge(now, expected);
                self.events.extend(stream.receive(now, number, bytes).into_iter().map(delivered));
            }
            Some(Frame::Ack { expected, gap_end }) => {
                stream.acknowledge(now, expected);
                for frame in stream.resend_before(now, gap_end) {
                    self.post(now, from, Channel::Reliable, frame.encode());
                }
            }
            Some(Frame::Pull { content, offset, restarts: true }) => {
                self.requests.insert((from, content), offset);
            }
            Some(Frame::Pull { content, offset, .. }) => self.uploads.pull(now, from, content, offset),
            Some(Frame::Chunk { content, offset, total, bytes }) => {
                let download = self.downloads.get_mut(&content);
                if let Some(answer) =
                    download.and_then(|download| download.receive(now, from, offset, total, &bytes))
                {
                    self.post_bulk(now, from, &answer);
                }
            }
            None => {}
        }
    }

    /// Queues a packet for the next flush. One for an unknown peer is dropped.
    pub fn send(&mut self, now: Duration, to: PeerId, channel: Channel, bytes: Vec<u8>) {
        let packet = match (self.connections.get_mut(&to), channel) {
            (None, _) => return,
            (Some(Connection::Numbered { stream, .. }), Channel::Reliable) => {
                stream.send(now, bytes).encode()
            }
            _ => bytes,
        };
        self.post(now, to, channel, packet);
    }

    fn post(&mut self, now: Duration, to: PeerId, channel: Channel, packet: Vec<u8>) {
        self.traffic.messages += 1;
        self.traffic.bytes += packet.len() as u64;
        self.outbox.push(now, to, channel, packet);
    }

    fn post_bulk(&mut self, now: Duration, to: PeerId, frame: &Frame) {
        self.loaded.insert(to);
        self.outbox.push(now, to, Channel::Reliable, frame.encode());
    }

    /// Whether this peer can be asked for content.
    pub fn has_bulk_channel(&self, peer: PeerId) -> bool {
        matches!(self.connections.get(&peer), Some(Connection::Numbered { .. }))
    }

    /// Goes on pulling the content with this fingerprint, of at most `limit` bytes, and returns it once it
    /// is whole. Call it on every pump until then, with the peers that now hold it, best first.
    pub fn fetch(
        &mut self,
        now: Duration,
        content: u64,
        limit: usize,
        holders: &[PeerId],
    ) -> Option<Vec<u8>> {
        let download = self.downloads.entry(content).or_insert_with(|| Download::new(content, limit));
        if let Some(bytes) = download.finish() {
            self.downloads.remove(&content);
            return Some(bytes);
        }
        if let Some((holder, request)) = download.ask(now, holders) {
            self.post_bulk(now, holder, &request);
        }
        None
    }

    /// The bytes received and in all, once a fetch has begun to arrive.
    pub fn progress(&self, content: u64) -> Option<(usize, usize)> {
        self.downloads.get(&content)?.progress()
    }

    /// How often a fetch has come whole and been other content. Each time it starts afresh, from the next holder.
    pub fn mismatches(&self, content: u64) -> usize {
        self.downloads.get(&content).map_or(0, |download| download.mismatches)
    }

    /// Whoever pulls this content is served before those who pull any other.
    pub fn set_urgent(&mut self, content: Option<u64>) {
        self.uploads.urgent = content;
    }

    /// Gives up a fetch, and what has come of it.
    pub fn cancel(&mut self, content: u64) {
        self.downloads.remove(&content);
    }

    /// Sends what is due, with bulk last. `library` gives the content that others may pull.
    pub fn flush(&mut self, now: Duration, pace: Pace, library: impl Fn(u64) -> Option<Arc<[u8]>>) {
        self.keep_streams_moving(now);
        for ((peer, content), offset) in std::mem::take(&mut self.requests) {
            if let Some(bytes) = library(content) {
                self.uploads.restart(now, peer, content, bytes, offset);
            }
        }
        while let Some((to, chunk)) = self.uploads.poll(now, pace, |peer| self.link.is_relayed(peer)) {
            self.post_bulk(now, to, &chunk);
        }
        self.outbox.flush(now, &mut *self.link);
    }

    fn keep_streams_moving(&mut self, now: Duration) {
        let (mut due, mut overflowing) = (Vec::new(), Vec::new());
        for (&peer, connection) in &mut self.connections {
            let Connection::Numbered { stream, is_relayed } = connection else { continue };
            // What was under way on the old path may never arrive.
            if std::mem::replace(is_relayed, self.link.is_relayed(peer)) != *is_relayed {
                due.extend(stream.resend_before(now, u64::MAX).into_iter().map(|frame| (peer, frame)));
            }
            due.extend(stream.poll(now).into_iter().map(|frame| (peer, frame)));
            overflowing.extend(stream.is_overflowing().then_some(peer));
        }
        due.into_iter().for_each(|(peer, frame)| self.post(now, peer, Channel::Reliable, frame.encode()));
        overflowing.into_iter().for_each(|peer| self.disconnect(peer));
    }

    /// The connections that have carried content, either way, since the last call.
    pub fn take_loaded(&mut self) -> BTreeSet<PeerId> {
        std::mem::take(&mut self.loaded)
    }

    /// Whether the impairment still holds packets back.
    pub fn is_sending(&self) -> bool {
        !self.outbox.is_empty()
    }

    /// Whether packets to this peer go through the signalling server.
    pub fn is_relayed(&self, peer: PeerId) -> bool {
        self.link.is_relayed(peer)
    }

    /// See [`Link::has_server_stopped`].
    pub fn has_server_stopped(&self) -> bool {
        self.link.has_server_stopped()
    }

    /// So far.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// What is added to what this peer sends.
    pub fn impairment(&self) -> Impairment {
        self.outbox.impairment
    }

    /// To change it.
    pub fn impairment_mut(&mut self) -> &mut Impairment {
        &mut self.outbox.impairment
    }
}
