//! `cargo run --example avatar_frames`: the real window's frame time at the low level, with eight avatars of a
//! VRoid export's shape close by, beside the same match with them hidden.

use std::process::ExitCode;
use std::time::Duration;

use antics_tests::system::{Sandbox, Screen, Window, benchmark_main};
use antics_tests::targets::{Targets, mean};
use antics_tests::vrm::{different_exports, paint};
use glam::Vec4;

const LAN: &str = "10.77.0.1";
/// Many and short, since a frame costs what happens to be in view.
const ROUNDS: usize = 12;
const STRETCH: Duration = Duration::from_secs(4);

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

    let rounds = [(); ROUNDS].map(|()| [8, 0].map(|avatars| frame_ms_then_switch(&window, avatars)));
    let [with, without] = [0, 1].map(|side| mean(&rounds.map(|round| round[side])));
    let times = with / without;
    targets
        .check(&format!("{with:.1} ms against {without:.1} ms: {times:.2} times, at most 2"), times <= 2.0);
}

fn frame_ms_then_switch(window: &Window, avatars: usize) -> f64 {
    window.until("the avatars", |probe| probe["avatars"].as_object().unwrap().len() == avatars);
    let probe = window.frames(10);
    let frame_ms = window.frame_ms(STRETCH);
    let players = probe["party"]["report"]["players"].as_array().unwrap();
    let on_foot = players.iter().filter(|player| player["form"] == "ant").count();
    println!("{avatars} avatars, {on_foot} of 8 on foot: {frame_ms:.1} ms");
    window.photograph(&format!("frames-with-{avatars}-avatars"));
    window.tap("Escape");
    ["Avatar", "Hide everyone else's avatar", "Done", "Back to the match"]
        .into_iter()
        .for_each(|label| window.click(label));
    frame_ms
}
