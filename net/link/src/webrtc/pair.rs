//! The paths to one other peer: the relay, and a direct one that is tried again for as long as it fails.

use std::collections::VecDeque;
use std::time::Duration;

use antics_room::{IceServer, PeerId};
use matchbox_socket::PeerSignal;
use serde::{Deserialize, Serialize};

use super::direct::{Direct, DirectEvent};
use super::platform::RETRY_SELDOM;
use super::route::Route;
use super::server::Server;
use crate::{Channel, LinkEvent};

/// A handshake that takes longer goes on behind the relay.
const DIRECT_DEADLINE: Duration = Duration::from_millis(1500);
/// The wait before another handshake, for the first few in a row.
const RETRY_SOON: Duration = Duration::from_secs(10);
const QUICK_RETRIES: u32 = 10;
/// A peer that says nothing through the relay either is frozen or gone, and a handshake would not help.
const ALIVE_WITHIN: Duration = Duration::from_secs(2);
/// How long a pair without the relay outlasts its traffic. A browser never reports a vanished peer.
const FORGET_AFTER: Duration = Duration::from_secs(60);
/// The same, when the server has said that they have gone.
const FORGET_LEAVER_AFTER: Duration = Duration::from_secs(5);
/// On the relay, after the two channels' numbers: "your direct packets do not get here".
const COMPLAINT: u8 = 2;

/// A signal, and the handshake that it belongs to.
#[derive(Serialize, Deserialize)]
struct Envelope {
    attempt: u32,
    uses_ice_servers: bool,
    signal: PeerSignal,
}

#[derive(Clone, Copy, PartialEq)]
enum Relay {
    Available,
    /// This peer has lost the server.
    Lost,
    /// The other has.
    TheyLeft,
}

pub(super) struct Pair {
    local: PeerId,
    remote: PeerId,
    ice: Vec<IceServer>,
    is_offering: bool,
    relay: Relay,
    handshakes: Handshakes,
    direct: Option<Direct>,
    /// Set while the direct path is open.
    route: Option<Route>,
    is_direct: bool,
    /// When to tell the application of the pair even with no direct path. `None` once told.
    announce_at: Option<Duration>,
    /// When data last came, on either path.
    data_at: Option<Duration>,
    arrived: Vec<(Channel, Vec<u8>)>,
}

#[derive(Default)]
struct Handshakes {
    attempt: u32,
    uses_ice_servers: bool,
    failures: u32,
    have_ice_servers_worked: bool,
    retry_at: Duration,
}

impl Pair {
    pub fn new(now: Duration, local: PeerId, remote: PeerId, ice: Vec<IceServer>, is_offering: bool) -> Self {
        let mut pair = Self {
            local,
            remote,
            ice,
            is_offering,
            relay: Relay::Available,
            handshakes: Handshakes::default(),
            direct: None,
            route: None,
            is_direct: false,
            announce_at: Some(now + DIRECT_DEADLINE),
            data_at: None,
            arrived: Vec::new(),
        };
        if is_offering {
            pair.start_handshake(now, 1, true);
        }
        pair
    }

    fn start_handshake(&mut self, now: Duration, attempt: u32, uses_ice_servers: bool) {
        let ice = if uses_ice_servers { &self.ice[..] } else { &[] };
        self.direct = Direct::open(self.local, self.remote, ice, self.is_offering);
        self.route = None;
        let handshakes = &mut self.handshakes;
        handshakes.attempt = attempt;
        handshakes.uses_ice_servers = uses_ice_servers;
        handshakes.retry_at =
            now + if handshakes.failures < QUICK_RETRIES { RETRY_SOON } else { RETRY_SELDOM };
        handshakes.failures += 1;
    }

    fn retry_if_due(&mut self, now: Duration) {
        let is_alive = self.data_at.is_some_and(|at| now.saturating_sub(at) < ALIVE_WITHIN);
        if self.is_direct {
            self.handshakes.failures = 0;
            self.handshakes.retry_at = now + RETRY_SOON;
        } else if self.is_offering
            && self.relay == Relay::Available
            && is_alive
            && now >= self.handshakes.retry_at
        {
            // A STUN server that is silent, or has no name here, holds up a handshake that needs none.
            // So every second one does without, unless the servers are known to work.
            let Handshakes { attempt, uses_ice_servers, have_ice_servers_worked, .. } = self.handshakes;
            self.start_handshake(now, attempt + 1, have_ice_servers_worked || !uses_ice_servers);
        }
    }

    pub fn receive_signal(&mut self, now: Duration, data: serde_json::Value) {
        let Ok(Envelope { attempt, uses_ice_servers, signal }) = serde_json::from_value(data) else { return };
        if !self.is_offering && attempt > self.handshakes.attempt {
            self.start_handshake(now, attempt, uses_ice_servers);
        }
        if let (Some(direct), true) = (&mut self.direct, attempt == self.handshakes.attempt) {
            direct.signal(signal);
        }
    }

    pub fn receive_relayed(&mut self, now: Duration, packet: &[u8]) {
        match packet {
            [0, bytes @ ..] => self.arrived.push((Channel::Unreliable, bytes.to_vec())),
            [1, bytes @ ..] => self.arrived.push((Channel::Reliable, bytes.to_vec())),
            [COMPLAINT] => self.route.iter_mut().for_each(|route| route.hear_complaint(now)),
            _ => {}
        }
    }

    pub fn lose_relay(&mut self, have_they_left: bool) {
        if self.relay == Relay::Available {
            self.relay = if have_they_left { Relay::TheyLeft } else { Relay::Lost };
        }
    }

    /// This peer was frozen for `gap`.
    pub fn postpone(&mut self, now: Duration, gap: Duration) {
        self.route.iter_mut().for_each(|route| route.postpone(now, gap));
        self.data_at.iter_mut().for_each(|at| *at += gap);
        self.handshakes.retry_at += gap;
    }

    pub fn is_relayed(&self) -> bool {
        self.relay == Relay::Available && !self.is_direct
    }

    pub fn send(&mut self, now: Duration, server: &mut Server, channel: Channel, bytes: Vec<u8>) {
        if self.is_relayed() {
            server.relay(self.remote, channel as u8, &bytes);
        } else {
            self.send_direct(now, channel, bytes);
        }
    }

    fn send_direct(&mut self, now: Duration, channel: Channel, bytes: Vec<u8>) {
        if let (Some(direct), Some(route)) = (&mut self.direct, &mut self.route) {
            route.note_sent(now);
            direct.send(channel, bytes);
        }
    }

    /// Returns false once there is no path left.
    pub fn service(&mut self, now: Duration, server: &mut Server, events: &mut VecDeque<LinkEvent>) -> bool {
        self.service_direct(now, server);
        self.is_direct = self.route.as_ref().is_some_and(|route| route.works(now));
        // One byte, which no datagram of the game is.
        if let Some(hears) = self.route.as_ref().and_then(|route| route.probe(now)) {
            self.send_direct(now, Channel::Unreliable, vec![u8::from(hears)]);
        }
        if self.relay == Relay::Available
            && self.route.as_mut().is_some_and(|route| route.take_complaint(now))
        {
            server.relay(self.remote, COMPLAINT, &[]);
        }
        self.retry_if_due(now);

        let cannot_go_direct = self.handshakes.attempt > 0 && self.direct.is_none();
        let is_decided = self.is_direct || cannot_go_direct || !self.arrived.is_empty();
        if self.announce_at.take_if(|at| is_decided || now >= *at).is_some() {
            events.push_back(LinkEvent::Connected { local: self.local, remote: self.remote });
        }
        for (channel, bytes) in self.arrived.drain(..) {
            self.data_at = Some(now);
            events.push_back(LinkEvent::Packet { from: self.remote, channel, bytes });
        }
        let has_a_path = self.has_a_path(now);
        if !has_a_path {
            events.push_back(LinkEvent::Disconnected(self.remote));
        }
        has_a_path
    }

    fn has_a_path(&self, now: Duration) -> bool {
        let Some(route) = &self.route else { return self.relay == Relay::Available };
        // Probes alone do not count: a peer that has come back under another id still sends them.
        let is_in_use = self.data_at.is_some_and(|at| now.saturating_sub(at) < FORGET_AFTER);
        match self.relay {
            Relay::Available => true,
            Relay::Lost => is_in_use,
            Relay::TheyLeft => is_in_use && route.silent_for(now) < FORGET_LEAVER_AFTER,
        }
    }

    fn service_direct(&mut self, now: Duration, server: &mut Server) {
        for event in self.direct.as_mut().map(Direct::poll).unwrap_or_default() {
            match event {
                DirectEvent::Signal(signal) if self.relay == Relay::Available => {
                    let Handshakes { attempt, uses_ice_servers, .. } = self.handshakes;
                    let envelope = Envelope { attempt, uses_ice_servers, signal };
                    server.signal(self.remote, serde_json::to_value(envelope).unwrap_or_default());
                }
                DirectEvent::Signal(_) => {}
                DirectEvent::Opened => {
                    self.route = Some(Route::opened(now));
                    self.handshakes.have_ice_servers_worked |= self.handshakes.uses_ice_servers;
                }
                DirectEvent::Packet(channel, bytes) => self.receive_direct(now, channel, bytes),
                DirectEvent::Ended => {
                    self.direct = None;
                    self.route = None;
                }
            }
        }
    }

    fn receive_direct(&mut self, now: Duration, channel: Channel, bytes: Vec<u8>) {
        let probe = match (channel, &bytes[..]) {
            (Channel::Unreliable, &[hears]) => Some(hears != 0),
            _ => None,
        };
        self.route.iter_mut().for_each(|route| route.hear(now, probe.unwrap_or(true)));
        if probe.is_none() {
            self.arrived.push((channel, bytes));
        }
    }
}
