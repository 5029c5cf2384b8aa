//! `cargo run --example wire` measures real processes at a real interface, in a network namespace:
//! what a player sends, and how long a large map takes on a thin line. It needs `cargo verify`'s binaries.

use std::time::{Duration, Instant};

use antics_content::{ImageScale, Level};
use antics_tests::system::{Machine, Sandbox, lan, run_isolated};

const BOT: &str = "--headless --record /dev/null";

fn main() {
    let report = run_isolated(&[], || {
        let sandbox = Sandbox::new();
        let [machine] = lan(&sandbox);
        traffic(&sandbox, &machine);
        transfer(&sandbox, &machine);
    });
    print!("{}", report.unwrap_or_default());
}

fn traffic(sandbox: &Sandbox, machine: &Machine) {
    let flags = format!("{BOT} --lag 50");
    let host = sandbox.start(&format!("host --bind 10.77.0.1 --players 8 --mode roam {flags}"));
    let join = format!("join {} {flags}", host.invite());
    let (_others, measured) =
        ([(); 6].map(|()| sandbox.start(&join)), machine.start(&format!("{join} --report r.json")));
    std::thread::sleep(Duration::from_secs(10));
    let (before, started) = (machine.sent(), Instant::now());
    std::thread::sleep(Duration::from_secs(20));
    let (after, seconds) = (machine.sent(), started.elapsed().as_secs_f64());
    measured.terminate().expect(0);
    let report = sandbox.json("r.json");
    assert!(
        report["players"].as_array().is_some_and(|seats| seats.len() == 8) && report["relayed_peers"] == 0
    );
    let [packets, bytes] = [0, 1].map(|index| (after[index] - before[index]) as f64 / seconds);
    println!("one of 8 players sends {packets:.0} IP packets and {:.1} kB a second", bytes / 1000.0);
}

fn transfer(sandbox: &Sandbox, machine: &Machine) {
    sandbox.write_rough_map("rough.png");
    let level = Level::load(&sandbox.path("rough.png").display().to_string(), ImageScale::default());
    let needed = 5.0 * 8.0 * level.expect("the map is valid").level.to_bytes().len() as f64 / 1e6;
    machine.limit_upload(1000);
    let host = machine.start(&format!("host --bind {} --map rough.png --players 8 {BOT}", machine.address()));
    let (invite, started) = (host.invite(), Instant::now());
    let names = ["Bo", "Cy", "Di", "Ed", "Fay"];
    let _guests = names.map(|name| sandbox.start(&format!("join {invite} {BOT} --name {name}")));
    names.into_iter().for_each(|name| host.wait_to_say(&format!("{name} joined")));
    let taken = started.elapsed().as_secs_f64();
    println!(
        "five guests are in after {taken:.1} s at 1 Mbit/s: {:.2} times the {needed:.1} s that the bytes need",
        taken / needed
    );
}
