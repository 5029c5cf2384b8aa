//! `cargo run --example views`: the real window's frame time at the low level with four views, beside that with one,
//! on each map. `cargo run --example views -- pictures` photographs two, three and four views of each mode instead.

use std::process::ExitCode;
use std::time::Duration;

use antics_content::all_maps;
use antics_tests::system::{Gamepads, Sandbox, Screen, Window, benchmark_main, run_isolated};
use antics_tests::targets::{Targets, mean};

const STRETCH: Duration = Duration::from_secs(8);
const ROUNDS: usize = 3;
const MOST_TIMES_ONE_VIEW: f64 = 2.5;

/// Eight seats are in play, and each local player runs ahead.
fn while_playing<T>(flags: &str, views: usize, look: impl FnOnce(&Window) -> T) -> T {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", b"graphics = 'low'\nresolution = 'full'");
    let window = Window::open(&sandbox, &format!("practice --local {views} --bots {} {flags}", 8 - views));
    let pads = Gamepads::plug_in(&window, views);
    window.until("play", |probe| probe["screen"] == "match" && probe["tick"].as_u64() > Some(240));
    (0..views).for_each(|pad| pads.push(pad, [0.0, 1.0]));
    window.frames(10);
    look(&window)
}

fn measure(targets: &mut Targets) {
    for map in all_maps() {
        let round = || {
            [1, 4]
                .map(|views| while_playing(&format!("--map {map}"), views, |window| window.frame_ms(STRETCH)))
        };
        let rounds = [(); ROUNDS].map(|()| round());
        let [one, four] = [0, 1].map(|side| mean(&rounds.map(|round| round[side])));
        let times = four / one;
        targets.check(
            &format!("{map}: {one:.0} ms and {four:.0} ms, {times:.2} times, at most {MOST_TIMES_ONE_VIEW}"),
            times <= MOST_TIMES_ONE_VIEW,
        );
    }
}

fn photograph() {
    for (mode, map) in ["hill", "race", "ball", "roam", "cup", "classic"].into_iter().zip(all_maps()) {
        for views in 2..=4 {
            while_playing(&format!("--mode {mode} --map {map}"), views, |window| {
                window.photograph(&format!("views-{mode}-{views}"))
            });
        }
    }
}

fn main() -> ExitCode {
    if std::env::args().nth(1).as_deref() != Some("pictures") {
        return benchmark_main(measure);
    }
    print!("{}", run_isolated(&["pictures"], photograph).unwrap_or_default());
    ExitCode::SUCCESS
}
