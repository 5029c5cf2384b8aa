//! What is kept between runs, as files. `ANTICS_HOME` moves all of it to one folder.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use antics_room::{Identity, RoomCode};
use antics_session::DesyncReport;
use antics_session::replay::MAX_FILE_BYTES;
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

const REPLAY_EXTENSION: &str = "replay";
const TICKET_LIFE: Duration = Duration::from_secs(24 * 3600);
const TICKETS_PER_ROOM: usize = 64;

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

/// Through a temporary file, so that a crash leaves the old settings whole.
pub fn write_settings(text: &str) -> io::Result<()> {
    let (path, temporary) =
        (settings_path(), settings_path().with_extension(format!("{}.new", std::process::id())));
    fs::create_dir_all(folder(ProjectDirs::config_dir))?;
    fs::write(&temporary, text)?;
    fs::rename(temporary, path)
}

/// Returns where the damaged settings now are.
pub fn set_settings_aside() -> io::Result<String> {
    let (aside, _) = create_unused(&settings_path().with_file_name("settings-damaged.toml"))?;
    fs::rename(settings_path(), &aside).map(|()| aside.display().to_string())
}

#[derive(Serialize, Deserialize)]
struct Ticket {
    format: u32,
    name: String,
    identity: Identity,
}

/// A player's identity in one room, kept so that a restart gets the same seat.
///
/// Its file is locked while in use. So a second window is a second player, and a crash frees it.
pub struct SeatTicket {
    ticket: Ticket,
    file: Option<File>,
}

impl SeatTicket {
    pub fn claim(code: RoomCode, name: &str) -> Self {
        let fresh = || Ticket { format: 1, name: name.into(), identity: Identity::random() };
        let folder = data_folder("seats").inspect(|folder| forget_old_tickets(folder));
        let open = |slot: usize| {
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let path = folder.as_ref().ok()?.join(format!("{code}-{slot}.json"));
            let mut file = options.read(true).write(true).create(true).truncate(false).open(path).ok()?;
            file.try_lock().ok()?;
            let mut text = String::new();
            (&mut file).take(10_000).read_to_string(&mut text).ok()?;
            let ticket = serde_json::from_str(&text).unwrap_or_else(|_| fresh());
            (ticket.name == name).then_some(Self { ticket, file: Some(file) })
        };
        let mut claimed =
            (0..TICKETS_PER_ROOM).find_map(open).unwrap_or_else(|| Self { ticket: fresh(), file: None });
        claimed.save();
        claimed
    }

    pub fn identity(&self) -> &Identity {
        &self.ticket.identity
    }

    /// The room may have made the player draw another id.
    pub fn keep(&mut self, identity: &Identity) {
        if identity.id() != self.ticket.identity.id() {
            self.ticket.identity = identity.clone();
            self.save();
        }
    }

    fn save(&mut self) {
        let Some(file) = &mut self.file else { return };
        let saved = file
            .set_len(0)
            .and_then(|()| file.rewind())
            .and_then(|()| Ok(serde_json::to_writer(file, &self.ticket)?));
        if let Err(error) = saved {
            tracing::warn!("cannot save this seat for a rejoin: {error}");
        }
    }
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
            self.current = Some(match self.target.0.as_ref().map(|path| numbered(path, self.matches)) {
                Some(path) => File::create(&path).map(|file| (path, file))?,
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
