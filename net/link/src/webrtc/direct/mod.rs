//! One WebRTC connection to one peer, from its handshake to its end.

mod matchbox;
#[cfg(not(target_arch = "wasm32"))]
mod without_multicast;

use antics_room::{IceServer, PeerId};
use matchbox_socket::{PeerSignal, RtcIceServerConfig};

use super::platform;
use crate::Channel;

/// One description and more candidates than any machine has.
const MAX_SIGNALS: usize = 100;
/// In the order of their ids, which both ends know beforehand.
const CHANNELS: [Channel; 2] = [Channel::Unreliable, Channel::Reliable];

pub(super) enum DirectEvent {
    /// For the other end.
    Signal(PeerSignal),
    Opened,
    Packet(Channel, Vec<u8>),
    Ended,
}

trait Connection: Send + Sync {
    fn signal(&mut self, signal: PeerSignal);

    fn send(&mut self, channel: Channel, bytes: Vec<u8>);

    fn poll(&mut self) -> Vec<DirectEvent>;
}

/// Lets through only signals of the right shape in the right order, because WebRTC stacks panic or
/// throw on others.
pub(super) struct Direct {
    connection: Box<dyn Connection>,
    is_offering: bool,
    signals_taken: usize,
}

impl Direct {
    /// `None` where there is no WebRTC.
    pub fn open(local: PeerId, remote: PeerId, ice: &[IceServer], is_offering: bool) -> Option<Self> {
        // matchbox takes one login for all its servers.
        let (username, credential) = ice.iter().find_map(|server| server.login.clone()).unzip();
        let urls = ice.iter().map(|server| server.url.clone()).collect();
        let ice = RtcIceServerConfig { urls, username, credential };
        let connection: Box<dyn Connection> = match platform::can_use_matchbox() {
            true => Box::new(matchbox::Socket::open(local, remote, ice, is_offering)),
            #[cfg(not(target_arch = "wasm32"))]
            false => Box::new(without_multicast::Socket::open(ice, is_offering)),
            #[cfg(target_arch = "wasm32")]
            false => return None,
        };
        Some(Self { connection, is_offering, signals_taken: 0 })
    }

    pub fn signal(&mut self, signal: PeerSignal) {
        let is_first = self.signals_taken == 0;
        let is_expected = match &signal {
            PeerSignal::Offer(sdp) => is_first && !self.is_offering && is_description(sdp),
            PeerSignal::Answer(sdp) => is_first && self.is_offering && is_description(sdp),
            PeerSignal::IceCandidate(json) => !is_first && is_candidate(json),
        };
        if is_expected && self.signals_taken < MAX_SIGNALS {
            self.signals_taken += 1;
            self.connection.signal(signal);
        }
    }

    pub fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        self.connection.send(channel, bytes);
    }

    pub fn poll(&mut self) -> Vec<DirectEvent> {
        self.connection.poll()
    }
}

fn is_description(sdp: &str) -> bool {
    let has = |start: &str| sdp.lines().any(|line| line.starts_with(start));
    sdp.starts_with("v=0")
        && sdp.lines().all(|line| line.is_ascii() && line.as_bytes().get(1) == Some(&b'='))
        && ["o=", "m=application ", "a=fingerprint:", "a=ice-ufrag:", "a=ice-pwd:", "a=setup:"]
            .into_iter()
            .all(has)
}

/// The end-of-candidates mark is left out too: no stack needs it.
fn is_candidate(json: &str) -> bool {
    let value: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
    let words: Vec<&str> = value["candidate"].as_str().unwrap_or_default().split(' ').collect();
    let [foundation, _, _, priority, _, port, "typ", _, ..] = words[..] else { return false };
    foundation.starts_with("candidate:") && priority.parse::<u32>().is_ok() && port.parse::<u16>().is_ok()
}
