//! What a host has chosen, kept for the life of the tab so that a reload opens the same room.

use antics_room::{MatchSettings, Room, RoomCode};

use super::{per_tab, store};

const KEY: &str = "antics.room";

#[derive(Default)]
pub struct SetupMemory {
    kept: Option<(MatchSettings, u64)>,
}

impl SetupMemory {
    pub fn keep(&mut self, code: RoomCode, room: &Room) {
        let Some((charter, level)) = room.charter().zip(room.level()).filter(|_| room.is_owner()) else {
            return;
        };
        let before = self.kept.replace((charter.settings, charter.level));
        if before != self.kept {
            let text =
                serde_json::to_string(&(code.to_string(), charter.settings, &level[..])).unwrap_or_default();
            store(per_tab(), KEY, &text).ok();
        }
    }

    /// The settings and the level's bytes.
    pub fn recall(code: RoomCode) -> Option<(MatchSettings, Vec<u8>)> {
        let (room, settings, level): (String, _, _) =
            serde_json::from_str(&per_tab()?.get_item(KEY).ok()??).ok()?;
        (room == code.to_string()).then_some((settings, level))
    }
}
