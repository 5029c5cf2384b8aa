//! The host's window, with guests who wait, vanish and come back.

use antics_tests::system::{Sandbox, Screen, Window, isolated, wait_for};

use serde_json::Value;

use crate::{LAN, host, join, metres_between, play_on, stop_all, until_shown, walk, write_short_tuning};

#[test]
fn a_map_that_is_slow_to_read_does_not_silence_the_room_and_then_stays_in_the_list() {
    isolated(|| {
        let sandbox = Sandbox::new();
        // A pipe, so that reading it takes for as long as the test likes.
        sandbox.tool("mkfifo", "own.png");
        let window = Window::open(&sandbox, &format!("host --bind {LAN}"));
        window.click("Or drop a map, or its path");
        window.type_text("own.png");
        window.key("Enter", true);
        window.key("Enter", false);
        let mut pipe = std::fs::File::create(sandbox.path("own.png")).unwrap();
        let guest = join(&sandbox, &window.game.invite(), "Bo", "");
        window.game.wait_to_say("Bo joined");
        std::io::Write::write_all(&mut pipe, include_bytes!("../fixtures/map-v1.png")).unwrap();
        drop(pipe);

        window.until("the map", |probe| probe["map"] == "own");
        window.click("Map: The Sandpit");
        window.until("another map", |probe| probe["map"] == "The Sandpit");
        window.click("Map: own");
        window.until("the first again", |probe| probe["map"] == "own");
        stop_all([guest]);
    });
}

#[test]
fn the_host_starts_without_an_idle_guest_frees_a_crashed_ones_seat_and_hands_the_room_on() {
    isolated(|| {
        let (sandbox, elsewhere) = (Sandbox::new(), Sandbox::new());
        let window = Window::open(&sandbox, &format!("host --bind {LAN} --name Ann --mode roam --map flat"));
        let invite = window.game.invite();
        let idler = Window::open(&elsewhere, &format!("join {invite} --name Bo"));
        let other = join(&sandbox, &invite, "Cy", "");
        window.until("the guests", |probe| probe["party"]["members"] == 3);
        // Meanwhile each can dress up and run about, and the others see it.
        let bo = |probe: &Value| {
            probe["seats"].as_array().unwrap().iter().find(|seat| seat["name"] == "Bo").cloned()
        };
        let before = bo(&window.until("Bo's ant", |probe| bo(probe).is_some())).unwrap();
        idler.click("Colour: Plum");
        idler.click("Next hat");
        walk(&idler, 3.0);
        window.until("Bo to have changed and moved", |probe| {
            bo(probe).is_some_and(|bo| {
                bo["colour"] == "plum" && bo["hat"] != before["hat"] && metres_between(&before, &bo) > 2.5
            })
        });
        window.click("Ready");
        window.photograph("start-anyway");
        window.click("Start anyway");
        idler.until_screen("match");

        drop(idler);
        other.wait_to_say("Bo lost the connection");
        window.tap("Escape");
        window.scroll_down();
        ["Manage Bo", "Free the seat"].into_iter().for_each(|label| window.click(label));
        window.until("the seat to go", |probe| {
            probe["party"]["report"]["players"].as_array().unwrap().len() == 2
        });
        window.click("Manage Cy");
        window.photograph("manage");
        window.click("Make host");
        other.wait_to_say("Cy is now the host");
    });
}

#[test]
fn a_guest_who_typed_another_name_gets_the_same_seat_after_a_crash_under_either() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let ann = host(&sandbox, "Ann", "--mode roam --map flat");
        let window = Window::open(&sandbox, &format!("join {} --name Bo", ann.invite()));
        window.click("Your name");
        window.type_text("b");
        window.click("Ready");
        window.until_screen("match");
        drop(window);
        for (returns, name) in [(1, "Bob"), (2, "Bo")] {
            wait_for("the crash", || (ann.errors().matches("lost the").count() == returns).then_some(()));
            let _back = join(&sandbox, &ann.invite(), name, "");
            wait_for("the same seat", || (ann.errors().matches("is back").count() == returns).then_some(()));
        }
        assert_eq!(ann.errors().matches("joined").count(), 1);
    });
}

#[test]
fn a_host_who_crashed_alone_is_told_the_way_back_and_the_room_still_keeps_out_whom_they_kicked() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window =
            Window::open(&sandbox, &format!("host --bind {LAN} --room ANT234 --name Ann --map flat"));
        let invite = window.game.invite();
        let guest = join(&sandbox, &invite, "Bo", "");
        ["Manage Bo", "Kick", "Yes, kick"].into_iter().for_each(|label| window.click(label));
        guest.wait().expect(1);
        drop(window);

        host(&sandbox, "Ann", "").wait_to_say("host with --room ANT234");
        let ann = host(&sandbox, "Ann", "--room ANT234");
        let refused = join(&sandbox, &ann.invite(), "Bo", "--ticks 60").wait().expect(1);
        assert!(refused.errors.contains("removed you"), "{}", refused.errors);
    });
}

#[test]
fn a_window_watches_to_the_results_and_on_through_the_rematch() {
    isolated(|| {
        let sandbox = Sandbox::new();
        write_short_tuning(&sandbox);
        let ann = host(&sandbox, "Ann", "--players 2 --bots 2 --tuning short.toml");
        let window = Window::open(
            &sandbox,
            &format!("join {} --spectate --name Di --tuning short.toml", ann.invite()),
        );
        until_shown(&window, "Your name");
        let _bo = join(&sandbox, &ann.invite(), "Bo", "--tuning short.toml");
        window.until_screen("match");
        window.photograph("watching");
        window.until_screen("results");
        window.until("the rematch", |probe| {
            probe["screen"] == "match" && probe["party"]["report"]["matches"] == 2
        });
        play_on(&sandbox, "Ann-2", 0);
    });
}
