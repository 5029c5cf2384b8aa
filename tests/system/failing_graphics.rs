//! When drawing fails, the player is told and keeps the seat.

use antics_tests::system::{Browser, Sandbox, Screen, Window, isolated, wait_for};
use serde_json::json;

use crate::browser::SMALL;
use crate::{host, play_on, seat_of, until_grass_is_drawn, until_shown};

#[test]
fn a_render_error_falls_back_to_low_and_another_says_why_and_leaves_the_seat_to_a_bot() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let native = host(&sandbox, "Ann", "--players 1 --mode roam");
        sandbox.write("home/settings.toml", b"graphics = 'high'");
        let window = Window::open(&sandbox, &format!("join {} --name Bo", native.invite()));
        assert_eq!(window.until_screen("match")["is_low_graphics"], false);
        window.emulate(&json!({ "render_errors": 1 }));
        until_shown(&window, "the graphics are now Low");
        until_grass_is_drawn(&window, "after-a-render-error");
        assert_eq!(window.frames(10)["is_low_graphics"], true);

        window.emulate(&json!({ "render_errors": 2 }));
        native.wait_to_say("Bo is away. A bot holds the seat");
        // The title changes in the next update.
        window.frames(2);
        assert!(
            window
                .on_display("xdotool", "search --name Drawing.failed getwindowname")
                .contains("bot holds your seat")
        );
        window.tap("Escape");
        play_on(&sandbox, "Ann", 120);
        assert!(!native.errors().contains("Bo is back") && !native.errors().contains("Bo lost"));
    });
}

#[test]
fn a_lost_context_says_so_a_bot_holds_the_seat_and_a_reload_takes_it_back() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) =
            (host(&sandbox, "Ann", "--players 1 --mode roam"), Browser::start(&sandbox, ""));
        let tab = browser.open(&native.invite(), SMALL, false);
        let id = tab.until_screen("match")["party"]["report"]["player_id"].clone();
        tab.frames(5);
        tab.evaluate("antics.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
        wait_for("a message", || tab.status().contains("took the graphics away").then_some(()));
        native.wait_to_say("Ant is away. A bot holds the seat");
        play_on(&sandbox, "Ann", 240);
        assert!(
            !native.errors().contains("lost the connection")
                && tab.status().contains("took the graphics away")
        );
        tab.reload();
        native.wait_to_say("Ant is back");
        tab.until_screen("match");
        native.terminate().expect(0);
        assert_eq!(seat_of(&sandbox.json("Ann.json"), "Ant")["id"], id);
    });
}
