//! How far the site's build has come. The server reads the file, and tells the host and the guests.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;

use crate::shell::read;
use crate::{Outcome, wasm};

/// The part of the whole that the compiler takes. Tools come before it, and compression after.
const COMPILING_PERCENT: std::ops::Range<usize> = 5..95;
/// These few take most of the time, each about as much as this many of the others.
const HEAVY: ([&str; 6], usize) = (["antics", "bevy_", "egui", "epaint", "naga", "wgpu"], 10);

pub struct Progress(PathBuf);

impl Progress {
    pub fn start(file: PathBuf) -> Self {
        let progress = Self(file);
        progress.note(0);
        progress
    }

    /// Through another file, so that a reader never finds it empty. The build is worth more than its progress.
    fn note(&self, percent: usize) {
        let new = self.0.with_added_extension("new");
        std::fs::write(&new, percent.to_string()).and_then(|()| std::fs::rename(new, &self.0)).ok();
    }

    /// Compiles the client, counting each crate as Cargo finishes it.
    pub fn compile(&self, profile: &str) -> Outcome {
        let tree =
            read(&mut wasm::cargo_for_wasm("tree --prefix none --edges normal,build")?).unwrap_or_default();
        let mut left: BTreeSet<_> = tree
            .lines()
            .filter_map(|line| line.split(' ').next())
            .map(|name| name.replace('-', "_"))
            .collect();
        let total = weight(&left).max(1);

        let mut build = wasm::cargo_for_wasm("build --message-format json-render-diagnostics")?;
        let mut child = build.args(["--profile", profile]).stdout(Stdio::piped()).spawn()?;
        for message in BufReader::new(child.stdout.take().ok_or("Cargo has no output")?).lines() {
            if let Some(name) = finished_crate(&message?) {
                left.remove(&name);
            }
            self.note(COMPILING_PERCENT.end - COMPILING_PERCENT.len() * weight(&left) / total);
        }
        if child.wait()?.success() { Ok(()) } else { Err("the browser client did not compile".into()) }
    }
}

fn finished_crate(message: &str) -> Option<String> {
    let message: serde_json::Value = serde_json::from_str(message).ok()?;
    (message["reason"] == "compiler-artifact")
        .then(|| message["target"]["name"].as_str().map(String::from))?
}

fn weight(crates: &BTreeSet<String>) -> usize {
    let (prefixes, heavy) = HEAVY;
    crates
        .iter()
        .map(|name| if prefixes.iter().any(|prefix| name.starts_with(prefix)) { heavy } else { 1 })
        .sum()
}
