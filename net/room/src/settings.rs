//! What the host chooses.

use serde::{Deserialize, Serialize};

/// The most that a game's encoded settings may take. Larger things belong in the level.
pub const MAX_GAME_SETTINGS_BYTES: usize = 4096;

/// The host's choices that the room itself acts on. The game's own are bytes that it never reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoomSettings {
    /// How many empty seats bots fill when a match starts.
    pub bots: u8,
    /// Start the first match once this many seats are ready, instead of when everyone is.
    pub start_at: Option<u8>,
    /// In ticks. `None` chooses it from the ping.
    pub input_delay: Option<u8>,
    /// Only those who have been in the room before get in.
    pub locked: bool,
    /// Nobody's attachment is sent or shown.
    #[serde(default)]
    pub bars_attachments: bool,
}

/// All that a host opens a room with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// For the room.
    pub settings: RoomSettings,
    /// For the game, encoded.
    pub game_settings: Vec<u8>,
    /// Whatever the game loads its world from. Guests fetch it.
    pub level: Vec<u8>,
}
