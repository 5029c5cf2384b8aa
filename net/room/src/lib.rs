//! Who is in the room and what happens next. There are no sockets and no clock here: bytes and
//! the time go in, bytes and events come out, and the game's state is opaque.
//!
//! docs/netcode.md explains the protocol.

mod absence;
mod charter;
mod code;
mod compat;
mod coordinator;
mod directory;
mod events;
mod framing;
mod identity;
mod invite;
mod leader_choice;
mod levels;
mod message;
mod news;
mod peer;
mod peers;
mod role;
mod room;
mod steadiness;
mod text;
mod view;

pub use charter::{Charter, Epoch, EpochId, Kicks, MatchSettings, Player, Presence, StandIn};
pub use code::{AddressError, RoomCode};
pub use compat::Event;
pub use directory::{IceChoice, IceServer, RoomInfo, SiteState};
pub use events::{Reason, Repair, RoomEvent, Standing};
#[doc(hidden)]
pub use identity::fingerprint;
pub use identity::{Identity, PlayerId};
pub use invite::{DEFAULT_PORT, Invite, ServerAddress};
pub use message::{Closed, Compatibility, Desync, Holding};
pub use news::{News, Notice};
pub use room::{Entry, Room, RoomOptions};
pub use text::{clean_name, tell_apart};

/// Raise this whenever a message or a datagram changes. Peers must agree on it.
pub const PROTOCOL_VERSION: u32 = 2;
pub const SEATS: usize = 8;
pub const MAX_SPECTATORS: usize = 8;
/// Players, spectators, and room for reconnections that overlap their old connection.
pub const MAX_CONNECTIONS: usize = 24;
pub const MAX_INPUT_DELAY: u8 = 6;

/// One connection's id, from the signalling server. A player who reconnects gets a new one.
pub type PeerId = uuid::Uuid;
/// Milliseconds since any fixed moment.
pub type Millis = u64;
