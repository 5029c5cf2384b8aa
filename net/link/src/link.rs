use std::time::Duration;

use antics_room::PeerId;

/// How a packet is carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// The game's datagrams: may be lost, repeated or reordered.
    Unreliable,
    /// The room's messages: in order. A link may lose or reorder those under way when its path changes,
    /// which a [`Transport`](crate::Transport) puts right.
    Reliable,
}

/// What a [`Link`] has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// `local` is this peer's id as `remote` knows it.
    Connected {
        /// This peer's end of the connection.
        local: PeerId,
        /// The other's.
        remote: PeerId,
    },
    /// A connection has closed. A browser may never say so.
    Disconnected(PeerId),
    /// Something has arrived.
    Packet {
        /// On which connection.
        from: PeerId,
        /// How it was sent.
        channel: Channel,
        /// Not to be trusted.
        bytes: Vec<u8>,
    },
    /// The signalling server was lost, or is back. Play does not need it.
    Server {
        /// It can be reached.
        is_up: bool,
    },
}

/// Carries packets between peers: WebRTC, memory, or nothing at all. It never blocks.
pub trait Link: Send + Sync {
    /// The next thing that has happened by `now`.
    fn poll(&mut self, now: Duration) -> Option<LinkEvent>;

    /// A packet for an unknown peer is dropped.
    fn send(&mut self, now: Duration, to: PeerId, channel: Channel, bytes: Vec<u8>);

    /// Whether packets to this peer go through the signalling server.
    fn is_relayed(&self, _peer: PeerId) -> bool {
        false
    }

    /// Whether the signalling server said, as it went, that it was stopping.
    fn has_server_stopped(&self) -> bool {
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
