//! Builds for Windows under Wine, and for ARM under qemu.

use std::process::Command;

use antics_tests::system::{Display, Sandbox, Screen, Window, binary, built, isolated, wait_for};
use antics_tests::worlds::stored_replays;

use crate::{LAN, bot, host, in_sync, join, number, play_on, seat_of, until_grass_is_drawn, walk};

const MODES: [&str; 5] = ["classic", "hill", "race", "ball", "roam"];

/// One of our programs, built for Windows.
fn windows(sandbox: &Sandbox, name: &str, line: &str) -> Command {
    let mut command = wine(sandbox);
    command
        .arg(built(&format!("platforms/x86_64-pc-windows-gnu/debug/{name}.exe")))
        .args(line.split_whitespace());
    command
}

fn wine(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.command("wine", "");
    // Without the two overrides, Wine offers to download Mono and Gecko.
    command.env("WINEPREFIX", built("platforms/wine")).env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    command.env("WINEDEBUG", "-all").env("LD_PRELOAD", built("platforms/v6_only.so"));
    // Its Direct3D 12 cannot compile shaders.
    command.env("WGPU_BACKEND", "vulkan");
    command
}

/// Wine 8 lists no interfaces if the default route has no gateway. Nobody is at this one.
fn sandbox_with_a_gateway() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.tool("ip", "route replace default via 10.77.0.254");
    sandbox
}

fn qemu(sandbox: &Sandbox, line: &str) -> Command {
    let mut command = sandbox.command("qemu-aarch64", "-L /usr/aarch64-linux-gnu");
    command.arg(built("platforms/aarch64-unknown-linux-gnu/debug/antics")).args(line.split_whitespace());
    command
}

/// Every golden replay, and each mode's sync test tick by tick.
fn simulates_as_this_machine_does(sandbox: &Sandbox, foreign: impl Fn(&str) -> Command) {
    let both = |line: &str| {
        let runs = [("here", sandbox.command(binary("antics"), "")), ("there", foreign(""))].map(
            |(side, mut command)| sandbox.spawn(command.args(line.replace("SIDE", side).split_whitespace())),
        );
        runs.map(|run| run.wait().expect(0).output.lines().last().unwrap().to_owned())
    };
    let replays = stored_replays();
    assert!(replays.len() >= 9);
    for path in replays {
        sandbox.write("golden.replay", &std::fs::read(&path).unwrap());
        let [here, there] = both("replay verify golden.replay");
        println!("{}: {there}", path.file_name().unwrap().display());
        assert!(here.starts_with("ok ") && here == there, "{here} here");
    }
    for mode in MODES {
        let [here, there] =
            both(&format!("synctest --mode {mode} --players 8 --ticks 6000 --checksums SIDE.txt"));
        println!("{mode}: {there}");
        let [ours, theirs] =
            ["here.txt", "there.txt"].map(|name| std::fs::read_to_string(sandbox.path(name)).unwrap());
        assert!(here == there && ours.lines().count() == 6000 && ours == theirs, "{here} here");
    }
    // The comparison can fail.
    let usual = sandbox.run("synctest --ticks 60").expect(0).output;
    let checksum = usual.trim().rsplit('=').next().unwrap();
    sandbox
        .spawn(&mut foreign(&format!("synctest --ticks 60 --seed 99 --expect {checksum}")))
        .wait()
        .expect(1);
}

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn arm_simulates_as_this_machine_does() {
    isolated(|| {
        let sandbox = Sandbox::new();
        simulates_as_this_machine_does(&sandbox, |line| qemu(&sandbox, line));
    });
}

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn windows_simulates_as_this_machine_does() {
    isolated(|| {
        let sandbox = Sandbox::new();
        simulates_as_this_machine_does(&sandbox, |line| windows(&sandbox, "antics", line));
    });
}

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn windows_plays_linux_directly_as_host_and_as_guest_and_finds_and_checks_a_room() {
    isolated(|| {
        let sandbox = sandbox_with_a_gateway();
        let start = |line: String| sandbox.spawn(&mut windows(&sandbox, "antics", &line));
        let ann = start(format!("host --ice none --announce --bots 2 --ticks 1800 {}", bot("Ann")));
        let link = ann.invite();
        assert!(link.contains(LAN), "{link}");
        assert_eq!(sandbox.run("find").expect(0).output.trim(), link);
        assert_eq!(start("find".into()).wait().expect(0).output.trim(), link);
        join(&sandbox, &link, "Bo", "--ticks 1800").wait().expect(0);
        ann.wait().expect(0);

        let server = sandbox.spawn(&mut windows(&sandbox, "antics-server", ""));
        let cy = sandbox.start(&format!(
            "host --server {} --ticks 1800 {}",
            server.first_line("listening: "),
            bot("Cy")
        ));
        let checks = start(format!("doctor {}", cy.invite())).wait().expect(0).output;
        assert_eq!(checks.matches(" ok ").count(), 6, "{checks}");
        start(format!("join {} --ticks 1800 {}", cy.invite(), bot("Di"))).wait().expect(0);
        cy.wait().expect(0);
        for pair in [["Ann", "Bo"], ["Cy", "Di"]] {
            let reports = in_sync(&sandbox, &pair, 30);
            assert!(reports.iter().all(|report| report["relayed_peers"] == 0), "{reports:#?}");
        }
    });
}

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn the_window_of_windows_plays_linux() {
    isolated(|| {
        let sandbox = sandbox_with_a_gateway();
        // Xvfb's mode has no refresh rate, which winit insists on. Without XRandR, Wine makes one up.
        let no_xrandr = ["reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", "UseXRandR", "/d", "N", "/f"];
        sandbox.spawn(wine(&sandbox).args(no_xrandr)).wait().expect(0);
        wait_for("Wine to end", || (!sandbox.tool("ps", "-e").contains("wineserver")).then_some(()));
        let ann = host(&sandbox, "Ann", "");
        let mut command =
            windows(&sandbox, "antics", &format!("join {} --name Bo --report Bo.json", ann.invite()));
        let window = Window::on(&sandbox, Display::start(&sandbox, "1280x720"), &mut command);
        window.click("Ready");
        window.until_screen("match");
        walk(&window, 5.0);
        until_grass_is_drawn(&window, "wine");
        play_on(&sandbox, "Ann", 600);
        window.stop("-INT").expect(0);
        ann.terminate().expect(0);
        assert!(number(&seat_of(&in_sync(&sandbox, &["Ann", "Bo"], 10)[0], "Bo")["travelled_m"]) >= 5.0);
    });
}
