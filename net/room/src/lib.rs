//! Who is in the room and what happens next. There are no sockets and no clock here: bytes and
//! the time go in, bytes and events come out, and the game's state is opaque.
//!
//! docs/netcode.md explains the protocol.

mod charter;
mod code;
mod directory;
mod framing;
mod identity;
mod invite;
mod message;
mod peer;
mod room;
mod text;

pub use charter::{Charter, Epoch, EpochId, MatchSettings, Player, Presence};
pub use code::{AddressError, RoomCode};
pub use directory::{IceChoice, IceServer, RoomInfo, SiteState};
pub use identity::{Identity, PlayerId};
pub use invite::{DEFAULT_PORT, Invite, ServerAddress};
pub use message::{Closed, Compatibility, Desync, Holding};
pub use room::{Entry, Event, Notice, Room, RoomOptions, Standing};
pub use text::{clean_name, tell_apart};

/// Raise this whenever a message or a datagram changes. Peers must agree on it.
pub const PROTOCOL_VERSION: u32 = 1;
pub const SEATS: usize = 8;
pub const MAX_SPECTATORS: usize = 8;
/// Players, spectators, and room for reconnections that overlap their old connection.
pub const MAX_CONNECTIONS: usize = 24;
pub const MAX_INPUT_DELAY: u8 = 6;

/// One connection's id, from the signalling server. A player who reconnects gets a new one.
pub type PeerId = uuid::Uuid;
/// Milliseconds since any fixed moment.
pub type Millis = u64;
