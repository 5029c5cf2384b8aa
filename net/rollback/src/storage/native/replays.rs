//! Replays and desync reports as files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folders::{create_unused, data_folder, numbered};
use crate::replay::{MAX_FILE_BYTES, Replay};
use crate::{DesyncReport, Game};

const EXTENSION: &str = "replay";

pub(crate) struct ReplayWriter<G> {
    /// A file of the user's choice, instead of the replay folder.
    target: Option<PathBuf>,
    matches: u32,
    current: Option<(PathBuf, File)>,
    game: PhantomData<G>,
}

impl<G: Game> ReplayWriter<G> {
    pub fn new(target: Option<PathBuf>) -> Self {
        Self { target, matches: 0, current: None, game: PhantomData }
    }

    /// After an error the rest of that match is skipped, so the error comes once.
    pub fn write(&mut self, is_new: bool, bytes: &[u8]) -> io::Result<()> {
        if is_new {
            self.matches += 1;
            self.current = None;
            self.current = Some(self.create_next()?);
        }
        let Some((_, file)) = &mut self.current else { return Ok(()) };
        file.write_all(bytes).inspect_err(|_| self.current = None)
    }

    fn create_next(&mut self) -> io::Result<(PathBuf, File)> {
        let Some(first) = &self.target else {
            return create_unused(&replay_folder::<G>()?.join(timestamp()).with_extension(EXTENSION));
        };
        // A device or a pipe takes every match.
        if first.exists() && !first.is_file() {
            return Ok((first.clone(), File::create(first)?));
        }
        while holds_something_else::<G>(&numbered(first, self.matches)) {
            self.matches += 1;
        }
        let path = numbered(first, self.matches);
        Ok((path.clone(), File::create(path)?))
    }

    /// Writes it beside the replay, which it names, and returns its path.
    pub fn write_desync_report(&self, report: &DesyncReport) -> io::Result<String> {
        let replay = self.current.as_ref().map(|(path, _)| path);
        let beside = match replay {
            Some(path) => path.clone(),
            None => replay_folder::<G>()?.join(timestamp()),
        };
        let (path, file) = create_unused(&beside.with_extension("desync.json"))?;
        let mut json = serde_json::to_value(report)?;
        json["replay"] = replay.map(|path| path.display().to_string()).into();
        serde_json::to_writer_pretty(file, &json)?;
        Ok(path.display().to_string())
    }
}

fn holds_something_else<G: Game>(path: &Path) -> bool {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).ok();
    !head.is_empty() && !Replay::<G>::has_magic(&head)
}

/// Where every match is saved. It is made if need be.
pub fn replay_folder<G: Game>() -> io::Result<PathBuf> {
    data_folder(G::NAME, "replays")
}

/// The saved replays' names, newest first.
pub fn list_replays<G: Game>() -> Vec<String> {
    let entries = replay_folder::<G>().and_then(fs::read_dir).into_iter().flatten().flatten();
    let replays = entries
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|found| found == EXTENSION));
    let mut names: Vec<_> = replays.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
    names.sort_unstable_by(|one, other| other.cmp(one));
    names
}

/// The bytes of one that [`list_replays`] gave, for [`Replay::parse`].
pub fn read_replay<G: Game>(name: &str) -> io::Result<Vec<u8>> {
    read_replay_file(&replay_folder::<G>()?.join(format!("{name}.{EXTENSION}")))
}

/// Reads no more than it takes to see that a file is too large.
pub(crate) fn read_replay_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Such as `2026-12-25T051520Z`, which sorts by time and suits every file system.
fn timestamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "")
}
