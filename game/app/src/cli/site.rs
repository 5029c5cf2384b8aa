//! `antics site`: gets the browser version for a binary that came without one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::failure::Failure;
use crate::site;

/// A real one unpacks to under a tenth of this.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

#[derive(clap::Args)]
pub struct SiteArguments {
    /// A release's site archive (.tar.gz). Without it, the site is built from the source that was installed
    archive: Option<PathBuf>,
}

impl SiteArguments {
    pub(super) fn run(self) -> Result<(), Failure> {
        // So that Ctrl+C ends Cargo alone, and the scratch folder is removed.
        antics_rollback::interrupt::catch();
        let installed = site::installed()?;
        // Beside its place, so that a failure leaves the old site whole.
        let scratch = tempfile::tempdir_in(installed.parent().unwrap_or(&installed))?;
        let made = match self.archive {
            Some(archive) => unpack(&archive, scratch.path())?,
            None => build(scratch.path())?,
        };
        if installed.exists() {
            fs::rename(&installed, scratch.path().join(".old"))?;
        }
        fs::rename(made, &installed)?;
        tracing::info!(
            "The browser version is installed. Invites from this computer now open in a browser too."
        );
        Ok(writeln!(io::stdout(), "{}", installed.display())?)
    }
}

/// Returns the folder that has the page.
fn unpack(archive: &Path, into: &Path) -> Result<PathBuf, Failure> {
    let name = format!("antics-{}-site", env!("CARGO_PKG_VERSION"));
    let refuse = |why: String| Failure::BadInput(format!("{} {why}", archive.display()));
    let file = File::open(archive).map_err(|error| refuse(format!("cannot be read: {error}")))?;
    extract(file, into).map_err(|error| {
        refuse(format!(
            "is not a whole .tar.gz of at most 1 GiB ({error}). Give {name}.tar.gz as it was downloaded"
        ))
    })?;
    let site = into.join(&name);
    if !site.is_dir() {
        let top =
            into.read_dir()?.flatten().next().map(|entry| entry.file_name()).unwrap_or("nothing".into());
        return Err(refuse(format!("holds {top:?}, and this version of the game needs {name:?}")));
    }
    let has_game = site.read_dir()?.flatten().any(|build| build.path().join("antics_bg.wasm").is_file());
    match has_game && site.join("index.html").is_file() {
        true => Ok(site),
        false => Err(refuse("lacks the page or the game. Download it again".into())),
    }
}

fn extract(file: File, into: &Path) -> io::Result<()> {
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(file).take(MAX_UNPACKED_BYTES));
    for entry in archive.entries()? {
        let mut entry = entry?;
        // A link would have the server hand out whatever it leads to.
        if entry.header().entry_type().is_file() {
            entry.unpack_in(into)?;
        }
    }
    // The checksum comes after the last file.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop)
}

fn build(scratch: &Path) -> Result<PathBuf, Failure> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let otherwise =
        "Install the game again, or download the release's site archive and give it to this command";
    if !source.join("game/xtask").is_dir() {
        return Err(Failure::Failed(format!("the source that this was built from is gone. {otherwise}")));
    }
    tracing::info!("Building the browser version from the source. It takes about a quarter of an hour.");
    let (site, mut cargo) = (scratch.join("site"), Command::new("cargo"));
    cargo.args(["web", "--release", "--build-only", "--out"]).arg(std::path::absolute(&site)?);
    // Cargo takes files in its own checkouts to be unchanged, so a shared folder could give an older version's build.
    cargo.env("CARGO_TARGET_DIR", std::path::absolute(scratch.join("target"))?);
    match cargo.current_dir(source).stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(site),
        Ok(_) => Err(Failure::Failed(format!("the build failed. {otherwise}"))),
        Err(error) => Err(Failure::Failed(format!("cannot run cargo: {error}. {otherwise}"))),
    }
}
