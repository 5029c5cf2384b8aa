//! Where other browsers differ from Chromium, which is here made to act as their documentation says.

use antics_tests::system::{Browser, Process, Sandbox, Screen, Tab, isolated};
use serde_json::json;

use crate::browser::SMALL;
use crate::phone::{UPRIGHT, tap};
use crate::{degrees_between, host, until_form, until_true};

/// The page runs `script` first.
fn in_a_match<'a>(browser: &'a Browser, native: &Process, script: &str) -> Tab<'a> {
    let tab = browser.blank(UPRIGHT, true);
    tab.prepare(&format!("localStorage['antics.settings'] = 'name = \"Bo\"'; {script}"));
    tab.go(&native.invite());
    tab.until_screen("match");
    tab
}

fn with_a_roam(flags: &str, test: impl FnOnce(&Browser, &Process)) {
    isolated(|| {
        let sandbox = Sandbox::new();
        let native = host(&sandbox, "Ann", "--players 1 --mode roam --map flat");
        test(&Browser::start(&sandbox, flags), &native);
    });
}

fn open_the_picture_settings(tab: &Tab) {
    for button in ["Menu", "Settings", "Picture and sound"] {
        tap(tab, button);
    }
    tab.place("Camera shake");
}

#[test]
fn fullscreen_follows_the_real_state_and_is_not_offered_where_there_is_none() {
    with_a_roam("", |browser, native| {
        let tab = in_a_match(browser, native, "");
        open_the_picture_settings(&tab);
        tap(&tab, "Fullscreen");
        until_true(&tab, "document.fullscreenElement !== null");
        tab.until("the tick", |probe| probe["is_fullscreen"] == true);
        tab.evaluate("document.exitFullscreen()");
        tab.until("no tick", |probe| probe["is_fullscreen"] == false);
        tab.close();

        let as_an_iphone =
            "delete Element.prototype.requestFullscreen; delete Document.prototype.fullscreenEnabled";
        let tab = in_a_match(browser, native, as_an_iphone);
        open_the_picture_settings(&tab);
        assert!(tab.frames(3)["widgets"]["Fullscreen"].is_null());
    });
}

#[test]
fn the_keyboard_and_the_file_chooser_open_inside_the_tap() {
    with_a_roam("", |browser, native| {
        let spy = "for (const name of ['focus', 'click']) {
            HTMLInputElement.prototype[name] = function () {
                window[name + 'edIn'] = window.event?.type;
                if (name === 'focus') HTMLElement.prototype.focus.call(this);
            };
        }";
        let tab = in_a_match(browser, native, spy);
        ["Menu", "Your name"].into_iter().for_each(|button| tap(&tab, button));
        until_true(&tab, "question.open");
        assert_eq!(tab.evaluate("window.focusedIn"), "touchend");
        tab.press_element("#cancel");
        ["Avatar", "VRM file…"].into_iter().for_each(|button| tap(&tab, button));
        assert_eq!(tab.evaluate("window.clickedIn"), "touchend");
    });
}

#[test]
fn a_long_press_is_kept_from_the_browser_and_sound_comes_back_after_an_interruption() {
    with_a_roam("", |browser, native| {
        let tab = in_a_match(
            browser,
            native,
            "addEventListener('touchstart', (event) => window.isKept = event.defaultPrevented)",
        );
        tab.press(200.0, 300.0);
        until_true(&tab, "window.isKept && getComputedStyle(antics).userSelect === 'none'");
        until_true(&tab, "anticsAudio.state === 'running'");
        tab.evaluate("anticsAudio.suspend()");
        tab.press(200.0, 300.0);
        until_true(&tab, "anticsAudio.state === 'running'");
    });
}

#[test]
fn the_screen_is_kept_awake_in_a_room_and_again_after_the_tab_was_hidden() {
    with_a_roam("", |browser, native| {
        let counting = "window.locks = [0, 0];
            navigator.wakeLock = { request: async () => (locks[0]++, { release: () => locks[1]++ }) }";
        let tab = in_a_match(browser, native, counting);
        until_true(&tab, "locks.join() === '1,0'");
        tab.hide();
        tab.show();
        until_true(&tab, "locks.join() === '2,1'");
        ["Menu", "Leave"].into_iter().for_each(|button| tap(&tab, button));
        until_true(&tab, "locks.join() === '2,2'");
    });
}

#[test]
fn at_a_pixel_ratio_of_two_the_mouse_turns_as_far_in_safari_as_in_chromium() {
    with_a_roam("", |browser, native| {
        let safari =
            "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15";
        let [in_chromium, in_safari] = [None, Some(safari)].map(|agent| {
            let tab = browser.blank((SMALL.0 / 2, SMALL.1 / 2), false);
            tab.resize(SMALL.0 / 2, SMALL.1 / 2, 2.0);
            tab.prepare(
                "localStorage['antics.settings'] = 'name = \"Bo\"\\ncapture_only_in_fullscreen = true'",
            );
            agent.into_iter().for_each(|agent| {
                _ = tab.call("Emulation.setUserAgentOverride", json!({ "userAgent": agent }))
            });
            tab.go(&native.invite());
            tab.until_screen("match");
            // Between the two visits a bot has the seat, and may leave it a plane, which no drag turns.
            tab.until("the controls", |probe| probe["locals"][0]["prompt"].is_object());
            tab.tap("1");
            until_form(&tab, "ant");
            let drag = |kind: &str, x: f64| {
                tab.call(
                    "Input.dispatchMouseEvent",
                    json!({ "type": kind, "x": x, "y": 150, "button": "right", "buttons": 2 }),
                );
                tab.frames(3);
            };
            tab.point_at(100.0, 150.0);
            let before = tab.ticks(30);
            drag("mousePressed", 100.0);
            drag("mouseMoved", 250.0);
            let turned = degrees_between(&before, &tab.ticks(60));
            tab.close();
            turned
        });
        assert!(in_chromium > 10.0 && (in_safari - in_chromium).abs() < 1.0, "{in_chromium} and {in_safari}");
    });
}
