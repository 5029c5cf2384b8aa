//! What a host has chosen, kept for the life of the tab so that a reload opens the same room.

use antics_room::{Room, RoomCode, RoomSettings, Setup};

use super::stores::{per_tab, store};

pub(crate) struct SetupMemory {
    key: String,
    /// The room's settings, the game's, and the level's fingerprint.
    kept: Option<(RoomSettings, Vec<u8>, u64)>,
}

impl SetupMemory {
    pub fn new(game: &str) -> Self {
        Self { key: format!("{}.room", game.to_ascii_lowercase()), kept: None }
    }

    pub fn keep(&mut self, code: RoomCode, room: &Room) {
        let (true, Some(state), Some(level)) = (room.is_owner(), room.state(), room.level()) else { return };
        let before = self.kept.replace((state.settings, state.game_settings.clone(), state.level));
        if before != self.kept {
            let mut setup = Setup::default();
            setup.settings = state.settings;
            setup.game_settings = state.game_settings.clone();
            setup.level = level.to_vec();
            store(per_tab(), &self.key, &(code.to_string(), setup));
        }
    }

    pub fn recall(&self, code: RoomCode) -> Option<Setup> {
        let (room, setup): (String, Setup) =
            serde_json::from_str(&per_tab()?.get_item(&self.key).ok()??).ok()?;
        (room == code.to_string()).then_some(setup)
    }
}
