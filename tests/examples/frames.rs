//! `cargo run --example frames -- FOLDER`: the real window's frame time at the low level on each map, beside that of
//! the `antics` in FOLDER, such as the last release's, on its default map. Each plays Hill with seven bots.

use std::path::Path;
use std::time::Duration;

use antics_content::all_maps;
use antics_tests::system::{Sandbox, Screen, Window, binary, run_isolated};

const ROUNDS: usize = 3;
const STRETCH: Duration = Duration::from_secs(8);

fn frame_ms(program: &Path, map: &str) -> f64 {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", b"graphics = 'low'");
    let window = Window::of(&sandbox, program, &format!("practice --bots 7 --map {map}"));
    window.until("play", |probe| probe["screen"] == "match" && probe["tick"].as_u64() > Some(240));
    // Toward the ring, where the others are.
    window.key("w", true);
    window.frames(10);
    window.frame_ms(STRETCH)
}

fn main() {
    let folder = std::env::args().nth(1).expect("name the folder of the baseline's binary");
    let baseline = std::fs::canonicalize(&folder).unwrap().join("antics");
    let measure = || {
        let today = all_maps().map(|map| (binary("antics"), map));
        let runs: Vec<_> = std::iter::once((baseline, "meadow")).chain(today).collect();
        let mut means = vec![0.0; runs.len()];
        for _ in 0..ROUNDS {
            for ((program, map), mean) in runs.iter().zip(&mut means) {
                *mean += frame_ms(program, map) / ROUNDS as f64;
            }
        }
        println!("baseline: {:.1} ms", means[0]);
        for ((_, map), mean) in runs.iter().zip(&means).skip(1) {
            println!("{map}: {mean:.1} ms, {:.2} times the baseline, at most 1", mean / means[0]);
        }
        assert!(means.iter().all(|&mean| mean <= means[0]));
    };
    print!("{}", run_isolated(&[&folder], measure).unwrap_or_default());
}
