//! `cargo remake goldens`. It never overwrites: new rules need a new `RULES_VERSION`, and the old
//! files stay, as replays that must still play.

use std::io;
use std::path::Path;

use antics_tests::golden;

fn main() -> io::Result<()> {
    for map in antics_content::shipped_maps() {
        make(&golden::path(map), || golden::record(map))?;
    }
    for (mode, map) in golden::MODES {
        make(&golden::path_of_mode(mode), || golden::record_mode(mode, map))?;
    }
    Ok(())
}

fn make(path: &Path, record: impl FnOnce() -> Vec<u8>) -> io::Result<()> {
    if path.exists() {
        println!("kept {}; raise RULES_VERSION if the rules have changed", path.display());
    } else {
        std::fs::write(path, record())?;
        println!("made {}", path.display());
    }
    Ok(())
}
