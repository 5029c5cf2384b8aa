//! `cargo remake goldens`. It never overwrites: new rules need a new `RULES_VERSION`, and the old
//! files stay, as replays that must still play.

use antics_tests::golden;

fn main() -> std::io::Result<()> {
    for map in antics_content::shipped_maps() {
        let path = golden::path(map);
        if path.exists() {
            println!("kept {}; raise RULES_VERSION if the rules have changed", path.display());
        } else {
            std::fs::write(&path, golden::record(map))?;
            println!("made {}", path.display());
        }
    }
    Ok(())
}
