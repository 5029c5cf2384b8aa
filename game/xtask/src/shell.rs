//! Arguments, places and running other programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Outcome, Status};

pub struct Arguments(pub Vec<String>);

impl Arguments {
    pub fn take_flag(&mut self, flag: &str) -> bool {
        self.0.extract_if(.., |argument| argument == flag).count() > 0
    }

    /// `--flag VALUE` or `--flag=VALUE`.
    pub fn take_value(&mut self, flag: &str) -> Option<String> {
        let joined = format!("{flag}=");
        if let Some(index) = self.0.iter().position(|argument| argument.starts_with(&joined)) {
            return Some(self.0.remove(index).split_off(joined.len()));
        }
        let index =
            self.0.iter().position(|argument| argument == flag).filter(|index| index + 1 < self.0.len())?;
        self.0.drain(index..=index + 1).next_back()
    }

    pub fn expect_no_more(&self, text: &str) -> Outcome {
        if self.0.is_empty() { Ok(()) } else { Err(usage(text)) }
    }
}

pub fn usage(text: &str) -> Box<dyn std::error::Error> {
    eprintln!("usage: {text}");
    Status(2).into()
}

/// Read at run time, because one target folder may serve several checkouts.
pub fn root() -> PathBuf {
    let manifest =
        std::env::var_os("CARGO_MANIFEST_DIR").map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    manifest.ancestors().nth(2).unwrap_or(&manifest).to_owned()
}

pub fn target() -> PathBuf {
    std::env::current_exe()
        .unwrap_or_default()
        .ancestors()
        .nth(2)
        .map_or(root().join("target"), Path::to_owned)
}

/// For tools that are installed once per machine.
pub fn cache() -> PathBuf {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let home = || std::env::home_dir().map(|home| home.join(".cache"));
    variable("XDG_CACHE_HOME")
        .or(variable("LOCALAPPDATA"))
        .or_else(home)
        .unwrap_or_else(target)
        .join("antics")
}

pub fn binary(profile: &str, name: &str) -> PathBuf {
    target().join(profile).join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

/// A program to run in the checkout.
pub fn tool(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    // Build scripts watch these. Inherited from `cargo run`, they would rebuild half the tree.
    for (name, _) in std::env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

pub fn cargo(arguments: &str) -> Command {
    tool("cargo", arguments)
}

/// Its output goes to standard error, which leaves standard output to the game.
pub fn run(command: &mut Command) -> Outcome {
    show(command.stdout(std::io::stderr()))
}

pub fn show(command: &mut Command) -> Outcome {
    let words: Vec<_> =
        [command.get_program()].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    let line = words.join(" ");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("`{line}` failed").into()),
        Err(error) => Err(format!("cannot run `{line}`: {error}").into()),
    }
}

/// What it prints, if it runs and succeeds.
pub fn read(command: &mut Command) -> Option<String> {
    let output = command
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Runs one of our own binaries from the user's folder, and passes its status on.
pub fn hand_over(binary: PathBuf, arguments: &[String]) -> Outcome {
    match Command::new(binary).args(arguments).status()?.code() {
        Some(0) => Ok(()),
        code => Err(Status(code.unwrap_or(1) as u8).into()),
    }
}

/// Every file under a path, in a fixed order.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(path) else { return vec![path.to_owned()] };
    let mut paths: Vec<_> =
        entries.flatten().map(|entry| entry.path()).filter(|path| !path.ends_with("node_modules")).collect();
    paths.sort();
    paths.iter().flat_map(|path| files_under(path)).collect()
}
