//! The replay folder, the system's file dialog, and the downloads folder.

use std::path::PathBuf;
use std::thread::{JoinHandle, spawn};

use antics_rollback::storage::replay_folder;
use antics_session::Party;
use antics_session::library::{Entry, Folder};
use directories::UserDirs;

#[derive(Default)]
pub struct Store {
    /// As of the last refresh. Asking for it makes the folder, which is too much for every frame.
    path: PathBuf,
    is_stale: bool,
    news: Option<Result<String, String>>,
    dialog: Option<JoinHandle<Vec<PathBuf>>>,
}

fn folder() -> Result<Folder, String> {
    replay_folder::<Party>().map(Folder).map_err(|error| format!("the replay folder cannot be made: {error}"))
}

impl Store {
    /// A sentence on where they are.
    pub fn place(&self) -> String {
        format!("Every match is saved in {}", self.path.display())
    }

    pub fn refresh(&mut self) {
        self.path = replay_folder::<Party>().unwrap_or_default();
        self.is_stale = true;
    }

    /// If they have changed.
    pub fn take_entries(&mut self) -> Option<Vec<Entry>> {
        if let Some(Ok(paths)) = self.dialog.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            self.import(&paths);
        }
        let listed = std::mem::take(&mut self.is_stale).then(|| folder()?.list())?;
        Some(listed.inspect_err(|error| self.news = Some(Err(error.clone()))).unwrap_or_default())
    }

    pub fn take_news(&mut self) -> Option<Result<String, String>> {
        self.news.take()
    }

    /// `None` while it is on its way, which a file never is.
    pub fn read(&mut self, name: &str) -> Option<Result<Vec<u8>, String>> {
        Some(folder().and_then(|folder| folder.read(name)))
    }

    pub fn set_kept(&mut self, name: &str, is_kept: bool) {
        self.change(|folder| folder.set_kept(name, is_kept));
    }

    pub fn delete(&mut self, names: &[&str]) {
        self.change(|folder| names.iter().try_for_each(|name| folder.delete(name)));
    }

    fn change(&mut self, work: impl FnOnce(Folder) -> Result<(), String>) {
        self.news = folder().and_then(work).err().map(Err);
        self.is_stale = true;
    }

    pub fn export(&mut self, name: &str) {
        let export = || {
            let user = UserDirs::new().ok_or("there is no home folder to put it in")?;
            let downloads = user.download_dir().filter(|downloads| downloads.is_dir());
            folder()?.export(name, downloads.unwrap_or(user.home_dir()))
        };
        self.news = Some(export().map(|path| format!("Exported to {}", path.display())));
    }

    pub fn ask_for_files(&mut self) {
        let dialog =
            rfd::AsyncFileDialog::new().set_title("Import replays").add_filter("Replays", &["replay"]);
        let ask = || {
            bevy::tasks::block_on(dialog.pick_files())
                .into_iter()
                .flatten()
                .map(|file| file.path().to_owned())
                .collect()
        };
        self.dialog.get_or_insert_with(|| spawn(ask));
    }

    /// One that is refused does not hold up the others.
    pub fn import(&mut self, paths: &[PathBuf]) {
        let refusals: Vec<_> =
            paths.iter().filter_map(|path| folder().and_then(|folder| folder.import(path)).err()).collect();
        self.news = match (refusals.first(), paths.len() - refusals.len()) {
            (None, 0) => None,
            (None, count) => Some(Ok(format!("Imported and kept: {count}"))),
            (Some(first), 0) => Some(Err(first.clone())),
            (Some(first), count) => Some(Err(format!("Imported {count} of {}. {first}", paths.len()))),
        };
        self.is_stale = true;
    }
}

/// Such as `2026-12-25 18:05`.
pub fn local_time(date_ms: i64) -> String {
    let date = jiff::Timestamp::from_millisecond(date_ms)
        .unwrap_or_default()
        .to_zoned_datetime(jiff::tz::TimeZone::system());
    format!("{} {:02}:{:02}", date.date(), date.hour(), date.minute())
}
