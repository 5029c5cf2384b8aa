//! `cargo verify --packages`: the workflow, the archives, the container and both kinds of `cargo install`.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::shell::{cargo, root, run, show, target, tool};
use crate::steps::{build_binaries, ignored_tests, step};
use crate::system::Need::{self, Program};
use crate::{Outcome, pack, system};

const NEEDS: &[Need] = &[
    Program("debootstrap", "debootstrap"),
    Program("buildah", "buildah"),
    Program("caddy", "caddy"),
    Program("systemd-analyze", "systemd"),
    Program("unzip", "unzip"),
];

/// What the README says that the Linux download needs, beyond a base system.
const RUNTIME_LIBRARIES: &str = "libasound2,libudev1";

pub fn check(is_agreed: bool) -> Outcome {
    if !system::is_root() {
        return Err("this makes a Debian root and a container image, which needs root".into());
    }
    system::install(&[NEEDS], is_agreed)?;
    let compose = system::program_from_conda("docker-compose")?;
    step("the workflow", || show(&mut tool(system::program_from_conda("actionlint")?, "")))?;
    // The tests look for everything here.
    let folder = target().join("packages");
    fs::create_dir_all(&folder)?;
    step("the archives", || {
        let site = pack::site_alone(Some(folder.join("site.tar.gz")))?;
        ["game.tar.gz", "game.zip"]
            .iter()
            .try_for_each(|name| pack::game(Some(&site), Some(folder.join(name))).map(drop))
    })?;
    step("a clean Debian root", || bootstrap(&folder.join("debian")))?;
    step("cargo install, from a path and from git", || {
        let install = |source: &[&str], into: &str, build_folder: &Path| {
            let mut command = cargo("install --quiet --locked --force");
            run(command
                .args(source)
                .arg("--root")
                .arg(folder.join(into))
                .env("CARGO_TARGET_DIR", build_folder))
        };
        install(&["--path", "game/app"], "from-path", &target())?;
        // In a used folder, Cargo would take the last build for this one. So it starts afresh, and small.
        let (url, fresh) = (format!("file://{}", root().display()), folder.join("git-build"));
        fs::remove_dir_all(&fresh).ok();
        install(&["--git", &url, "antics", "--debug", "--no-default-features"], "from-git", &fresh)
    })?;
    step("tests", || {
        build_binaries("")?;
        // One of them builds the site from nothing.
        show(ignored_tests("packages").env("COMPOSE", compose).env("ANTICS_TEST_PATIENCE", "1800"))
    })
}

fn bootstrap(folder: &Path) -> Outcome {
    let finished = folder.with_extension("finished");
    if !finished.exists() {
        let line = format!("--variant=minbase --include={RUNTIME_LIBRARIES} bookworm");
        run(tool("debootstrap", &line).arg(folder).stdout(Stdio::null()))?;
        fs::write(finished, "")?;
    }
    Ok(())
}
