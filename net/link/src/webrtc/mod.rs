//! The real network: WebRTC through matchbox, with the signalling server as the fallback path.
//!
//! - `dial.rs`, `lookup.rs`: getting into a room on a server
//! - `server.rs`: staying in it
//! - `pair.rs`: the paths to one other peer
//! - `route.rs`: which of them to use
//! - `doctor/`: finding out why any of that fails

mod compat;
mod deadline;
mod dial;
mod direct;
pub mod doctor;
mod error;
mod lookup;
mod pair;
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod platform;
mod route;
mod server;
mod stun;
mod turn_check;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use antics_room::{IceServer, MAX_CONNECTIONS, PeerId};
pub use dial::{Call, Dialing};
pub use error::{ConnectError, DialError};
pub use lookup::Lookup;
use pair::Pair;
use server::{Server, ServerEvent};
pub use turn_check::{TurnCheck, TurnError};

use crate::{Channel, Link, LinkEvent};

/// A longer gap between polls is this peer's own doing, and no silence of anyone else's.
const OWN_FREEZE: Duration = Duration::from_millis(250);

/// Direct paths where they can be had, and the server's relay where they cannot. [`Dialing`] makes one.
pub struct WebRtcLink {
    server: Server,
    ice: Vec<IceServer>,
    pairs: BTreeMap<PeerId, Pair>,
    events: VecDeque<LinkEvent>,
    serviced_at: Option<Duration>,
}

impl WebRtcLink {
    fn new(server: Server, ice: Vec<IceServer>) -> Self {
        Self { server, ice, pairs: BTreeMap::new(), events: VecDeque::new(), serviced_at: None }
    }

    fn service(&mut self, now: Duration) {
        let gap = now.saturating_sub(self.serviced_at.replace(now).unwrap_or(now));
        if gap > OWN_FREEZE {
            self.server.postpone(gap);
            self.pairs.values_mut().for_each(|pair| pair.postpone(now, gap));
        }
        for event in self.server.service(now) {
            self.handle(now, event);
        }
        self.pairs.retain(|_, pair| pair.service(now, &mut self.server, &mut self.events));
    }

    fn handle(&mut self, now: Duration, event: ServerEvent) -> Option<()> {
        match event {
            ServerEvent::Arrived(remote) => _ = self.pair(now, remote, true)?,
            ServerEvent::Left(remote) => self.pairs.get_mut(&remote)?.lose_relay(true),
            ServerEvent::Signal(remote, data) => self.pair(now, remote, false)?.receive_signal(now, data),
            ServerEvent::Relayed(remote, packet) => {
                self.pair(now, remote, false)?.receive_relayed(now, &packet)
            }
            ServerEvent::Dropped => self.pairs.values_mut().for_each(|pair| pair.lose_relay(false)),
            ServerEvent::Reachable(is_up) => self.events.push_back(LinkEvent::Server { is_up }),
        }
        Some(())
    }

    /// Whoever was in the room first makes the offers.
    fn pair(&mut self, now: Duration, remote: PeerId, is_offering: bool) -> Option<&mut Pair> {
        let local = self.server.local()?;
        if !self.pairs.contains_key(&remote) && self.pairs.len() < MAX_CONNECTIONS * 2 && remote != local {
            self.pairs.insert(remote, Pair::new(now, local, remote, self.ice.clone(), is_offering));
        }
        self.pairs.get_mut(&remote)
    }
}

impl Link for WebRtcLink {
    fn poll(&mut self, now: Duration) -> Option<LinkEvent> {
        if self.events.is_empty() && self.serviced_at != Some(now) {
            self.service(now);
        }
        self.events.pop_front()
    }

    fn send(&mut self, now: Duration, to: PeerId, channel: Channel, bytes: Vec<u8>) {
        if let Some(pair) = self.pairs.get_mut(&to) {
            pair.send(now, &mut self.server, channel, bytes);
        }
    }

    fn is_relayed(&self, peer: PeerId) -> bool {
        self.pairs.get(&peer).is_some_and(Pair::is_relayed)
    }

    fn has_server_stopped(&self) -> bool {
        self.server.has_stopped()
    }
}
