//! `cargo run --example avatar_frames`: the real window's frame time at the low level, with eight avatars of a
//! VRoid export's shape close by, beside the same match with them hidden.

use std::process::ExitCode;
use std::time::Duration;

use antics_tests::system::{Sandbox, Screen, Window, benchmark_main};
use antics_tests::targets::Targets;
use antics_tests::vrm::{different_exports, paint};
use glam::Vec4;

const LAN: &str = "10.77.0.1";
const ROUNDS: usize = 3;
const STRETCH: Duration = Duration::from_secs(10);

fn main() -> ExitCode {
    benchmark_main(measure)
}

fn measure(targets: &mut Targets) {
    let sandbox = Sandbox::new();
    for (player, file) in different_exports().take(8).enumerate() {
        sandbox.write(&format!("{player}.vrm"), &file);
    }
    // A yard, so that everyone is always near the camera.
    sandbox.write("yard.png", &paint(33, 33, |place| Vec4::splat(place.x).with_w(1.0)));
    // It is too steep for any vehicle, so all eight stay on foot.
    let tuning = "[general]\ngentle_ground_deg = 1\n[hill]\nwinning_points = 1000\ntime_limit_s = 1000\n";
    sandbox.write("long.toml", tuning.as_bytes());
    sandbox.write("home/settings.toml", b"graphics = 'low'\nresolution = 'full'");
    let flags =
        |player: usize| format!("--headless --name P{player} --avatar {player}.vrm --tuning long.toml");
    let host = sandbox.start(&format!(
        "host --bind {LAN} --players 8 --map yard.png --map-size 32 --map-height 2 {}",
        flags(0)
    ));
    let _guests: Vec<_> =
        (1..8).map(|player| sandbox.start(&format!("join {} {}", host.invite(), flags(player)))).collect();
    let window = Window::open(&sandbox, &format!("join {} --spectate --tuning long.toml", host.invite()));

    let mut frame_ms = [0.0; 2];
    for (round, avatars) in [8, 0].into_iter().cycle().take(2 * ROUNDS).enumerate() {
        window.until("the avatars", |probe| probe["avatars"].as_object().unwrap().len() == avatars);
        let first = window.frames(30);
        std::thread::sleep(STRETCH);
        let last = window.frames(1);
        let grown = |key: &str| last[key].as_f64().unwrap() - first[key].as_f64().unwrap();
        let players = last["party"]["report"]["players"].as_array().unwrap();
        let on_foot = players.iter().filter(|player| player["form"] == "ant").count();
        println!(
            "{avatars} avatars, {on_foot} of 8 on foot: {:.1} ms",
            grown("seconds") * 1000.0 / grown("frame")
        );
        frame_ms[round % 2] += grown("seconds") * 1000.0 / grown("frame") / ROUNDS as f64;
        window.photograph(&format!("frames-with-{avatars}-avatars"));
        window.tap("Escape");
        ["Avatar", "Hide everyone else's avatar", "Done", "Back to the match"]
            .into_iter()
            .for_each(|label| window.click(label));
    }
    let [with, without] = frame_ms;
    let times = with / without;
    targets
        .check(&format!("{with:.1} ms against {without:.1} ms: {times:.2} times, at most 2"), times <= 2.0);
}
