//! Chromium at a phone's size, with touch alone.

use antics_tests::system::{Browser, Sandbox, Screen, isolated, wait_for};
use serde_json::{Value, json};

use crate::{FORM_KEYS, degrees_between, host, metres_between, number, seat_of, until_form};

/// The compass bearing, in tens of degrees, that is nearest the middle of the screen.
fn bearing(probe: &Value, width: f64) -> usize {
    let off_centre = |tens: &usize| {
        probe["horizon"][tens][0].as_f64().map_or(u32::MAX, |x| (x - width / 2.0).abs() as u32)
    };
    (0..36).min_by_key(off_centre).unwrap()
}

#[test]
fn with_touch_alone_a_player_enters_a_name_readies_and_steers_every_form_while_looking_around() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) =
            (host(&sandbox, "Ann", "--mode roam --map flat"), Browser::start(&sandbox, ""));
        let tab = browser.open(&native.invite(), (390, 760), true);
        tab.place("Your name");
        // Whether it would come before or after the text box opens is chance, so none may come at all.
        tab.evaluate("addEventListener('mousedown', () => window.wasMouseImitated = true)");
        tab.click("Your name");
        wait_for("a text box", || (tab.evaluate("question.open") == true).then_some(()));
        assert_ne!(tab.evaluate("window.wasMouseImitated"), true, "it can take the text box's focus");
        tab.call("Input.insertText", json!({ "text": "Žofie" }));
        assert_eq!(tab.evaluate("answer.value"), "Žofie", "the text box lost the focus");
        tab.press_element("#question button");
        tab.frames(10);
        tab.photograph("phone-lobby");
        tab.resize(844, 390, 1.0);
        tab.frames(10);
        tab.photograph("phone-lobby-sideways");
        // To the game, a tap that spans a slow frame looks like this.
        let [x, y] = tab.place("Ready");
        tab.touch("touchStart", &[(x, y)]);
        let pressed_at = number(&tab.frames(2)["seconds"]);
        tab.until("a second", |probe| number(&probe["seconds"]) > pressed_at + 1.0);
        tab.touch("touchEnd", &[]);
        tab.until_screen("match");

        let (thumb, finger) = ((120.0, 280.0), (520.0, 180.0));
        for (_, form) in FORM_KEYS {
            tab.click("Form: ant");
            until_form(&tab, "ant");
            tab.click(&format!("Form: {form}"));
            until_form(&tab, form);
            let before = tab.ticks(30);
            tab.touch("touchStart", &[thumb, finger]);
            let pushed = (thumb.0, thumb.1 - 50.0);
            tab.touch("touchMove", &[pushed, finger]);
            // Motion first, because a glance from a car fades about as fast as the car gets going.
            let moving = tab.until("motion", |probe| metres_between(&before, probe) > 2.0);
            tab.touch("touchMove", &[pushed, (finger.0 + 150.0, finger.1)]);
            let looking = tab.until("a look while in motion", |probe| {
                metres_between(&moving, probe) > 0.1 && bearing(probe, 844.0) != bearing(&moving, 844.0)
            });
            tab.touch("touchMove", &[(thumb.0 + 40.0, thumb.1 - 40.0), (finger.0 + 200.0, finger.1)]);
            tab.until("a right turn", |probe| degrees_between(&looking, probe) > 10.0);
            tab.touch("touchEnd", &[]);
        }
        tab.photograph("phone-match-sideways");
        assert_eq!(browser.complaints(), [""; 0]);
        native.terminate().expect(0);
        assert_eq!(seat_of(&sandbox.json("Ann.json"), "Žofie")["form"], "plane");
    });
}
