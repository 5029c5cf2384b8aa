//! The real network: WebRTC through matchbox, with the signalling server as the fallback path.

mod dial;
mod pair;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod platform;
mod signaller;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use antics_room::{IceServer, MAX_CONNECTIONS, PeerId};
pub use dial::{Call, DialError, Dialing, Lookup};
use futures::channel::mpsc::{self, TryRecvError};
use matchbox_socket::{PeerEvent, PeerRequest};
use pair::Pair;

use crate::{Channel, Link, LinkEvent};

const PING_EVERY: Duration = Duration::from_secs(2);
const SERVER_SILENCE: Duration = Duration::from_secs(10);
const REDIAL_EVERY: Duration = Duration::from_secs(3);
/// The bound on each direction of the WebSocket. A whole map for seven peers fits.
const QUEUE_FRAMES: usize = 1024;

enum Frame {
    Text(String),
    Binary(Vec<u8>),
}

/// A WebSocket, run by a task that ends when this is dropped.
struct Socket {
    outgoing: mpsc::Sender<Frame>,
    incoming: mpsc::Receiver<Frame>,
}

impl Socket {
    fn open(url: String) -> Self {
        let ((outgoing, to_send), (received, incoming)) =
            (mpsc::channel(QUEUE_FRAMES), mpsc::channel(QUEUE_FRAMES));
        platform::spawn(
            async move { platform::run_socket(url, to_send, received).await.unwrap_or_default() },
        );
        Self { outgoing, incoming }
    }

    fn send(&mut self, frame: Frame) {
        // A full queue means that the server has stopped reading, which its silence will show.
        self.outgoing.try_send(frame).ok();
    }
}

pub struct WebRtcLink {
    /// For coming back after losing the server.
    url: String,
    ice: Vec<IceServer>,
    socket: Option<Socket>,
    /// `None` until the present socket has been given one.
    local: Option<PeerId>,
    heard_at: Option<Duration>,
    /// The next ping, or without a socket the next attempt at one.
    next_call: Duration,
    pairs: BTreeMap<PeerId, Pair>,
    events: VecDeque<LinkEvent>,
    serviced_at: Option<Duration>,
}

impl WebRtcLink {
    fn new(url: String, ice: Vec<IceServer>, socket: Socket, local: PeerId) -> Self {
        let (pairs, events) = Default::default();
        Self {
            url,
            ice,
            socket: Some(socket),
            local: Some(local),
            heard_at: None,
            next_call: Duration::ZERO,
            pairs,
            events,
            serviced_at: None,
        }
    }

    fn service_server(&mut self, now: Duration) {
        for _ in 0..QUEUE_FRAMES {
            match self.socket.as_mut().map(|socket| socket.incoming.try_recv()) {
                Some(Ok(frame)) => {
                    self.heard_at = Some(now);
                    self.receive(now, frame);
                }
                Some(Err(TryRecvError::Closed)) => self.lose_server(now),
                _ => break,
            }
        }
        if self.socket.is_some() && now - *self.heard_at.get_or_insert(now) > SERVER_SILENCE {
            self.lose_server(now);
        }
        if now >= self.next_call {
            self.next_call = now + PING_EVERY;
            self.socket.get_or_insert_with(|| Socket::open(self.url.clone())).send(Frame::Binary(Vec::new()));
        }
    }

    fn lose_server(&mut self, now: Duration) {
        (self.socket, self.local, self.heard_at) = (None, None, None);
        self.next_call = now + REDIAL_EVERY;
        self.pairs.values_mut().for_each(|pair| pair.is_on_server = false);
        self.events.push_back(LinkEvent::Server { is_up: false });
    }

    fn receive(&mut self, now: Duration, frame: Frame) -> Option<()> {
        match frame {
            Frame::Text(text) => match serde_json::from_str(&text).ok()? {
                PeerEvent::IdAssigned(id) => {
                    self.local.get_or_insert(id.0);
                    self.events.push_back(LinkEvent::Server { is_up: true });
                }
                PeerEvent::NewPeer(id) => self.pair(now, id.0, true)?.is_on_server = true,
                PeerEvent::PeerLeft(id) => self.pairs.get_mut(&id.0)?.is_on_server = false,
                PeerEvent::Signal { sender, data } => self.pair(now, sender.0, false)?.signal(data),
            },
            Frame::Binary(bytes) => {
                let (sender, [channel, payload @ ..]) = bytes.split_first_chunk()? else { return None };
                let channel = if *channel == 0 { Channel::Unreliable } else { Channel::Reliable };
                self.pair(now, PeerId::from_bytes(*sender), false)?.deliver(channel, payload.to_vec());
            }
        }
        Some(())
    }

    /// Whoever was in the room first makes the offer.
    fn pair(&mut self, now: Duration, remote: PeerId, is_offering: bool) -> Option<&mut Pair> {
        let local = self.local?;
        if !self.pairs.contains_key(&remote) && self.pairs.len() < MAX_CONNECTIONS * 2 && remote != local {
            self.pairs.insert(remote, Pair::new(now, local, remote, &self.ice, is_offering));
        }
        self.pairs.get_mut(&remote)
    }

    fn service_pairs(&mut self, now: Duration) {
        self.pairs.retain(|&remote, pair| {
            while let Some(data) = pair.poll_signal() {
                let request = PeerRequest::Signal { receiver: matchbox_socket::PeerId(remote), data };
                if let (Some(socket), Ok(text)) = (&mut self.socket, serde_json::to_string(&request)) {
                    socket.send(Frame::Text(text));
                }
            }
            pair.service(now, &mut self.events)
        });
    }
}

impl Link for WebRtcLink {
    fn poll(&mut self, now: Duration) -> Option<LinkEvent> {
        if self.events.is_empty() && self.serviced_at.replace(now) != Some(now) {
            self.service_server(now);
            self.service_pairs(now);
        }
        self.events.pop_front()
    }

    fn send(&mut self, _: Duration, to: PeerId, channel: Channel, bytes: Vec<u8>) {
        match (self.pairs.get_mut(&to), &mut self.socket) {
            (Some(pair), Some(socket)) if pair.is_relayed() => {
                socket.send(Frame::Binary([&to.as_bytes()[..], &[channel as u8], &bytes].concat()));
            }
            (Some(pair), _) => pair.send_direct(channel, bytes),
            (None, _) => {}
        }
    }

    fn is_relayed(&self, peer: PeerId) -> bool {
        self.pairs.get(&peer).is_some_and(Pair::is_relayed)
    }
}
