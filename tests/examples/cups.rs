//! `cargo run --example cups [COUNT]`: a page's WebAssembly memory over ten cups in a row, in real time, among eight
//! different avatars of a VRoid export's shape. The first cup is the baseline. The memory never shrinks, so each figure is a peak.

use std::process::ExitCode;
use std::time::Duration;

use antics_tests::system::{Browser, Sandbox, Screen, Tab, benchmark_main};
use antics_tests::targets::Targets;
use antics_tests::vrm::different_exports;

/// Asking the module to start again gives the running one.
const MEMORY_MB: &str = "import(`./${document.body.dataset.build}/antics.js`)
    .then((module) => module.default()).then((running) => running.memory.buffer.byteLength / 1e6)";
const LONGEST_CUP_S: usize = 1200;

fn main() -> ExitCode {
    let cups = std::env::args().nth(1).map_or(10, |count| count.parse().expect("a number of cups"));
    benchmark_main(|targets| play(targets, cups))
}

fn play(targets: &mut Targets, cups: usize) {
    let sandbox = Sandbox::new();
    for (player, file) in different_exports().take(8).enumerate() {
        sandbox.write(&format!("{player}.vrm"), &file);
    }
    let flags =
        |player: usize| format!("--headless --record /dev/null --name P{player} --avatar {player}.vrm");
    let host = sandbox.start(&format!(
        "host --bind 10.77.0.1 --players 8 --map picnic --mode cup --length short {}",
        flags(0)
    ));
    let _guests: Vec<_> =
        (1..7).map(|player| sandbox.start(&format!("join {} {}", host.invite(), flags(player)))).collect();
    let browser = Browser::start(&sandbox, "");
    let tab = browser.blank((720, 640), false);
    // The level that needs the most.
    tab.prepare(r#"localStorage.setItem("antics.settings", "graphics = 'high'")"#);
    tab.go(&host.invite());
    tab.until_screen("lobby");
    tab.drop_files(&[sandbox.path("7.vrm")]);
    ["Accept the terms and wear it", "Done", "Ready"].into_iter().for_each(|label| tab.click(label));

    let mut peaks = Vec::new();
    for cup in 1..=cups {
        watch_a_cup(&tab);
        let peak = *peaks.push_mut(tab.evaluate(MEMORY_MB).as_f64().unwrap());
        println!("  after cup {cup}: {peak:.1} MB");
        tab.click("Rematch");
    }
    let (first, last) = (peaks[0], peaks[cups - 1]);
    targets.check(&format!("{first:.0} MB for a cup, under 400"), first < 400.0);
    targets.check(
        &format!("{cups} cups add {:.1}%, under 5", (last / first - 1.0) * 100.0),
        last < first * 1.05,
    );
}

fn watch_a_cup(tab: &Tab) {
    tab.until("eight avatars in a match", |probe| {
        probe["screen"] == "match" && probe["avatars"].as_object().unwrap().len() == 8
    });
    let is_over = |_| {
        std::thread::sleep(Duration::from_secs(1));
        tab.probe()["screen"] == "results"
    };
    assert!((0..LONGEST_CUP_S).any(is_over), "the cup did not end");
}
