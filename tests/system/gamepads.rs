//! An evening with nothing but gamepads.

use antics_tests::system::{Browser, Gamepads, Pad, Sandbox, Screen, Window, isolated, layout};
use serde_json::Value;

use crate::browser::SMALL;
use crate::{LAN, host, metres_between, start_server, until_shown, until_told};

fn views(probe: &Value) -> usize {
    probe["locals"].as_array().unwrap().iter().filter(|local| local["view"].is_array()).count()
}

fn seat(probe: &Value, player: usize) -> &Value {
    probe["locals"][player]["seat"].as_u64().map_or(&Value::Null, |seat| &probe["seats"][seat as usize])
}

/// Each walks backward in turn, away from the rest.
fn assert_each_moves_alone(pads: &Gamepads<impl Screen>, players: usize) {
    let is_still = |probe: &Value| (0..players).all(|player| probe["locals"][player]["body"]["speed"] == 0.0);
    for mover in 0..players {
        let before = pads.screen.until("everyone to stand still", is_still);
        let moved = |probe: &Value, player: usize| {
            metres_between(&before["locals"][player], &probe["locals"][player])
        };
        pads.push(mover, [0.0, -1.0]);
        pads.screen.until("a step", |probe| moved(probe, mover) > 1.0);
        pads.push(mover, [0.0; 2]);
        let after = pads.screen.ticks(30);
        assert!(
            (0..players).all(|player| player == mover || moved(&after, player) < 0.05),
            "{mover}: {}",
            after["locals"]
        );
    }
}

fn from_the_title_to_a_rematch(screen: &impl Screen, name: &str) {
    let pads = Gamepads::plug_in(screen, 5);
    pads.choose(0, "Settings");
    pads.choose(0, "Invert looking");
    pads.choose(0, "Picture and sound");
    pads.focus(0, "Music");
    pads.press(0, "PadDPadLeft");
    pads.choose(0, "Keys");
    pads.choose(0, "Bind action 2");
    pads.press(0, "PadEast");
    until_shown(screen, "Pad B was for “tank”");
    screen.photograph(&format!("pad-{name}-settings"));
    pads.press(0, "PadEast");
    screen.until("the focus where it was", |probe| {
        layout::focused(probe).is_some_and(|at| at["name"] == "Settings")
    });
    pads.enter_text(0, "Your name", "Gh");

    pads.choose(0, "Host");
    screen.until_screen("lobby");
    pads.press(1, "PadSouth");
    pads.enter_text(1, "Your name", "Ty");
    let worn =
        screen.until("two names", |probe| seat(probe, 0)["name"] == "Gh" && seat(probe, 1)["name"] == "Ty");
    pads.press(1, "PadNorth");
    screen.until("another colour", |probe| seat(probe, 1)["colour"] != seat(&worn, 1)["colour"]);
    assert_eq!(seat(&screen.frames(1), 0)["colour"], seat(&worn, 0)["colour"]);
    until_shown(screen, "0 of 2");
    pads.choose(0, "Mode: Hill");
    pads.choose(0, "Length: Short");
    screen.photograph(&format!("pad-{name}-lobby"));
    pads.press(0, "PadEast");
    screen.until("two views of the lobby", |probe| views(probe) == 2);
    pads.press(1, "PadStart");
    pads.choose(1, "Ready");

    screen.until_screen("match");
    pads.press(2, "PadStart");
    pads.press(3, "PadSouth");
    screen.until("four in play", |probe| seat(probe, 3).is_object() && probe["round"]["phase"] == "playing");
    pads.press(4, "PadStart");
    let refused =
        until_shown(screen, "No seat is free at this machine, which holds four. The room has 4 more");
    assert!(views(&refused) == 4 && refused["widgets"]["Click to look around"].is_null());
    assert_each_moves_alone(&pads, 4);
    pads.press(2, "PadWest");
    let changed = screen.until("a car", |probe| probe["locals"][2]["body"]["form"] == "car");
    assert!([0, 1, 3].iter().all(|&player| changed["locals"][player]["body"]["form"] == "ant"));
    screen.photograph(&format!("pad-{name}-match"));

    // The fifth gamepad lies there unused, and is not taken for the missing one.
    pads.set(1, None);
    until_told(screen, "Ty has no gamepad");
    let standing = until_shown(screen, "No gamepad, so a bot plays for you");
    screen.until("the bot to play", |probe| {
        seat(probe, 1)["is_bot"] == true && metres_between(&standing["locals"][1], &probe["locals"][1]) > 3.0
    });
    screen.photograph(&format!("pad-{name}-unplugged"));
    pads.set(1, Some(Pad::default()));
    until_told(screen, "Ty is back");
    screen.until("the seat back", |probe| seat(probe, 1)["is_bot"] == false);

    pads.press(2, "PadStart");
    pads.choose(2, "Remove player 3");
    pads.press(3, "PadEast");
    let fewer = screen.until("three views", |probe| probe["screen"] == "match" && views(probe) == 3);
    assert_eq!(fewer["locals"][2]["seat"], standing["locals"][3]["seat"]);

    screen.until_screen("results");
    screen.until("one view of the podium", |probe| probe["round"]["phase"] == "podium" && views(probe) == 1);
    screen.photograph(&format!("pad-{name}-results"));
    screen.until("a rematch", |probe| {
        if probe["widgets"]["Rematch"].is_array() {
            pads.choose(3, "Rematch");
        }
        probe["screen"] == "match" && probe["party"]["report"]["matches"] == 2 && views(probe) == 3
    });
}

fn assert_kept(settings: &str) {
    let settings: toml::Table = settings.parse().unwrap();
    assert_eq!((settings["name"].as_str(), settings["invert_look"].as_bool()), (Some("Gh"), Some(true)));
    assert!((settings["music_volume"].as_float().unwrap() - 0.7).abs() < 0.001, "{settings}");
    let second = &settings["players"]["2"];
    assert_eq!((second["name"].as_str(), second["invert_look"].as_bool()), (Some("Ty"), Some(false)));
    assert_ne!(second["bindings"]["action"], settings["bindings"]["action"]);
}

#[test]
fn in_the_window_gamepads_alone_lead_from_the_title_to_a_rematch() {
    isolated(|| {
        let sandbox = Sandbox::new();
        from_the_title_to_a_rematch(&Window::open(&sandbox, ""), "window");
        assert_kept(&std::fs::read_to_string(sandbox.path("home/settings.toml")).unwrap());
    });
}

#[test]
fn in_a_browser_too_and_a_reload_keeps_everyones_seat() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (_server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let tab = browser.open(&format!("http://{LAN}:3536/"), SMALL, false);
        from_the_title_to_a_rematch(&tab, "browser");
        assert_kept(tab.evaluate("localStorage['antics.settings']").as_str().unwrap());

        let seating =
            |probe: &Value| (0..4).map(|player| probe["locals"][player]["seat"].as_u64()).collect::<Vec<_>>();
        let before = tab.frames(1);
        let guest = crate::join(&sandbox, before["party"]["invite"].as_str().unwrap(), "Bo", "");
        until_told(&tab, "Bo joined");
        tab.reload();
        tab.until("the same seats", |probe| probe["screen"] == "match" && seating(probe) == seating(&before));
        // The fourth player's gamepad is not the third, which lies there unused.
        let pads = Gamepads::plug_in(&tab, 4);
        let bots = |probe: &Value| [1, 2].map(|player| seat(probe, player)["is_bot"] == true);
        tab.until("their gamepads back", |probe| bots(probe) == [false, false]);
        pads.set(3, None);
        tab.until("the last to lose theirs", |probe| bots(probe) == [false, true]);
        assert_eq!(browser.complaints(), [""; 0]);
        guest.terminate().expect(0);
    });
}

#[test]
fn a_friend_joins_someone_who_has_only_clicked_and_speaks_under_their_own_name() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let native = host(&sandbox, "Ann", "--players 8 --local 3");
        let window = Window::open(&sandbox, &format!("join {} --name Bo", native.invite()));
        window.place("Ready");
        window.tap("Tab");
        window.until("Ready first", |probe| layout::focused(probe).is_some_and(|at| at["name"] == "Ready"));
        window.click("Colour: Plum");
        until_shown(&window, "So far: 3");
        let pads = Gamepads::plug_in(&window, 1);
        pads.press(0, "PadStart");
        window.place("All leave");
        pads.enter_text(0, "Say something", "G");
        native.wait_to_say("<Player 2> G");
        pads.choose(0, "Remove player 2");
        window.place("Leave");
    });
}

#[test]
fn a_gamepad_enters_a_code_chats_and_works_a_replay() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let native = host(&sandbox, "Ann", "--room GHJK67 --players 1 --bots 1");
        native.invite();
        sandbox.write("home/settings.toml", format!("server = '{LAN}'").as_bytes());
        let window = Window::open(&sandbox, "");
        let pads = Gamepads::plug_in(&window, 1);
        pads.choose(0, "Join");
        pads.enter_text(0, "Invite link or code", "Ghjk67");
        pads.choose(0, "Join room");
        until_shown(&window, "Your name");
        pads.enter_text(0, "Your name", "G");
        pads.press(0, "PadStart");
        pads.enter_text(0, "Say something", "Gg");
        native.wait_to_say("<G> Gg");
        pads.choose(0, "Leave");

        pads.choose(0, "Replays");
        pads.choose(0, "Watch 0");
        window.until_screen("replay");
        pads.press(0, "PadSouth");
        let paused = window.until("a pause", |probe| probe["widgets"]["Play"].is_array());
        pads.press(0, "PadDPadRight");
        window.until("a skip", |probe| probe["tick"].as_u64() > paused["tick"].as_u64());
        pads.press(0, "PadRightTrigger");
        window.until("another player", |probe| {
            probe["locals"][0]["followed"] != paused["locals"][0]["followed"]
        });
        window.photograph("pad-replay");
        pads.press(0, "PadEast");
        window.until_screen("replays");
    });
}
