//! The Pong example as real processes, over real WebRTC.

use std::process::Command;

use antics_tests::system::{Process, Sandbox, binary, isolated, wait_for};

use crate::LAN;

fn command(sandbox: &Sandbox, line: &str) -> Command {
    let mut command = sandbox.command(binary("examples/pong"), line);
    command.env("PONG_HOME", sandbox.path("pong"));
    command
}

fn start(sandbox: &Sandbox, line: &str) -> Process {
    sandbox.spawn(&mut command(sandbox, line))
}

#[test]
fn pong_is_hosted_joined_late_watched_rejoined_and_outlasts_its_host() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let mut host = start(&sandbox, &format!("host --bind {LAN} --headless --name Ann"));
        let join = |flags: &str| start(&sandbox, &format!("join {} --headless {flags}", host.invite()));
        wait_for("the host's match", || std::fs::read_dir(sandbox.path("pong/replays")).ok()?.next()?.ok());

        let guest = join("--name Bo");
        host.wait_to_say("Bo joined");
        assert!(join("--name Cy").wait().expect(1).errors.contains("Add --spectate"));
        drop(guest);
        host.wait_to_say("Bo lost the connection");
        let guest = join("--name Bo --ticks 1200 --record bo.replay");
        host.wait_to_say("Bo is back");
        let spectator = join("--name Cy --spectate --ticks 1200");
        guest.wait_to_say("Cy is watching");
        host.kill();
        guest.wait_to_say("Bo is now the host");

        let played = guest.wait().expect(0).output;
        assert!(played.starts_with("ok ticks="), "{played}");
        assert_eq!(spectator.wait().expect(0).output, played);
        assert_eq!(start(&sandbox, "replay bo.replay --verify").wait().expect(0).output, played);
    });
}

#[test]
fn a_peer_that_is_told_to_stop_says_goodbye_and_leaves_a_whole_replay() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let host = start(&sandbox, &format!("host --bind {LAN} --headless --name Ann --players 2"));
        let guest =
            start(&sandbox, &format!("join {} --headless --name Bo --record bo.replay", host.invite()));
        wait_for("the guest's match", || sandbox.path("bo.replay").exists().then_some(()));
        guest.terminate().expect(0);
        host.wait_to_say("Bo left");
        assert_eq!(start(&sandbox, "replay bo.replay --verify").wait().expect(0).errors, "");
    });
}

#[test]
fn with_no_display_pong_says_so() {
    let sandbox = Sandbox::new();
    let mut command = command(&sandbox, "practice");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    assert!(sandbox.spawn(&mut command).wait().expect(1).errors.contains("add --headless"));
}

#[test]
fn pongs_window_shows_a_match_whose_paddle_follows_the_keys() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let server =
            sandbox.spawn(&mut sandbox.command("Xvfb", "-displayfd 1 -screen 0 1280x720x24 -nolisten unix"));
        let display = format!(":{}", server.first_line(""));
        let on_display =
            |program, line| sandbox.command(program, line).env("DISPLAY", &display).output().unwrap();
        let game = sandbox
            .spawn(command(&sandbox, &format!("host --bind {LAN} --name Ann")).env("DISPLAY", &display));
        let _guest = start(&sandbox, &format!("join {} --headless --name Bo", game.invite()));
        let with_title = |line| wait_for(line, || on_display("xdotool", line).status.success().then_some(()));
        game.wait_to_say("Bo joined");
        with_title("search --name press.Space.to.start windowfocus");
        wait_for("the match", || {
            on_display("xdotool", "key space");
            on_display("xdotool", "search --name Ann.*:.*Bo.*on.the.left").status.success().then_some(())
        });

        // The left paddle's colour, at the top of the court and at the bottom.
        let is_paddle_at = |y| {
            on_display("import", "-window root picture.png");
            let [red, _, blue] =
                image::open(sandbox.path("picture.png")).unwrap().to_rgb8().get_pixel(40, y).0;
            (red > 200 && blue < 100).then_some(())
        };
        for (keys, y) in [("keydown w", 20), ("keyup w keydown Down", 700)] {
            on_display("xdotool", keys);
            wait_for("the paddle", || is_paddle_at(y));
        }
    });
}
