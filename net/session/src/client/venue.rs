//! The room's level: fetched, parsed and ready to simulate.

use std::sync::Arc;
use std::time::Duration;

use antics_content::{ContentError, Level};
use antics_link::Transport;
use antics_room::Room;
use antics_sim::{Tuning, World};

/// The largest map fits.
const MAX_LEVEL_BYTES: usize = 1 << 20;

pub(super) struct Venue {
    pub fingerprint: u64,
    pub bytes: Arc<[u8]>,
    pub level: Arc<Level>,
    pub world: Arc<World>,
}

pub(super) struct LevelLoader {
    tuning: Tuning,
    fetching: Option<u64>,
    pub venue: Option<Venue>,
}

impl LevelLoader {
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, fetching: None, venue: None }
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

    /// Parses the charter's level as soon as it is here, so that the start of a match does not wait for it.
    pub fn prepare(&mut self, room: &Room) -> Result<(), ContentError> {
        let (Some(charter), Some(bytes)) = (room.charter(), room.level()) else { return Ok(()) };
        if self.venue.as_ref().is_none_or(|venue| venue.fingerprint != charter.level) {
            let level = Arc::new(Level::from_bytes(bytes)?);
            let world = Arc::new(World::new(level.map.clone(), self.tuning.clone()));
            self.venue = Some(Venue { fingerprint: charter.level, bytes: bytes.clone(), level, world });
        }
        Ok(())
    }
}
