//! Who is in the room and what happens next. There are no sockets and no clock here: bytes and
//! the time go in, bytes and events come out, and the game's state is opaque.
//!
//! docs/netcode.md explains the protocol.

mod absence;
mod code;
mod compat;
mod coordinator;
mod coordinator_choice;
mod directory;
mod events;
mod framing;
mod identity;
mod invite;
mod levels;
mod local_player;
mod message;
mod news;
mod options;
mod peer;
mod peers;
mod player;
mod role;
mod room;
mod settings;
mod state;
mod steadiness;
mod text;
mod view;

pub use code::{AddressError, RoomCode};
pub use compat::*;
pub use directory::{IceChoice, IceServer, RoomInfo, SiteState};
pub use events::{Membership, Reason, Repair, RoomEvent};
#[doc(hidden)]
pub use identity::fingerprint;
pub use identity::{Identity, PlayerId};
pub use invite::{DEFAULT_PORT, Invite, ServerAddress};
pub use local_player::LocalPlayer;
pub use message::{Closed, Compatibility, ConfirmedSnapshot, Desync, Order};
pub use news::{News, Notice};
pub use options::{GameInfo, Intent, Visitor};
pub use player::{Player, Presence, StandIn};
pub use room::Room;
pub use settings::{MAX_GAME_SETTINGS_BYTES, RoomSettings, Setup};
pub use state::{Epoch, EpochId, Kicks, RoomState};
#[doc(hidden)]
pub use text::clean_text;
pub use text::{clean_name, tell_apart};

/// Raise this whenever a message or a datagram changes. Peers must agree on it.
pub const PROTOCOL_VERSION: u32 = 7;
/// The most seats that a game may have.
pub const SEATS: usize = 8;
/// The most seats that one peer may hold.
pub const MAX_LOCAL_SEATS: usize = 4;
/// In one room.
pub const MAX_SPECTATORS: usize = 8;
/// Players, spectators, and room for reconnections that overlap their old connection.
pub const MAX_CONNECTIONS: usize = 24;
/// In ticks.
pub const MAX_INPUT_DELAY: u8 = 6;

/// One connection's id, from the signalling server. A player who reconnects gets a new one.
pub type PeerId = uuid::Uuid;
/// Milliseconds since any fixed moment.
pub type Millis = u64;
