//! Holds today's crates to the last release: its own programs must still compile and pass against
//! them, and its stored files must still be what today's tests open.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Outcome;
use crate::shell::{cargo, files_under, root, run, show, target, tool};

const RELEASE: &str = "72cb0e2";

/// Released tests that assert a fault since corrected, or an accident, each with the reason.
/// Today's logic tests have a counterpart of each.
const LEFT_OUT: &[(&str, &str)] = &[
    (
        "survival::a_desync_is_repaired_from_the_majority_or_the_coordinator_and_diagnosed",
        "Between two peers it expects the innocent guest to be blamed. Now the peer that contradicts itself is.",
    ),
    (
        "survival::a_host_that_was_frozen_rejoins_and_does_not_take_over",
        "It expects a host who froze to lose the host's controls for good. Now the room's owner regains them.",
    ),
    (
        "survival::when_two_groups_meet_the_larger_ones_match_goes_on",
        "It assumes which of four guests who join at once over a lossy link gets seat 2. That goes by packet timing.",
    ),
];

pub fn check() -> Outcome {
    let folder = target().join("release-check");
    lay_out(&folder)?;
    compare_fixtures(&folder)?;
    // The whole workspace, with today's features, so that nothing of Bevy is compiled again.
    let in_folder = |line: &str| {
        let mut command = cargo(line);
        command.current_dir(&folder).env("CARGO_TARGET_DIR", target());
        command
    };
    show(&mut in_folder("check --quiet --workspace --all-targets"))?;
    let mut test = in_folder("test --quiet --workspace --no-fail-fast --test logic -- --exact");
    for (name, reason) in LEFT_OUT {
        println!("Left out: {name}. {reason}");
        test.args(["--skip", name]);
    }
    show(&mut test)
}

/// Today's workspace, with the release's app beside today's, and the release's tests instead of today's.
fn lay_out(folder: &Path) -> Outcome {
    fs::remove_dir_all(folder).ok();
    fs::create_dir_all(folder.join("released"))?;
    unpack(folder)
        .map_err(|error| format!("{error}. This needs the commit {RELEASE}: run `git fetch --unshallow`"))?;
    fs::rename(folder.join("game/app"), folder.join("released/app"))?;
    fs::remove_dir(folder.join("game"))?;
    let link = |today: &Path, into: &Path| run(Command::new("ln").arg("-s").arg(today).arg(into));
    for shared in ["game", "net"] {
        link(&root().join(shared), folder)?;
    }
    // The release's app embeds the fonts that it came with. All other assets are today's.
    for asset in fs::read_dir(root().join("assets"))? {
        let asset = asset?.path();
        if !asset.ends_with("fonts") {
            link(&asset, &folder.join("assets"))?;
        }
    }
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let rewrite = |from: &Path, to: &str, changes: &[(&str, &str)]| -> Outcome {
        let text =
            changes.iter().fold(fs::read_to_string(from)?, |text, (old, new)| text.replacen(old, new, 1));
        Ok(fs::write(folder.join(to), text)?)
    };
    // They get other names, or their builds would replace today's. Today's lints are not theirs to meet.
    let no_lints = ("[lints]\nworkspace = true", "");
    rewrite(&root().join("Cargo.toml"), "Cargo.toml", &[("members = [", "members = [\"released/app\", ")])?;
    let app = "released/app/Cargo.toml";
    rewrite(&folder.join(app), app, &[("\"antics\"", "\"released-antics\""), no_lints])?;
    let renames =
        [("\"antics-tests\"", "\"released-tests\""), ("[lib]", "[lib]\nname = \"antics_tests\""), no_lints];
    rewrite(&root().join("tests/Cargo.toml"), "tests/Cargo.toml", &renames)
}

fn unpack(folder: &Path) -> Outcome {
    let archive = folder.join("release.tar");
    run(tool("git", "archive --output").arg(&archive).args([
        RELEASE,
        "tests",
        "docs",
        "game/app",
        "assets/fonts",
    ]))?;
    let mut archive = tar::Archive::new(fs::File::open(archive)?);
    // Cargo goes by file times.
    archive.set_preserve_mtime(false);
    Ok(archive.unpack(folder)?)
}

/// Today's tests open each of these whole, which shows nothing if one has been edited to suit them.
fn compare_fixtures(folder: &Path) -> Outcome {
    for released in files_under(&folder.join("tests/fixtures")) {
        let name = released.strip_prefix(folder)?;
        if fs::read(root().join(name)).ok() != Some(fs::read(&released)?) {
            return Err(
                format!("{} is missing, or is no longer as {RELEASE} stored it", name.display()).into()
            );
        }
    }
    Ok(())
}
