//! The library as a folder of replays. Beside one that is kept lies an empty `.keep` file of the same name.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use antics_content::read_limited;
use antics_rollback::replay::MAX_FILE_BYTES;

use super::{Entry, Summary};

const REPLAY: &str = ".replay";
const KEEP: &str = ".keep";

/// Every error is a sentence for the player.
pub struct Folder(pub PathBuf);

impl Folder {
    /// Newest first. It opens no file.
    pub fn list(&self) -> Result<Vec<Entry>, String> {
        let found =
            fs::read_dir(&self.0).map_err(|error| format!("{} cannot be read: {error}", self.0.display()))?;
        let files: Vec<String> = found.filter_map(|file| file.ok()?.file_name().into_string().ok()).collect();
        let kept: HashSet<_> = files.iter().filter_map(|file| file.strip_suffix(KEEP)).collect();
        let entry = |name: &str| {
            let date = date_in(name).or_else(|| fs::metadata(self.path(name, REPLAY)).ok()?.modified().ok());
            let date_ms =
                date.and_then(|date| date.duration_since(UNIX_EPOCH).ok()).unwrap_or_default().as_millis();
            Entry { name: name.into(), date_ms: date_ms as i64, is_kept: kept.contains(name) }
        };
        let mut entries: Vec<_> =
            files.iter().filter_map(|file| file.strip_suffix(REPLAY)).map(entry).collect();
        entries.sort_unstable_by(|one, other| (other.date_ms, &other.name).cmp(&(one.date_ms, &one.name)));
        Ok(entries)
    }

    /// Its file's bytes.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let path = self.path(name, REPLAY);
        // A pipe would never answer.
        if path.exists() && !path.is_file() {
            return Err("it is not a file".into());
        }
        read_limited(&path, MAX_FILE_BYTES).map_err(|error| error.to_string())
    }

    /// Marks it as kept, or no longer.
    pub fn set_kept(&self, name: &str, is_kept: bool) -> Result<(), String> {
        let mark = self.path(name, KEEP);
        let done = if is_kept { File::create(mark).map(drop) } else { remove(&mark) };
        done.map_err(|error| format!("it cannot be marked: {}", cause(&error)))
    }

    /// For good, kept or not.
    pub fn delete(&self, name: &str) -> Result<(), String> {
        let done = remove(&self.path(name, REPLAY)).and_then(|()| remove(&self.path(name, KEEP)));
        done.map_err(|error| format!("it cannot be deleted: {error}"))
    }

    /// Copies a file in, unless it is here already, and keeps it. Returns its name here.
    pub fn import(&self, file: &Path) -> Result<String, String> {
        let bytes = read_limited(file, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
        Summary::read(&bytes).map_err(|error| format!("{}: {error}", file.display()))?;
        let name = self.add(&file.file_stem().unwrap_or_default().to_string_lossy(), &bytes)?;
        self.set_kept(&name, true).map(|()| name)
    }

    /// Copies one to another folder. Returns its path there.
    pub fn export(&self, name: &str, to: &Path) -> Result<PathBuf, String> {
        let there = Self(to.into());
        there.add(name, &self.read(name)?).map(|name| there.path(&name, REPLAY))
    }

    /// Under `stem`, or else `stem-2` and so on. No file is replaced, and none is left half written.
    fn add(&self, stem: &str, bytes: &[u8]) -> Result<String, String> {
        let mut name = stem.to_owned();
        for number in 2.. {
            let path = self.path(&name, REPLAY);
            let write = |mut file: File| file.write_all(bytes).inspect_err(|_| drop(remove(&path)));
            match File::create_new(&path).and_then(write) {
                Ok(()) => break,
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                    return Err(format!("it cannot be written to {}: {}", self.0.display(), cause(&error)));
                }
                Err(_) if self.read(&name).is_ok_and(|there| there == bytes) => break,
                Err(_) => name = format!("{stem}-{number}"),
            }
        }
        Ok(name)
    }

    fn path(&self, name: &str, ending: &str) -> PathBuf {
        self.0.join(format!("{name}{ending}"))
    }
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full".into(),
        _ => error.to_string(),
    }
}

/// Of a name that begins as `2026-12-25T051520`, as those of the game's own recordings do.
fn date_in(name: &str) -> Option<SystemTime> {
    let (hour, minute, second) = (name.get(..13)?, name.get(13..15)?, name.get(15..17)?);
    humantime::parse_rfc3339(&format!("{hour}:{minute}:{second}Z")).ok()
}
