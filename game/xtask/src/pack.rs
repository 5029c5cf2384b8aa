//! `cargo pack`: both binaries and the site in one archive, or the site alone.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::shell::{Arguments, binary, cargo, root, target, usage};
use crate::{Outcome, archive, system, web};

const USAGE: &str = "cargo pack [--site-only | --site SITE_ARCHIVE] [--out FILE]";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];

pub fn run(arguments: &mut Arguments) -> Outcome {
    let is_site_only = arguments.take_flag("--site-only");
    let [site, out] = ["--site", "--out"].map(|flag| arguments.take_value(flag).map(PathBuf::from));
    arguments.expect_no_more(USAGE)?;
    let written = match site {
        None if is_site_only => site_alone(out)?,
        Some(_) if is_site_only => return Err(usage(USAGE)),
        site => game(site.as_deref(), out)?,
    };
    println!("{}", written.display());
    Ok(())
}

/// `antics site` looks for this folder in the archive.
fn site_name() -> String {
    format!("antics-{VERSION}-site")
}

pub fn site_alone(out: Option<PathBuf>) -> Outcome<PathBuf> {
    let top = PathBuf::from(site_name());
    let out = out.unwrap_or_else(|| target().join(top.with_added_extension("tar.gz")));
    let mut contents = vec![(web::build(true)?, top.clone())];
    contents.extend(LICENCES.map(|name| (root().join(name), top.join(name))));
    archive::write(&out, &contents)?;
    Ok(out)
}

/// `site` is an archive of it, so that every platform ships the same one.
pub fn game(site: Option<&Path>, out: Option<PathBuf>) -> Outcome<PathBuf> {
    let top = PathBuf::from(format!("antics-{VERSION}-{OS}-{ARCH}"));
    let extension = if cfg!(windows) { "zip" } else { "tar.gz" };
    let out = out.unwrap_or_else(|| target().join(top.with_added_extension(extension)));
    let given_site = site.map(unpack_site).transpose()?;
    // Not the whole workspace, whose tests would switch on features that the game does not need.
    let mut build = cargo("build --locked --release --package antics --package antics-server");
    system::build_with(&[system::TO_BUILD], &mut build)?;

    let mut contents = vec![(given_site.map_or_else(|| web::build(true), Ok)?, top.join("site"))];
    for name in ["antics", "antics-server"] {
        contents.push((binary("release", name), top.join(format!("{name}{EXE_SUFFIX}"))));
    }
    for name in ["README.md", "docs"].into_iter().chain(LICENCES) {
        contents.push((root().join(name), top.join(name)));
    }
    if cfg!(target_os = "linux") {
        contents.push((root().join("net/server/deploy"), top.join("deploy")));
    }
    archive::write(&out, &contents)?;
    Ok(out)
}

fn unpack_site(archive: &Path) -> Outcome<PathBuf> {
    let folder = target().join("packed-site");
    fs::remove_dir_all(&folder).ok();
    File::open(archive)
        .and_then(|file| tar::Archive::new(flate2::read::GzDecoder::new(file)).unpack(&folder))
        .map_err(|error| format!("cannot unpack {}: {error}", archive.display()))?;
    let site = folder.join(site_name());
    match site.join("index.html").is_file() {
        true => Ok(site),
        false => {
            Err(format!("{} is not from `cargo pack --site-only` of this version", archive.display()).into())
        }
    }
}
