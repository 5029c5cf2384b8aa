//! The settings as a file.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use antics_rollback::storage::{config_folder, create_unused};
use antics_session::Party;

fn path() -> PathBuf {
    config_folder::<Party>().join("settings.toml")
}

/// `None` on the first run.
pub fn read() -> Option<Result<String, String>> {
    path().exists().then(|| antics_content::read_text(&path()).map_err(|error| error.to_string()))
}

/// `compose` may read the settings as they are, and no other window writes them meanwhile.
pub fn write(compose: impl FnOnce() -> io::Result<String>) -> io::Result<()> {
    fs::create_dir_all(config_folder::<Party>())?;
    let lock = File::create(path().with_extension("lock"))?;
    // Some file systems have no locks, and the settings are still worth saving there.
    lock.lock().ok();
    // Through a temporary file, so that a crash leaves the old settings whole.
    let temporary = path().with_extension("new");
    fs::write(&temporary, compose()?)?;
    fs::rename(temporary, path())
}

/// Returns where the damaged settings now are.
pub fn set_aside() -> io::Result<String> {
    let (aside, _) = create_unused(&path().with_file_name("settings-damaged.toml"))?;
    fs::rename(path(), &aside).map(|()| aside.display().to_string())
}
