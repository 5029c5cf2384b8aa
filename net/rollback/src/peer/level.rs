//! The room's level: fetched, loaded and ready to simulate.

use std::sync::Arc;
use std::time::Duration;

use antics_link::Transport;
use antics_room::Room;

use crate::{Game, Tuning};

/// The most that a level's bytes may take.
pub const MAX_LEVEL_BYTES: usize = 1 << 20;

pub(super) struct LoadedLevel<G: Game> {
    pub fingerprint: u64,
    pub bytes: Arc<[u8]>,
    pub tuning: Tuning,
    pub world: Arc<G::World>,
}

pub(super) struct LevelLoader<G: Game> {
    tuning: Tuning,
    fetching: Option<u64>,
    pub loaded: Option<LoadedLevel<G>>,
}

impl<G: Game> LevelLoader<G> {
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, fetching: None, loaded: None }
    }

    /// Pulls the level that the room lacks, and tells the room how that is going.
    pub fn fetch(&mut self, now: Duration, room: &mut Room, transport: &mut Transport) {
        if let Some((level, holders)) = room.missing_level() {
            // What has come of a level is kept while its holders change, until another is wanted.
            if let Some(stale) = self.fetching.replace(level).filter(|old| *old != level) {
                transport.cancel(stale);
            }
            let (bulk, inline): (Vec<_>, Vec<_>) =
                holders.into_iter().partition(|&holder| transport.has_bulk_channel(holder));
            if let ([], [holder, ..]) = (&bulk[..], &inline[..]) {
                room.ask_for_level_inline(level, *holder);
            }
            if let Some(bytes) = transport.fetch(now, level, MAX_LEVEL_BYTES, &bulk) {
                room.keep_level(bytes);
            }
        } else if let Some(stale) = self.fetching.take_if(|_| room.level().is_some()) {
            transport.cancel(stale);
        }
        room.note_download(self.fetching.and_then(|level| transport.progress(level)));
    }

    pub fn load(&self, bytes: &[u8]) -> Result<G::World, String> {
        if bytes.len() > MAX_LEVEL_BYTES {
            return Err("a level larger than the limit of 1 MiB".into());
        }
        G::load(bytes, &self.tuning)
    }

    /// Loads the room's level as soon as it is here, so that the start of a match does not wait for it.
    pub fn prepare(&mut self, room: &Room) -> Result<(), String> {
        let (Some(state), Some(bytes)) = (room.state(), room.level()) else { return Ok(()) };
        if self.loaded.as_ref().is_none_or(|loaded| loaded.fingerprint != state.level) {
            let world = Arc::new(self.load(bytes)?);
            self.loaded = Some(LoadedLevel {
                fingerprint: state.level,
                bytes: bytes.clone(),
                tuning: self.tuning.clone(),
                world,
            });
        }
        Ok(())
    }
}
