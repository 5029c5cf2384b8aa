//! The shape of the code: what may depend on what.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use antics_tests::worlds::repository;
use serde_json::Value;

/// The packages under `from` that depend on one under `to`, in any way and on any platform.
fn dependents(from: &str, to: &str) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    let output =
        cargo.args(["metadata", "--format-version=1", "--no-deps", "--offline"]).current_dir(repository());
    let metadata: Value = serde_json::from_slice(&output.output().unwrap().stdout).unwrap();
    let root = Path::new(metadata["workspace_root"].as_str().unwrap());
    let is_under = |path: &Value, folder| {
        path.as_str().is_some_and(|path| Path::new(path).starts_with(root.join(folder)))
    };
    let packages = metadata["packages"].as_array().unwrap().iter();
    packages
        .filter(|package| is_under(&package["manifest_path"], from))
        .filter(|package| {
            package["dependencies"].as_array().unwrap().iter().any(|needed| is_under(&needed["path"], to))
        })
        .map(|package| package["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn no_crate_under_net_depends_on_one_under_game() {
    assert_eq!(dependents("net", "game"), [""; 0]);
    assert!(dependents("game", "net").contains(&"antics-session".into()), "the check sees nothing");
}

/// By module: the modules that it names. Declaring one with `mod` is no import.
type Imports = BTreeMap<Vec<String>, BTreeSet<Vec<String>>>;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Every path in some code, with the braces of `use` multiplied out.
fn paths(code: &str) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    let mut prefixes: Vec<String> = vec![String::new()];
    let mut word = String::new();
    for letter in code.lines().flat_map(|line| line.split("//").next().unwrap().chars().chain([' '])) {
        if letter.is_alphanumeric() || "_:".contains(letter) {
            word.push(letter);
            continue;
        }
        let path = prefixes.last().unwrap().clone() + &std::mem::take(&mut word);
        match letter {
            '{' => prefixes.push(if path.ends_with("::") { path.clone() } else { String::new() }),
            '}' if prefixes.len() > 1 => drop(prefixes.pop()),
            _ => {}
        }
        if path.contains("::") && !path.ends_with("::") {
            found.push(path.split("::").map(String::from).collect());
        }
    }
    found
}

fn imports(folder: &Path) -> Imports {
    let module = |path: &PathBuf| -> Vec<String> {
        let parts = path.strip_prefix(folder).unwrap().with_extension("");
        parts
            .iter()
            .map(|part| part.to_str().unwrap().to_owned())
            .filter(|part| part != "mod" && part != "main")
            .collect()
    };
    let files: BTreeMap<_, _> = sources(folder).into_iter().map(|path| (module(&path), path)).collect();
    let resolve = |from: &[String], path: Vec<String>| {
        let mut full = from.to_vec();
        for part in path {
            match &part[..] {
                "crate" => full.clear(),
                "super" => drop(full.pop()),
                _ => full.push(part),
            }
        }
        (0..=full.len()).rev().map(|length| full[..length].to_vec()).find(|module| files.contains_key(module))
    };
    let of_file = |(module, path): (&Vec<String>, &PathBuf)| {
        let text = std::fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap();
        let named = paths(code).into_iter().filter_map(|path| resolve(module, path));
        (module.clone(), named.filter(|other| other != module).collect())
    };
    files.iter().map(of_file).collect()
}

/// The modules that lead into a cycle, which are what is left once every other has been peeled off.
fn tangled(mut imports: Imports) -> Vec<String> {
    loop {
        let left: BTreeSet<_> = imports.keys().cloned().collect();
        imports.retain(|_, named| !named.is_disjoint(&left));
        if imports.len() == left.len() {
            return imports.keys().map(|module| module.join("::")).collect();
        }
    }
}

#[test]
fn the_apps_imports_run_one_way() {
    let mut imports = imports(&repository().join("game/app/src"));
    assert_eq!(tangled(imports.clone()), [""; 0]);

    let module = |path: &str| path.split("::").map(String::from).collect::<Vec<_>>();
    imports.get_mut(&module("window::settings")).unwrap().insert(module("window::screens"));
    assert!(tangled(imports).contains(&"window::screens::lobby".into()), "the check misses a planted cycle");
}
