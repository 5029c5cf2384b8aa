mod folders;
mod replays;
pub(super) mod seats;

use antics_room::{Room, RoomCode, Setup};
pub use folders::{config_folder, create_unused, data_folder};
pub(crate) use replays::{ReplayWriter, read_replay_file};
pub use replays::{list_replays, read_replay, replay_folder};
pub(crate) use seats::interrupted_room;

/// Natively, the command that opens a room again says what is in it.
pub(crate) struct SetupMemory;

impl SetupMemory {
    pub fn new(_game: &str) -> Self {
        Self
    }

    pub fn keep(&mut self, _: RoomCode, _: &Room) {}

    pub fn recall(&self, _: RoomCode) -> Option<Setup> {
        None
    }
}
