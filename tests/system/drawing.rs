//! How much the window draws: adapting, resting, and having its shaders ready.

use std::time::Duration;

use antics_tests::system::{Browser, Gamepads, Sandbox, Screen, Window, binary, isolated};
use serde_json::Value;

use crate::browser::SMALL;
use crate::{LAN, host, join, number, play_on, until_form, until_grass_is_drawn, until_told};

fn until_drawing(screen: &impl Screen, key: &str, wanted: impl Into<Value>) -> Value {
    let wanted = wanted.into();
    screen.until(&format!("{key} to be {wanted}"), |probe| probe["drawing"][key] == wanted)
}

/// Of the next 20 updates.
fn frames_drawn(screen: &impl Screen) -> f64 {
    let before = screen.frames(3);
    number(&screen.frames(20)["drawing"]["frames"]) - number(&before["drawing"]["frames"])
}

/// It should wait a tenth of a second between updates. A slow machine only adds to that.
#[track_caller]
fn assert_dozing(screen: &impl Screen) {
    screen.frames(2);
    let update_ms = screen.frame_ms(Duration::from_secs(1));
    assert!(update_ms > 50.0, "an update every {update_ms} ms");
}

#[test]
fn a_slow_machine_lowers_the_resolution_unless_the_player_has_chosen_one() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("home/settings.toml", b"graphics = 'high'");
        let mut command = sandbox.command(binary("antics"), "practice --mode roam");
        // On one thread, no machine is fast enough.
        let window = Window::run(&sandbox, command.env("LP_NUM_THREADS", "0"));
        assert_eq!(until_drawing(&window, "percent", 50)["is_low_graphics"], false);
        until_grass_is_drawn(&window, "half-resolution");

        window.tap("Escape");
        ["Settings", "Picture and sound", "Resolution: Reduced"]
            .into_iter()
            .for_each(|label| window.click(label));
        until_drawing(&window, "percent", 75);
        window.place("Now High, at 75% resolution.");
        assert_eq!(window.frames(15)["drawing"]["percent"], 75);
    });
}

#[test]
fn a_practice_match_counts_down_only_with_its_shaders_ready() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("home/settings.toml", b"graphics = 'high'");
        let window = Window::open(&sandbox, "practice --bots 7");
        assert_eq!(until_drawing(&window, "is_warm", true)["round"]["phase"], "countdown");
        window.until("play", |probe| probe["round"]["phase"] == "playing");
    });
}

#[test]
fn nothing_that_comes_later_needs_another_shader() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("home/settings.toml", b"graphics = 'high'\nresolution = 'half'");
        let ann = host(&sandbox, "Ann", "--players 1 --mode roam");
        let window = Window::open(&sandbox, &format!("join {} --name Bo", ann.invite()));
        let ready = until_drawing(&window, "is_warm", true);
        let _cy = join(&sandbox, &ann.invite(), "Cy", "--avatar ladybird");
        window.until("the avatar", |probe| probe["avatars"].as_object().unwrap().len() == 1);
        window.tap("3");
        until_form(&window, "tank");
        assert_eq!(window.frames(10)["drawing"]["pipelines"], ready["drawing"]["pipelines"]);
    });
}

fn rests_and_wakes(screen: &impl Screen, name: &str) {
    let pads = Gamepads::plug_in(screen, 1);
    until_drawing(screen, "rest", "resting");
    assert!(frames_drawn(screen) < 5.0);
    assert_dozing(screen);
    let picture = image::open(screen.photograph(name)).unwrap().into_rgb8();
    let colours: std::collections::HashSet<_> = picture.pixels().collect();
    assert!(colours.len() > 1000, "the picture has gone");

    screen.point_at(5.0, 5.0);
    until_drawing(screen, "rest", "awake");
    until_drawing(screen, "rest", "resting");
    pads.push(0, [0.0, -1.0]);
    until_drawing(screen, "rest", "awake");
    assert!(frames_drawn(screen) >= 20.0);
}

#[test]
fn a_menu_that_is_left_alone_stops_drawing_until_the_mouse_or_a_gamepad_moves() {
    isolated(|| {
        let sandbox = Sandbox::new();
        rests_and_wakes(&Window::open(&sandbox, ""), "resting");
        let server = crate::start_server(&sandbox, &format!("--bind {LAN}"));
        let browser = Browser::start(&sandbox, "");
        rests_and_wakes(&browser.open(&server.first_line("listening: "), SMALL, false), "resting-page");
        assert_eq!(browser.complaints(), [""; 0]);
    });
}

#[test]
fn the_avatar_page_rests_too_in_the_end() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window = Window::open(&sandbox, "");
        window.click("Avatar");
        window.place("Ladybird");
        let opened_s = number(&until_drawing(&window, "rest", "awake")["seconds"]);
        assert!(number(&until_drawing(&window, "rest", "resting")["seconds"]) - opened_s > 15.0);
    });
}

#[test]
fn a_covered_window_draws_nothing_and_plays_on() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let ann = host(&sandbox, "Ann", "--players 1 --mode roam");
        let window = Window::open(&sandbox, &format!("join {} --name Bo", ann.invite()));
        window.until_screen("match");
        let cover =
            window.start_on_display("display", "-geometry +0+0 -borderwidth 0 -size 1280x720 xc:black");
        until_drawing(&window, "rest", "hidden");
        assert_eq!(frames_drawn(&window), 0.0);
        assert_dozing(&window);
        let _cy = join(&sandbox, &ann.invite(), "Cy", "");
        until_told(&window, "Cy joined");
        play_on(&sandbox, "Ann", 60);

        drop(cover);
        until_drawing(&window, "rest", "awake");
        until_grass_is_drawn(&window, "uncovered");
    });
}
