//! The netcode lab, through its own sliders and buttons.

use antics_tests::system::{Browser, Sandbox, Screen, Window, isolated};
use serde_json::Value;

use crate::{LAN, number, start_server, until_shown, walk};

/// From a slider's middle to its ends, in pixels.
const END: f64 = 72.0;

/// Waits for a reading of your machine.
#[track_caller]
fn until_reading(screen: &impl Screen, name: &str, holds: impl Fn(f64) -> bool) {
    screen.until(name, |probe| holds(number(&probe["lab"]["readings"][0][name])));
}

fn ticks_between(before: &Value, after: &Value) -> f64 {
    number(&after["tick"]) - number(&before["tick"])
}

#[test]
fn each_slider_and_button_changes_what_is_measured() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.write("home/settings.toml", b"graphics = 'low'");
        let window = Window::open(&sandbox, "lab");
        until_reading(&window, "rollbacks", |count| count > 0.0);
        window.slide("Input delay", END);
        until_reading(&window, "rollbacks", |count| count == 0.0);

        // Two thirds of the way, which that input delay cannot cover.
        window.slide("Delay", END / 4.0);
        window.slide("Smoothing", -END);
        until_reading(&window, "deepest_rollback", |ticks| ticks >= 6.0);
        until_reading(&window, "largest_jump_m", |metres| metres > 0.6);
        window.photograph("lab");
        window.slide("Smoothing", END);
        until_reading(&window, "largest_jump_m", |metres| metres < 0.3);

        for fault in ["Jitter", "Loss"] {
            until_reading(&window, "stalled_ticks", |count| count == 0.0);
            window.slide(fault, END);
            until_reading(&window, "stalled_ticks", |count| count > 0.0);
            window.slide(fault, -END);
        }
        window.click("Restart");
        until_reading(&window, "stalled_ticks", |count| count == 0.0);
        window.click("Cut the link");
        until_reading(&window, "stalled_ticks", |count| count > 20.0);
        window.click("Mend the link");
        window.until("one match again", |probe| {
            probe["lab"]["is_united"] == true && probe["lab"]["readings"][0]["stalled_ticks"] == 0
        });

        window.click("Pause");
        let paused = window.frames(2);
        assert_eq!(ticks_between(&paused, &window.frames(10)), 0.0);
        (0..3).for_each(|_| window.click("Step"));
        let stepped = window.frames(3);
        assert!((2.0..=4.0).contains(&ticks_between(&paused, &stepped)));
        window.click("Speed: 1/10");
        let slowed = window.ticks(6);
        let seconds = number(&slowed["seconds"]) - number(&stepped["seconds"]);
        assert!(ticks_between(&stepped, &slowed) < seconds * 12.0 + 2.0);

        window.click("Speed: Full");
        window.click("Plant a desync");
        until_shown(&window, "went wrong on Bot's machine");
        window.click("Close");
        window.until_screen("menu");
        window.click("Lab");
        window.until_screen("lab");
    });
}

#[test]
fn a_link_opens_the_lab_and_it_needs_no_server() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (mut server, browser) =
            (start_server(&sandbox, &format!("--bind {LAN}")), Browser::start(&sandbox, ""));
        let tab = browser.open(&format!("{}?lab", server.first_line("listening: ")), (960, 600), false);
        tab.until_screen("lab");
        tab.reload();
        tab.until_screen("lab");
        server.kill();

        walk(&tab, 2.0);
        tab.click("Experiment 1");
        until_reading(&tab, "deepest_rollback", |ticks| ticks <= 1.0);
        tab.slide("Delay", 0.0);
        until_shown(&tab, "That is a rollback");
        tab.photograph("lab-browser");
        tab.resize(390, 760, 1.0);
        tab.click("Plant a desync");
        tab.until("the repair", |probe| probe["lab"]["desync"] == "repaired");
        tab.photograph("lab-phone");
        assert_eq!(browser.complaints(), [""; 0]);
    });
}
