use std::time::Duration;

use antics_room::PeerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// The game's datagrams: may be lost, repeated or reordered.
    Unreliable,
    /// The room's messages: in order. A link may lose or reorder those under way when its path changes,
    /// which a [`Transport`](crate::Transport) puts right.
    Reliable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// `local` is this peer's id as `remote` knows it.
    Connected {
        local: PeerId,
        remote: PeerId,
    },
    Disconnected(PeerId),
    Packet {
        from: PeerId,
        channel: Channel,
        bytes: Vec<u8>,
    },
    /// The signalling server was lost, or is back. Play does not need it.
    Server {
        is_up: bool,
    },
}

/// Carries packets between peers: WebRTC, memory, or nothing at all. It never blocks.
pub trait Link: Send + Sync {
    fn poll(&mut self, now: Duration) -> Option<LinkEvent>;

    fn send(&mut self, now: Duration, to: PeerId, channel: Channel, bytes: Vec<u8>);

    /// Whether packets to this peer go through the signalling server.
    fn is_relayed(&self, _peer: PeerId) -> bool {
        false
    }
}

/// The link of a practice match.
pub struct Offline;

impl Link for Offline {
    fn poll(&mut self, _: Duration) -> Option<LinkEvent> {
        None
    }

    fn send(&mut self, _: Duration, _: PeerId, _: Channel, _: Vec<u8>) {}
}
