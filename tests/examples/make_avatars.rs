//! Writes the shipped characters to assets/avatars. Given a folder, it writes files of a VRoid export's shape there instead.

use std::path::PathBuf;

use antics_tests::vrm::{self, Version};
use antics_tests::worlds::repository;

fn main() -> std::io::Result<()> {
    let (folder, files) = match std::env::args_os().nth(1) {
        None => (repository().join("assets/avatars"), vrm::shipped()),
        Some(folder) => {
            let export = |version| vrm::export(version, 1.0, 1.0).to_bytes();
            (PathBuf::from(folder), [("export-0", export(Version::Zero)), ("export-1", export(Version::One))])
        }
    };
    for (name, bytes) in files {
        let path = folder.join(name).with_extension("vrm");
        std::fs::write(&path, &bytes)?;
        println!("{}: {} kB", path.display(), bytes.len() / 1000);
    }
    Ok(())
}
