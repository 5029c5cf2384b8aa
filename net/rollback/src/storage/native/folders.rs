//! Where a game's files go, and names for new ones.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::Game;

/// Where the game may keep its own settings. It may not exist yet.
pub fn config_folder<G: Game>() -> PathBuf {
    folder(G::NAME, ProjectDirs::config_dir)
}

/// One of the game's own, made if need be.
#[doc(hidden)]
pub fn data_folder(game: &str, name: &str) -> io::Result<PathBuf> {
    let path = folder(game, ProjectDirs::data_dir).join(name);
    fs::create_dir_all(&path).map(|()| path)
}

fn folder(game: &str, standard: fn(&ProjectDirs) -> &Path) -> PathBuf {
    let name = game.to_ascii_lowercase();
    let standard = || ProjectDirs::from("", "", &name).map(|folders| standard(&folders).to_owned());
    std::env::var_os(format!("{}_HOME", game.to_ascii_uppercase()))
        .map(PathBuf::from)
        .or_else(standard)
        .unwrap_or_else(|| std::env::temp_dir().join(&name))
}

/// Creates `path`, or else the first of `stem-2.ext`, `stem-3.ext`… that is free.
#[doc(hidden)]
pub fn create_unused(path: &Path) -> io::Result<(PathBuf, File)> {
    for number in 1.. {
        let candidate = numbered(path, number);
        match File::create_new(&candidate) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (candidate, file)),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

pub(super) fn numbered(path: &Path, number: u32) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    if number == 1 { path.to_owned() } else { path.with_file_name(format!("{stem}-{number}{extension}")) }
}
