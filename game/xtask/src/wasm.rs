//! A compiler for wasm32, and wasm-bindgen.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{cache, cargo, read, root, run, target, tool};
use crate::{Outcome, system};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge has no wasm32 library for the oldest compiler that we support.
const CONDA_RUST: &str = "1.96.0";

/// `cargo SUBCOMMAND` for the client, with a compiler that can target wasm32.
pub fn cargo_for_wasm(subcommand: &str) -> Outcome<Command> {
    let mut command = match own_compiler()? {
        None => cargo(subcommand),
        Some(programs) => {
            let mut command = tool(programs.join("cargo"), subcommand);
            let path = std::env::var_os("PATH").unwrap_or_default();
            command.env(
                "PATH",
                std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&path)))?,
            );
            command.env_remove("CARGO").env_remove("RUSTC");
            command
        }
    };
    // A folder of its own, so that a build in the background never holds up a native one.
    command
        .args(["--locked", "--package", "antics", "--package", "antics-worker", "--target", TARGET])
        .args(["--config", &hide_paths()])
        .env("CARGO_TARGET_DIR", output_folder());
    Ok(command)
}

/// Panic messages name their source files, and the site must not tell where it was built.
fn hide_paths() -> String {
    let home = std::env::home_dir().unwrap_or_default();
    let cargo_home = std::env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    // Where several match, the last counts.
    let places = [(home, "/home"), (target(), "/target"), (cargo_home, "/cargo")];
    let flags = places.map(|(path, alias)| format!("--remap-path-prefix={}={alias}", path.display()));
    format!("target.{TARGET}.rustflags={flags:?}")
}

pub fn output_folder() -> PathBuf {
    target().join("wasm")
}

/// `None` if the usual compiler will do. Where rustup cannot download, conda-forge's stands in.
fn own_compiler() -> Outcome<Option<PathBuf>> {
    let has_target = |rustc: &Path| {
        read(tool(rustc, "--print target-libdir --target").arg(TARGET))
            .is_some_and(|folder| Path::new(&folder).is_dir())
    };
    let prefix = cache().join("wasm-rust");
    let programs = prefix.join("bin");
    if has_target(Path::new("rustc")) {
        return Ok(None);
    }
    if !has_target(&programs.join("rustc")) {
        if run(tool("rustup", "target add").arg(TARGET)).is_ok() {
            return Ok(None);
        }
        if !system::has_program("micromamba") {
            return Err(format!(
                "Rust's {TARGET} target is missing. Run `rustup target add {TARGET}`, or install micromamba"
            )
            .into());
        }
        let packages = format!(
            "create --yes --quiet --channel conda-forge rust={CONDA_RUST} rust-std-{TARGET}={CONDA_RUST} --prefix"
        );
        run(tool("micromamba", &packages).arg(&prefix))?;
    }
    Ok(Some(programs))
}

/// It must be the very version in Cargo.lock.
pub fn wasm_bindgen() -> Outcome<PathBuf> {
    let lock = std::fs::read_to_string(root().join("Cargo.lock"))?;
    let entry = lock.lines().skip_while(|line| *line != "name = \"wasm-bindgen\"").nth(1);
    let version = entry.and_then(|line| line.split('"').nth(1)).ok_or("Cargo.lock has no wasm-bindgen")?;
    let (tools, installed) = (cache().join("tools"), cache().join("tools/bin/wasm-bindgen"));
    let matches =
        |program: &PathBuf| read(&mut tool(program, "--version")).is_some_and(|text| text.ends_with(version));
    if let Some(program) = ["wasm-bindgen".into(), installed.clone()].into_iter().find(matches) {
        return Ok(program);
    }
    let install = |locked: &str| {
        let line = format!(
            "install --quiet --debug {locked} wasm-bindgen-cli --bin wasm-bindgen --version {version} --root"
        );
        run(cargo(&line).arg(&tools).env("CARGO_TARGET_DIR", target().join("tools")))
    };
    // A mirror may lack a version that its lock file names.
    install("--locked").or_else(|_| install(""))?;
    Ok(installed)
}
