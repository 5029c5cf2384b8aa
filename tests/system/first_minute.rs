//! A newcomer, from the title on.

use antics_tests::system::{Browser, Gamepads, Sandbox, Screen, Window, isolated};
use serde_json::Value;

use crate::{LAN, number, start_server};

const MINUTE_TICKS: f64 = 3600.0;

/// As xdotool has it.
fn key_name(bound: &Value) -> String {
    match bound.as_str().unwrap() {
        "ShiftLeft" => "Shift_L".into(),
        key => key.trim_start_matches("Key").trim_start_matches("Digit").to_lowercase(),
    }
}

/// One who has been shoved onto a slope is not told to change form, and wanders off it. Gives a key and a stick.
fn wandering(probe: &Value) -> Option<(&'static str, [f64; 2])> {
    const WAYS: [(&str, [f64; 2]); 4] =
        [("s", [0.0, -1.0]), ("d", [1.0, 0.0]), ("w", [0.0, 1.0]), ("a", [-1.0, 0.0])];
    let is_idle =
        probe["prompt"].is_null() && probe["body"]["form"] == "ant" && probe["seats"][0]["points"] != 0;
    is_idle.then(|| WAYS[number(&probe["tick"]) as usize / 180 % WAYS.len()])
}

/// Presses what the prompt names until `is_done`.
fn obey_until(window: &Window, what: &str, is_done: impl Fn(&Value) -> bool) -> Value {
    let held = std::cell::RefCell::new(Vec::new());
    window.until(what, |probe| {
        let prompt = &probe["prompt"];
        let named = prompt["keys"].as_array().filter(|_| !is_done(probe));
        let mut keys: Vec<_> = named.into_iter().flatten().map(key_name).collect();
        // In its first frame it is only measured.
        let is_shown = |probe: &Value| probe["widgets"]["Prompt"].is_array();
        assert!(keys.is_empty() || is_shown(probe) || is_shown(&window.frames(1)), "{prompt} is not shown");
        keys.extend(wandering(probe).filter(|_| !is_done(probe)).map(|(key, _)| key.to_owned()));
        let before = held.replace(keys.clone());
        before.iter().filter(|key| !keys.contains(key)).for_each(|key| window.key(key, false));
        keys.iter().filter(|key| !before.contains(key)).for_each(|key| window.key(key, true));
        if prompt["is_held"] == false {
            held.take().iter().for_each(|key| window.key(key, false));
            window.ticks(20);
        }
        is_done(probe)
    })
}

#[test]
fn one_key_starts_a_game_and_the_prompts_lead_to_scoring_within_a_minute_and_then_go_away() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window = Window::open(&sandbox, "");
        let title = window.until("a match behind the title", |probe| probe["seats"][7].is_object());
        assert!(window.ticks(10)["seats"] != title["seats"], "it stands still");
        window.photograph("title");
        window.key("Enter", true);
        window.key("Enter", false);
        assert_eq!(window.until_screen("match")["map"], "The Picnic");

        let scored = obey_until(&window, "a point", |probe| number(&probe["seats"][0]["points"]) > 0.0);
        println!("scored at {:.0} s", number(&scored["tick"]) / 60.0);
        assert!(number(&scored["tick"]) < MINUTE_TICKS);
        window.photograph("first-point");
        obey_until(&window, "a car", |probe| probe["body"]["form"] == "car");

        // Offline, the menu pauses.
        window.tap("Escape");
        let paused = window.frames(5);
        assert_eq!(paused["screen"], "paused");
        let later =
            window.until("two seconds", |probe| number(&probe["seconds"]) > number(&paused["seconds"]) + 2.0);
        assert_eq!(later["tick"], paused["tick"]);
        window.tap("Escape");
        window.ticks(30);
        window.tap("Escape");
        window.click("Leave");
        window.until_screen("menu");

        // Nothing that was seen, heard or felt has changed a checksum.
        let replay = std::fs::read_dir(sandbox.path("home/replays")).unwrap().next().unwrap().unwrap().path();
        sandbox.run(&format!("replay verify {}", replay.display())).expect(0);

        drop(window);
        let window = Window::open(&sandbox, "practice --map picnic");
        window.until("play", |probe| probe["round"]["phase"] == "playing");
        assert_eq!(window.frames(3)["prompt"], Value::Null);
    });
}

/// Pushes the stick as the prompt says and presses what it names, until there is a point and then a car.
fn obey_by_stick(screen: &impl Screen, push: impl Fn([f64; 2]), press: impl Fn(&Value)) {
    let pushed = std::cell::Cell::new([0.0; 2]);
    let obey = |probe: &Value| {
        let prompt = &probe["prompt"];
        let unprompted = wandering(probe).map_or([0.0; 2], |(_, stick)| stick);
        let stick = serde_json::from_value(prompt["stick"].clone()).unwrap_or(unprompted);
        if pushed.replace(stick) != stick {
            push(stick);
        }
        if prompt["is_held"] == false && prompt["presses"][0].is_string() {
            press(prompt);
            screen.ticks(20);
        }
    };
    let scored = screen.until("a point", |probe| {
        obey(probe);
        number(&probe["seats"][0]["points"]) > 0.0
    });
    println!("scored at {:.0} s", number(&scored["tick"]) / 60.0);
    assert!(number(&scored["tick"]) < MINUTE_TICKS && scored["map"] == "The Picnic");
    screen.until("a car", |probe| {
        obey(probe);
        probe["body"]["form"] == "car"
    });
    if pushed.get() != [0.0; 2] {
        push([0.0; 2]);
    }
}

#[test]
fn so_does_one_button_of_a_gamepad() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let window = Window::open(&sandbox, "");
        let pads = Gamepads::plug_in(&window, 1);
        pads.press(0, "PadSouth");
        assert!(window.until_screen("match")["locals"][1].is_null());
        obey_by_stick(
            &window,
            |stick| pads.push(0, stick),
            |prompt| pads.press(0, prompt["keys"][0].as_str().unwrap()),
        );
        pads.set(0, None);
        window.until("a bot", |probe| probe["seats"][0]["is_bot"] == true);
        window.tap("w");
        window.until("the keys to take over", |probe| probe["seats"][0]["is_bot"] == false);
    });
}

#[test]
fn so_does_one_tap() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (_server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let tab = browser.open(&format!("http://{LAN}:3536/"), (667, 300), true);
        tab.click("Play");
        let [x, y] = tab.place("Stick");
        let is_down = std::cell::Cell::new(false);
        let push = |[right, up]: [f64; 2]| {
            if !is_down.replace(true) {
                tab.touch("touchStart", &[(x, y)]);
            }
            tab.touch("touchMove", &[(x + right * 56.0, y - up * 56.0)]);
        };
        obey_by_stick(&tab, push, |prompt| {
            if is_down.take() {
                tab.touch("touchEnd", &[]);
            }
            tab.click(match prompt["presses"][0].as_str().unwrap() {
                "Action" => "Shove",
                "Special" => "Jump",
                "Become(Car)" => "Form: car",
                other => panic!("nothing to tap for {other}"),
            });
        });
    });
}
