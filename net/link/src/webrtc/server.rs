//! The WebSocket to the signalling server, which is opened again whenever it is lost.

use std::time::Duration;

use antics_room::{PeerId, ServerAddress};
use futures::channel::mpsc::{self, TryRecvError};
use matchbox_protocol::{JsonPeerEvent, JsonPeerRequest};
use serde_json::Value;

use super::platform;

const PING_EVERY: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_secs(10);
const REDIAL_EVERY: Duration = Duration::from_secs(3);
/// A connection that is lost again within this is being cut off, and is not opened again at once.
const RELAPSE: Duration = Duration::from_secs(1);
/// A connection that is back within this is not worth telling anyone about.
const QUIET_RECOVERY: Duration = Duration::from_secs(2);
/// The bound on each direction of the WebSocket.
const QUEUE_FRAMES: usize = 1024;

pub(super) enum Frame {
    Text(String),
    Binary(Vec<u8>),
    /// The last one, from a socket that never opened: why not.
    Failed(String),
    /// The last one, from a server that is stopping.
    GoingAway,
}

/// A WebSocket, run by a task that ends when this is dropped.
pub(super) struct Socket {
    outgoing: mpsc::Sender<Frame>,
    pub incoming: mpsc::Receiver<Frame>,
}

impl Socket {
    pub fn open(server: &ServerAddress, url: String) -> Self {
        let (outgoing, to_send) = mpsc::channel(QUEUE_FRAMES);
        let (mut received, incoming) = mpsc::channel(QUEUE_FRAMES);
        let server = server.clone();
        platform::spawn(async move {
            match platform::open_socket(&server, url).await {
                Ok(socket) => platform::run_socket(socket, to_send, received).await.unwrap_or_default(),
                Err(why) => drop(received.try_send(Frame::Failed(why))),
            }
        });
        Self { outgoing, incoming }
    }
}

pub(super) enum ServerEvent {
    Arrived(PeerId),
    Left(PeerId),
    Signal(PeerId, Value),
    Relayed(PeerId, Vec<u8>),
    /// The connection is lost, and with it this peer's id.
    Dropped,
    /// News for the player.
    Reachable(bool),
}

pub(super) struct Server {
    address: ServerAddress,
    url: String,
    socket: Option<Socket>,
    /// `None` until the present socket has been given one.
    local: Option<PeerId>,
    heard_at: Option<Duration>,
    /// The next ping, or without a socket the next attempt at one.
    next_call: Duration,
    /// When to say that the server is gone, if it is not back by then.
    give_up_at: Option<Duration>,
    lost_at: Option<Duration>,
    has_stopped: bool,
}

impl Server {
    /// `url` is for coming back after losing `socket`.
    pub fn new(address: ServerAddress, url: String, socket: Socket, local: PeerId) -> Self {
        let (socket, local) = (Some(socket), Some(local));
        Self {
            address,
            url,
            socket,
            local,
            heard_at: None,
            next_call: Duration::ZERO,
            give_up_at: None,
            lost_at: None,
            has_stopped: false,
        }
    }

    pub fn local(&self) -> Option<PeerId> {
        self.local
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// This peer was frozen, and so sent no ping that could have been answered.
    pub fn postpone(&mut self, gap: Duration) {
        self.heard_at.iter_mut().chain(&mut self.give_up_at).for_each(|moment| *moment += gap);
    }

    pub fn service(&mut self, now: Duration) -> Vec<ServerEvent> {
        let mut events = Vec::new();
        let mut is_closed = false;
        while let Some(socket) = self.socket.as_mut().filter(|_| events.len() < QUEUE_FRAMES) {
            match socket.incoming.try_recv() {
                Ok(frame) => {
                    self.heard_at = Some(now);
                    events.extend(self.read(frame));
                }
                Err(error) => {
                    is_closed = matches!(error, TryRecvError::Closed);
                    break;
                }
            }
        }
        let is_silent =
            self.socket.is_some() && now.saturating_sub(*self.heard_at.get_or_insert(now)) > SILENCE;
        if is_closed || is_silent {
            events.extend(self.lose(now));
        }
        if self.give_up_at.take_if(|moment| now >= *moment).is_some() {
            events.push(ServerEvent::Reachable(false));
        }
        if now >= self.next_call {
            self.next_call = now + PING_EVERY;
            self.socket.get_or_insert_with(|| Socket::open(&self.address, self.url.clone()));
            self.send(Frame::Binary(Vec::new()));
        }
        events
    }

    fn lose(&mut self, now: Duration) -> Option<ServerEvent> {
        self.socket = None;
        self.heard_at = None;
        self.next_call = now + REDIAL_EVERY;
        self.local.take()?;
        // It had been working, so it may well work again at once.
        if self.lost_at.replace(now).is_none_or(|before| now.saturating_sub(before) > RELAPSE) {
            self.next_call = now;
        }
        let quiet = if self.has_stopped { Duration::ZERO } else { platform::patience(QUIET_RECOVERY) };
        self.give_up_at = Some(now + quiet);
        Some(ServerEvent::Dropped)
    }

    fn read(&mut self, frame: Frame) -> Option<ServerEvent> {
        Some(match frame {
            Frame::Text(text) => match text.parse().ok()? {
                JsonPeerEvent::IdAssigned(id) => {
                    self.local.get_or_insert(id.0);
                    self.give_up_at = None;
                    self.has_stopped = false;
                    ServerEvent::Reachable(true)
                }
                JsonPeerEvent::NewPeer(id) => ServerEvent::Arrived(id.0),
                JsonPeerEvent::PeerLeft(id) => ServerEvent::Left(id.0),
                JsonPeerEvent::Signal { sender, data } => ServerEvent::Signal(sender.0, data),
            },
            Frame::Binary(bytes) => {
                let (sender, packet) = bytes.split_first_chunk()?;
                ServerEvent::Relayed(PeerId::from_bytes(*sender), packet.to_vec())
            }
            Frame::GoingAway => {
                self.has_stopped = true;
                return None;
            }
            Frame::Failed(_) => return None,
        })
    }

    pub fn signal(&mut self, to: PeerId, data: Value) {
        let receiver = matchbox_protocol::PeerId(to);
        self.send(Frame::Text(JsonPeerRequest::Signal { receiver, data }.to_string()));
    }

    pub fn relay(&mut self, to: PeerId, kind: u8, bytes: &[u8]) {
        self.send(Frame::Binary([&to.as_bytes()[..], &[kind], bytes].concat()));
    }

    fn send(&mut self, frame: Frame) {
        // A full queue means that the server has stopped reading, which its silence will show.
        if let Some(socket) = &mut self.socket {
            socket.outgoing.try_send(frame).ok();
        }
    }
}
