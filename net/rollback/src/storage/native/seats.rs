//! Seat tickets as files. One is locked while in use, so a crash frees it.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;
use std::time::Duration;

use antics_room::RoomCode;

use super::folders::data_folder;
use crate::storage::ticket::Ticket;

const TICKET_LIFE: Duration = Duration::from_secs(24 * 3600);
const TICKETS_PER_ROOM: usize = 64;
const MAX_TICKET_BYTES: u64 = 100_000;

/// `None` where nothing can be stored.
pub(in crate::storage) struct Slot(Option<File>);

impl Slot {
    /// The free ticket that fits this player best, or else an empty slot.
    pub fn claim(game: &str, code: RoomCode, name: &str) -> (Self, Option<Ticket>) {
        let Ok(folder) = data_folder(game, "seats") else { return (Self(None), None) };
        forget_old_tickets(&folder);
        let paths = || (0..TICKETS_PER_ROOM).map(|slot| folder.join(format!("{code}-{slot}.json")));
        // Read without the lock, so that looking never keeps another window from its own ticket.
        let mut fitting: Vec<_> =
            paths().filter_map(|path| Some((read(&File::open(&path).ok()?)?.fit(name)?, path))).collect();
        fitting.sort_by_key(|(fit, _)| std::cmp::Reverse(*fit));
        let unused = paths().filter(|path| File::open(path).ok().and_then(|file| read(&file)).is_none());
        let claimed = fitting.into_iter().map(|(_, path)| path).chain(unused).find_map(|path| {
            let file = lock(&path)?;
            let ticket = read(&file);
            ticket
                .as_ref()
                .is_none_or(|ticket| ticket.fit(name).is_some())
                .then_some((Self(Some(file)), ticket))
        });
        claimed.unwrap_or((Self(None), None))
    }

    pub fn save(&mut self, ticket: &Ticket) {
        let Some(file) = &mut self.0 else { return };
        let emptied = file.set_len(0).and_then(|()| file.rewind());
        if let Err(error) = emptied.and_then(|()| Ok(serde_json::to_writer(file, ticket)?)) {
            tracing::warn!("cannot save this seat for a rejoin: {error}");
        }
    }

    /// The lock does that.
    pub fn hold(&mut self) {}
}

/// A lock says at once whether a ticket is in use, so there is nothing to wait for.
pub(crate) struct SeatWait;

impl SeatWait {
    pub fn begin(_game: &str, _: RoomCode) -> Self {
        Self
    }

    pub fn is_over(&self) -> bool {
        true
    }
}

/// The last room that this player was in, if they owned it and their game ended with no goodbye.
pub(crate) fn interrupted_room(game: &str, name: &str) -> Option<RoomCode> {
    let entries = fs::read_dir(data_folder(game, "seats").ok()?).ok()?.flatten();
    let own = entries.filter_map(|entry| {
        let ticket = read(&File::open(entry.path()).ok()?)
            .filter(|ticket| !ticket.was_kicked && ticket.fit(name).is_some())?;
        Some((entry.metadata().ok()?.modified().ok()?, entry.path(), ticket))
    });
    let (saved_at, path, ticket) = own.max_by_key(|(saved_at, ..)| *saved_at)?;
    let is_interrupted = ticket.is_owner && saved_at.elapsed().ok()? < TICKET_LIFE && lock(&path).is_some();
    path.file_name()?.to_str()?.split_once('-')?.0.parse().ok().filter(|_| is_interrupted)
}

fn lock(path: &Path) -> Option<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).write(true).create(true).truncate(false).open(path).ok()?;
    file.try_lock().ok()?;
    Some(file)
}

fn read(file: &File) -> Option<Ticket> {
    serde_json::from_reader(std::io::BufReader::new(file.take(MAX_TICKET_BYTES))).ok()
}

fn forget_old_tickets(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age =
            entry.metadata().and_then(|metadata| metadata.modified()).map(|modified| modified.elapsed());
        if matches!(age, Ok(Ok(age)) if age > TICKET_LIFE) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
