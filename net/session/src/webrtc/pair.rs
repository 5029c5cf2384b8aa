//! The path to one other peer.
//!
//! Each pair has a matchbox socket to itself. matchbox panics on a handshake that it dislikes, and
//! this way that costs one direct path, which the relay replaces, instead of all of them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use antics_room::{IceServer, PeerId};
use matchbox_socket::{PeerSignal, PeerState, RtcIceServerConfig, WebRtcSocket, WebRtcSocketBuilder};

use super::platform;
use super::signaller::Mailbox;
use crate::{Channel, LinkEvent};

/// A handshake that takes longer, as with a silent STUN server, goes on behind the relay.
const DIRECT_DEADLINE: Duration = Duration::from_secs(4);
/// Two heartbeats and a little, and well inside the silence after which the room drops a peer.
const DIRECT_SILENCE: Duration = Duration::from_millis(1200);
const PROBE_EVERY: Duration = Duration::from_millis(300);
/// A browser never reports a vanished peer.
const FORGET_AFTER: Duration = Duration::from_secs(60);

pub(super) struct Pair {
    local: PeerId,
    remote: PeerId,
    /// Both ends are connected to the server, so the relay can carry packets.
    pub is_on_server: bool,
    socket: Option<WebRtcSocket>,
    mailbox: Mailbox,
    created_at: Duration,
    is_open: bool,
    has_opened: bool,
    is_announced: bool,
    /// When anything last came directly, and when it last showed that they hear us too.
    heard_at: Duration,
    proven_at: Duration,
    is_proven: bool,
    next_probe: Duration,
    arrived: Vec<(Channel, Vec<u8>)>,
}

impl Pair {
    pub fn new(now: Duration, local: PeerId, remote: PeerId, ice: &[IceServer], is_offering: bool) -> Self {
        let (mailbox, signaller) = Mailbox::open(local, remote, is_offering);
        let socket = platform::can_use_webrtc().then(|| {
            // matchbox takes one login for all its servers.
            let (username, credential) = ice.iter().find_map(|server| server.login.clone()).unzip();
            let urls = ice.iter().map(|server| server.url.clone()).collect();
            let (socket, task) = WebRtcSocketBuilder::new("")
                .ice_server(RtcIceServerConfig { urls, username, credential })
                .signaling_keep_alive_interval(None)
                .signaller_builder(Arc::new(signaller))
                .add_unreliable_channel()
                .add_reliable_channel()
                .build();
            platform::spawn(async move { task.await.unwrap_or_default() });
            socket
        });
        Self {
            local,
            remote,
            is_on_server: true,
            socket,
            mailbox,
            created_at: now,
            is_open: false,
            has_opened: false,
            is_announced: false,
            heard_at: now,
            proven_at: now,
            is_proven: false,
            next_probe: now,
            arrived: Vec::new(),
        }
    }

    pub fn signal(&mut self, signal: PeerSignal) {
        self.mailbox.deliver(signal);
    }

    pub fn poll_signal(&mut self) -> Option<PeerSignal> {
        self.mailbox.collect()
    }

    pub fn deliver(&mut self, channel: Channel, bytes: Vec<u8>) {
        self.arrived.push((channel, bytes));
    }

    pub fn is_relayed(&self) -> bool {
        self.is_on_server && !self.is_proven
    }

    pub fn send_direct(&mut self, channel: Channel, bytes: Vec<u8>) {
        let socket = self.socket.as_mut().filter(|_| self.is_open);
        if let Some(Ok(channel)) = socket.map(|socket| socket.get_channel_mut(channel as usize)) {
            channel.try_send(bytes.into(), matchbox_socket::PeerId(self.remote)).ok();
        }
    }

    /// Returns false once there is no path left.
    pub fn service(&mut self, now: Duration, events: &mut VecDeque<LinkEvent>) -> bool {
        self.receive_direct(now);
        self.is_proven = self.is_open && now - self.proven_at < DIRECT_SILENCE;
        if self.is_open && !self.is_proven && now >= self.next_probe {
            // One byte, which no datagram of the game is, saying whether their packets get here.
            self.next_probe = now + PROBE_EVERY;
            self.send_direct(Channel::Unreliable, vec![u8::from(now - self.heard_at < DIRECT_SILENCE)]);
        }
        let gives_up = self.socket.is_none() || now - self.created_at > DIRECT_DEADLINE;
        if !self.is_announced && (self.is_open || !self.arrived.is_empty() || gives_up) {
            self.is_announced = true;
            events.push_back(LinkEvent::Connected { local: self.local, remote: self.remote });
        }
        events.extend(self.arrived.drain(..).map(|(channel, bytes)| LinkEvent::Packet {
            from: self.remote,
            channel,
            bytes,
        }));

        let has_a_path = self.is_on_server || self.is_open && now - self.heard_at < FORGET_AFTER;
        if !has_a_path {
            events.push_back(LinkEvent::Disconnected(self.remote));
        }
        has_a_path
    }

    fn receive_direct(&mut self, now: Duration) {
        let Some(socket) = &mut self.socket else { return };
        let changes = socket.try_update_peers();
        let has_ended = changes
            .as_ref()
            .map_or(true, |changes| changes.iter().any(|(_, state)| *state == PeerState::Disconnected));
        if changes.is_ok_and(|changes| !changes.is_empty()) {
            (self.is_open, self.has_opened, self.heard_at, self.proven_at) = (true, true, now, now);
        }
        for channel in [Channel::Unreliable, Channel::Reliable].into_iter().filter(|_| self.is_open) {
            for (_, packet) in
                socket.get_channel_mut(channel as usize).map(|channel| channel.receive()).unwrap_or_default()
            {
                self.heard_at = now;
                match (channel, &packet[..]) {
                    (Channel::Unreliable, [0]) => continue,
                    (Channel::Unreliable, [_]) => {}
                    _ => self.arrived.push((channel, packet.to_vec())),
                }
                self.proven_at = now;
            }
        }
        if has_ended {
            (self.socket, self.is_open) = (None, false);
        }
    }
}

impl Drop for Pair {
    fn drop(&mut self) {
        // In a browser, matchbox panics if a handshake's callback outlives its socket.
        if cfg!(target_arch = "wasm32") && !self.has_opened {
            std::mem::forget(self.socket.take());
        }
    }
}
