//! What is kept between runs, as files. `ANTICS_HOME` moves all of it to one folder.

pub(super) mod seats;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use antics_room::{MatchSettings, Room, RoomCode};
use antics_session::DesyncReport;
use antics_session::replay::{MAX_FILE_BYTES, Replay};
use directories::ProjectDirs;
pub use seats::interrupted_room;

const REPLAY_EXTENSION: &str = "replay";

fn folder(standard: fn(&ProjectDirs) -> &Path) -> PathBuf {
    let standard = || ProjectDirs::from("", "", "antics").map(|folders| standard(&folders).to_owned());
    std::env::var_os("ANTICS_HOME")
        .map(PathBuf::from)
        .or_else(standard)
        .unwrap_or_else(|| std::env::temp_dir().join("antics"))
}

fn data_folder(name: &str) -> io::Result<PathBuf> {
    let path = folder(ProjectDirs::data_dir).join(name);
    fs::create_dir_all(&path).map(|()| path)
}

/// Creates `path`, or else the first of `stem-2.ext`, `stem-3.ext`… that is free.
fn create_unused(path: &Path) -> io::Result<(PathBuf, File)> {
    for number in 1.. {
        let candidate = numbered(path, number);
        match File::create_new(&candidate) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (candidate, file)),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    if number == 1 { path.to_owned() } else { path.with_file_name(format!("{stem}-{number}{extension}")) }
}

fn settings_path() -> PathBuf {
    folder(ProjectDirs::config_dir).join("settings.toml")
}

/// `None` on the first run.
pub fn read_settings() -> Option<Result<String, String>> {
    let path = settings_path();
    path.exists().then(|| antics_content::read_text(&path).map_err(|error| error.to_string()))
}

/// `compose` may read the settings as they are, and no other window writes them meanwhile.
pub fn write_settings(compose: impl FnOnce() -> io::Result<String>) -> io::Result<()> {
    let (path, temporary) = (settings_path(), settings_path().with_extension("new"));
    fs::create_dir_all(folder(ProjectDirs::config_dir))?;
    let lock = File::create(path.with_extension("lock"))?;
    // Some file systems have no locks, and the settings are still worth saving there.
    lock.lock().ok();
    // Through a temporary file, so that a crash leaves the old settings whole.
    fs::write(&temporary, compose()?)?;
    fs::rename(temporary, path)
}

/// Returns where the damaged settings now are.
pub fn set_settings_aside() -> io::Result<String> {
    let (aside, _) = create_unused(&settings_path().with_file_name("settings-damaged.toml"))?;
    fs::rename(settings_path(), &aside).map(|()| aside.display().to_string())
}

/// Natively, the command that opens a room again says what is in it.
#[derive(Default)]
pub struct SetupMemory;

impl SetupMemory {
    pub fn keep(&mut self, _: RoomCode, _: &Room) {}

    pub fn recall(_: RoomCode) -> Option<(MatchSettings, Vec<u8>)> {
        None
    }
}

/// A file of the user's choice, or by default the replay folder.
#[derive(Clone, Default)]
pub struct ReplayTarget(pub Option<PathBuf>);

pub struct ReplayWriter {
    target: ReplayTarget,
    matches: u32,
    current: Option<(PathBuf, File)>,
}

impl ReplayWriter {
    pub fn new(target: ReplayTarget) -> Self {
        Self { target, matches: 0, current: None }
    }

    /// After an error the rest of that match is skipped, so the error comes once.
    pub fn write(&mut self, is_new: bool, bytes: &[u8]) -> io::Result<()> {
        if is_new {
            self.matches += 1;
            self.current = None;
            self.current = Some(match &self.target.0 {
                // The first was checked on the command line, and a device or a pipe takes every match.
                Some(path) if self.matches == 1 || path.exists() && !path.is_file() => {
                    (path.clone(), File::create(path)?)
                }
                Some(first) => {
                    while holds_something_else(&numbered(first, self.matches)) {
                        self.matches += 1;
                    }
                    let path = numbered(first, self.matches);
                    (path.clone(), File::create(path)?)
                }
                None => create_unused(
                    &data_folder("replays")?.join(timestamp()).with_extension(REPLAY_EXTENSION),
                )?,
            });
        }
        let Some((_, file)) = &mut self.current else { return Ok(()) };
        file.write_all(bytes).inspect_err(|_| self.current = None)
    }

    /// Writes it beside the replay, which it names, and returns its path.
    pub fn write_desync_report(&self, report: &DesyncReport) -> io::Result<String> {
        let replay = self.current.as_ref().map(|(path, _)| path.clone());
        let beside = replay
            .clone()
            .map_or_else(|| data_folder("replays").map(|folder| folder.join(timestamp())), Ok)?;
        let (path, file) = create_unused(&beside.with_extension("desync.json"))?;
        let mut json = serde_json::to_value(report)?;
        json["replay"] = replay.map(|path| path.display().to_string()).into();
        serde_json::to_writer_pretty(file, &json)?;
        Ok(path.display().to_string())
    }
}

fn holds_something_else(path: &Path) -> bool {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).ok();
    !head.is_empty() && !Replay::has_magic(&head)
}

/// The saved replays' names, newest first, and where they are.
pub fn list_replays() -> (Vec<String>, String) {
    let folder = data_folder("replays").unwrap_or_default();
    let paths = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let replays =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == REPLAY_EXTENSION));
    let mut names: Vec<_> = replays.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
    names.sort_unstable_by(|one, other| other.cmp(one));
    (names, format!("Every match is saved in {}", folder.display()))
}

pub fn read_replay(name: &str) -> Result<Vec<u8>, String> {
    let path =
        data_folder("replays").map_err(|error| error.to_string())?.join(format!("{name}.{REPLAY_EXTENSION}"));
    antics_content::read_limited(&path, MAX_FILE_BYTES).map_err(|error| error.to_string())
}

/// Such as `2026-12-25T051520Z`, which sorts by time and suits every file system.
fn timestamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "")
}
