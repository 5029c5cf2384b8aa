//! Wayland, a scaled screen, and a sound device that comes and goes.

use antics_tests::system::{Display, Sandbox, Screen, Window, binary, isolated, wait_for};

use crate::{degrees_between, host, in_sync, play_on, until_grass_is_drawn, walk};

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn the_window_plays_under_wayland_and_captures_the_mouse() {
    isolated(|| {
        let sandbox = Sandbox::new();
        // The compositor shows on an X server, where the test's keys and mouse are.
        let display = Display::start(&sandbox, "1280x720");
        let line = "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --width=1280 --height=720 --socket=wayland";
        let mut weston = sandbox.command("weston", line);
        let _weston =
            sandbox.spawn(weston.env("DISPLAY", &display.name).env("XDG_RUNTIME_DIR", sandbox.path("")));
        wait_for("the compositor", || sandbox.path("wayland").exists().then_some(()));

        let ann = host(&sandbox, "Ann", "--mode roam");
        let mut command = sandbox.command("env", "-u DISPLAY WAYLAND_DEBUG=client");
        command.arg(binary("antics")).args(["join", &ann.invite(), "--name", "Bo", "--report", "Bo.json"]);
        let window = Window::on(&sandbox, display, command.env("WAYLAND_DISPLAY", sandbox.path("wayland")));
        window.click("Ready");
        window.until_screen("match");
        // By the compositor's word, and not the game's.
        let count = |event: &str| {
            window
                .game
                .errors()
                .lines()
                .filter(|line| line.contains("zwp_locked_pointer_v1") && line.ends_with(event))
                .count()
        };
        wait_for("the lock", || (count(".locked()") == 1).then_some(()));
        walk(&window, 3.0);
        let before = window.frames(2);
        window.until("the mouse to turn the ant", |probe| {
            window.xdotool("mousemove_relative -- -5 0");
            degrees_between(&before, probe) < -20.0
        });
        until_grass_is_drawn(&window, "wayland");
        window.tap("Escape");
        wait_for("the release", || (count(".destroy()") == 1).then_some(()));
        play_on(&sandbox, "Ann", 300);
        window.stop("-TERM").expect(0);
        ann.terminate().expect(0);
        in_sync(&sandbox, &["Ann", "Bo"], 5);
    });
}

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn the_window_fits_a_scaled_screen_with_its_title_bar_and_is_left_alone_on_a_large_one() {
    isolated(|| {
        for ([width, height], scale, has_manager) in [
            ([1920, 1080], "1.5", true),
            ([1366, 768], "1.25", true),
            ([1366, 768], "1.25", false),
            ([1920, 1080], "1", true),
        ] {
            let sandbox = Sandbox::new();
            let display = Display::start(&sandbox, &format!("{width}x{height}"));
            let manager = has_manager
                .then(|| sandbox.spawn(sandbox.command("openbox", "").env("DISPLAY", &display.name)));
            let mut command = sandbox.command(binary("antics"), "");
            let window = Window::on(&sandbox, display, command.env("WINIT_X11_SCALE_FACTOR", scale));
            window.frames(5);
            let geometry = window.on_display("xwininfo", "-name Antics");
            let [x, y, across, down] =
                ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"].map(|key| {
                    geometry
                        .split_once(key)
                        .unwrap()
                        .1
                        .split_whitespace()
                        .next()
                        .unwrap()
                        .parse::<i32>()
                        .unwrap()
                });
            window.photograph(&format!("fit-{width}-{has_manager}-{}", scale.replace('.', "_")));
            let title_bar = if manager.is_some() { 10 } else { 0 };
            assert!(x >= 0 && y >= title_bar && x + across <= width && y + down <= height, "{geometry}");
            assert!(scale != "1" || [across, down] == [1280, 720], "{geometry}");
        }
    });
}

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn sound_comes_to_a_device_that_appears_late_and_to_the_one_that_replaces_it() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let socket = sandbox.path("pulse").display().to_string();
        sandbox
            .write(".asoundrc", format!("pcm.!default {{ type pulse server \"unix:{socket}\" }}").as_bytes());
        let _window =
            Window::run(&sandbox, sandbox.command(binary("antics"), "").env("HOME", sandbox.path("")));
        for device in ["speakers", "headphones"] {
            std::fs::remove_file(&socket).ok();
            let mut server = sandbox
                .command("pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no -L module-null-sink -L");
            server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={socket}"));
            let _server = sandbox.spawn(server.env("HOME", sandbox.path("")));
            wait_for("the sound server", || sandbox.path("pulse").exists().then_some(()));
            let line = format!(
                "--server unix:{socket} --device null.monitor --raw --format s16le --latency-msec 50 {device}"
            );
            let _recorder = sandbox.spawn(sandbox.command("parec", &line).env("HOME", sandbox.path("")));
            wait_for(&format!("music on the {device}"), || {
                let recording = std::fs::read(sandbox.path(device)).ok()?;
                let is_loud =
                    |sample: &&[u8]| i16::from_le_bytes([sample[0], sample[1]]).unsigned_abs() > 300;
                (recording.chunks_exact(2).filter(is_loud).count() > 4000).then_some(())
            });
        }
    });
}
