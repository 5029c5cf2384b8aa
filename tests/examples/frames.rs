//! `cargo run --example frames -- RELEASE [rate|evenness|rest]`: the real window on the software renderer at 1280×720,
//! with adaptation off. The baseline is the program at the path RELEASE, a build of the last release.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use antics_content::all_maps;
use antics_tests::system::{Sandbox, Screen, Window, benchmark_main, binary};
use antics_tests::targets::{Targets, percentile};

const ROUNDS: usize = 3;
const STRETCH: Duration = Duration::from_secs(8);
/// With how many times the release's frames each must draw.
const LEVELS: [(&str, f64); 2] = [("low", 1.5), ("high", 4.0)];
const PARTS: [(&str, fn(&mut Targets, &Path)); 3] = [("rate", rate), ("evenness", evenness), ("rest", rest)];

fn main() -> ExitCode {
    let release = std::env::args().nth(1).expect("give the path of the last release's `antics`");
    let (release, wanted) = (std::fs::canonicalize(release).unwrap(), std::env::args().nth(2));
    benchmark_main(|targets| {
        for (name, run) in
            PARTS.into_iter().filter(|(name, _)| wanted.as_deref().is_none_or(|wanted| wanted == *name))
        {
            println!("\n{name}");
            targets.judge(|targets| run(targets, &release));
        }
    })
}

fn with_window<T>(program: &Path, level: &str, line: &str, look: impl FnOnce(&Window) -> T) -> T {
    let sandbox = Sandbox::new();
    // The release has no such setting, and always draws in full.
    let resolution = if program == binary("antics") { "resolution = 'full'" } else { "" };
    sandbox.write("home/settings.toml", format!("graphics = '{level}'\n{resolution}").as_bytes());
    let window = Window::of(&sandbox, program, line);
    assert_eq!(window.probe()["is_low_graphics"], level == "low");
    look(&window)
}

fn frame_ms(program: &Path, level: &str, map: &str) -> f64 {
    with_window(program, level, &format!("practice --bots 7 --map {map}"), |window| {
        window.until("play", |probe| probe["screen"] == "match" && probe["tick"].as_u64() > Some(240));
        window.key("w", true);
        window.frames(5);
        window.frame_ms(STRETCH)
    })
}

/// Hill with seven bots. The release plays its default map.
fn rate(targets: &mut Targets, release: &Path) {
    let today = binary("antics");
    for (level, least_times) in LEVELS {
        let runs: Vec<_> =
            [(release, "meadow")].into_iter().chain(all_maps().map(|map| (&*today, map))).collect();
        let mut means = vec![0.0; runs.len()];
        for _ in 0..ROUNDS {
            for ((program, map), mean) in runs.iter().zip(&mut means) {
                *mean += frame_ms(program, level, map) / ROUNDS as f64;
            }
        }
        println!("  {level}: the release takes {:.0} ms a frame", means[0]);
        for ((_, map), mean) in runs.iter().zip(&means).skip(1) {
            let times = means[0] / mean;
            targets.check(
                &format!("{map}: {mean:.0} ms, {times:.2} times its frames, at least {least_times}"),
                times >= least_times,
            );
        }
    }
}

/// Every frame of a short cup, from the end of its first countdown to its podium. The baseline is their median.
fn evenness(targets: &mut Targets, _: &Path) {
    for (level, _) in LEVELS {
        let frames =
            with_window(&binary("antics"), level, "practice --bots 7 --mode cup --length short", watch_a_cup);
        let times: Vec<_> = frames.values().map(|(ms, _)| *ms).collect();
        let median = percentile(&times, 0.5);
        let mut slowest: Vec<_> = frames.values().collect();
        slowest.sort_by(|one, other| other.0.total_cmp(&one.0));
        println!("  {level}: {} frames with a median of {median:.0} ms. The slowest:", times.len());
        slowest.iter().take(5).for_each(|(ms, when)| println!("    {ms:.0} ms in {when}"));
        let worst = slowest[0].0;
        targets.check(&format!("{:.2} times, at most 4", worst / median), worst / median <= 4.0);
    }
}

/// By its number, each frame's milliseconds and what was going on.
fn watch_a_cup(window: &Window) -> BTreeMap<u64, (f64, String)> {
    let mut probe =
        window.until("play", |probe| probe["screen"] == "match" && probe["round"]["phase"] == "playing");
    let (first, mut frames) = (probe["frame"].as_u64().unwrap(), BTreeMap::new());
    window.key("w", true);
    while probe["screen"] != "results" {
        probe = window.frames(3);
        let recent = probe["drawing"]["newest_frames_micros"].as_array().unwrap();
        for (number, micros) in (first..=probe["frame"].as_u64().unwrap()).rev().zip(recent) {
            frames.entry(number).or_insert((micros.as_f64().unwrap() / 1e3, probe["round"].to_string()));
        }
    }
    assert_eq!(frames.len() as u64, probe["frame"].as_u64().unwrap() - first + 1, "frames were missed");
    frames
}

/// The processor time of the main menu, left alone for ten seconds and then measured for twenty.
fn rest(targets: &mut Targets, release: &Path) {
    for (level, _) in LEVELS {
        let [before, now] = [release, &binary("antics")].map(|program| {
            with_window(program, level, "", |window| {
                window.until_screen("menu");
                std::thread::sleep(Duration::from_secs(10));
                let (busy_s, started) = (window.game.busy_seconds(), Instant::now());
                std::thread::sleep(Duration::from_secs(20));
                (window.game.busy_seconds() - busy_s) / started.elapsed().as_secs_f64() * 100.0
            })
        });
        println!("  {level}: {now:.0}% of a core, against the release's {before:.0}%");
        targets.check(&format!("{:.2} of that, at most a fifth", now / before), now <= before / 5.0);
    }
}
