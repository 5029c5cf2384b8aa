//! Names and chat in other scripts, and the ways that they are typed.

use antics_tests::system::{Browser, Sandbox, Screen, Tab, Window, isolated};
use serde_json::json;

use crate::browser::SMALL;
use crate::{host, join, until_true};

const NAMES: [(&str, &str); 4] = [
    ("张伟们", "DroidSansFallbackFull"),
    ("민준", "NanumSquareRoundB"),
    ("محمد", "NotoSansArabic"),
    ("สมชาย", "NotoSansThai"),
];

fn has_fetched(font: &str) -> String {
    format!("performance.getEntriesByType('resource').some((entry) => entry.name.includes('{font}'))")
}

fn until_named(screen: &impl Screen, name: &str) {
    screen.until(name, |probe| {
        probe["party"]["room"]["names"].as_array().is_some_and(|names| names.contains(&name.into()))
    });
}

/// With the focus in its name field.
fn open_lobby<'a>(browser: &'a Browser, invite: &str) -> Tab<'a> {
    let tab = browser.open(invite, SMALL, false);
    tab.click("Your name");
    tab
}

#[test]
fn a_page_fetches_a_scripts_font_when_a_name_needs_it_and_no_sooner() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) = (host(&sandbox, "Ann", "--players 8"), Browser::start(&sandbox, ""));
        let tab = browser.open(&native.invite(), (1280, 720), false);
        tab.place("Ready");
        assert_eq!(tab.evaluate(&has_fetched(".ttf")), false);
        let mut guests = Vec::new();
        for (name, font) in NAMES {
            assert_eq!(tab.evaluate(&has_fetched(font)), false);
            guests.push(join(&sandbox, &native.invite(), name, ""));
            until_true(&tab, &has_fetched(font));
        }
        tab.click("Say something");
        tab.call(
            "Input.insertText",
            json!({ "text": "مرحبا يا أصدقاء، هل نلعب 3 جولات (أو أكثر) مع Ann الليلة؟" }),
        );
        tab.tap("Enter");
        native.wait_to_say("مرحبا يا أصدقاء");
        tab.frames(10);
        tab.photograph("scripts");
        assert_eq!(browser.complaints(), [""; 0]);
    });
}

#[test]
fn an_input_method_composes_a_name_and_its_enter_is_not_the_games() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) = (host(&sandbox, "Ann", ""), Browser::start(&sandbox, ""));
        let tab = open_lobby(&browser, &native.invite());
        for part in ["ㅁ", "미", "민"] {
            tab.call(
                "Input.imeSetComposition",
                json!({ "text": part, "selectionStart": 1, "selectionEnd": 1 }),
            );
            tab.frames(2);
        }
        tab.call(
            "Input.dispatchKeyEvent",
            json!({ "type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229 }),
        );
        tab.call("Input.insertText", json!({ "text": "민" }));
        tab.frames(2);
        tab.call("Input.insertText", json!({ "text": "준" }));
        until_named(&tab, "민준");
        drop(browser);

        // Natively, X's own input method composes a dead key with its letter.
        let window = Window::open(&sandbox, &format!("join {}", native.invite()));
        window.on_display("setxkbmap", "us -variant intl");
        window.click("Your name");
        ["Z", "o", "dead_diaeresis", "e"].into_iter().for_each(|key| window.tap(key));
        until_named(&window, "Zoë");
    });
}

#[test]
fn altgr_as_windows_sends_it_types_its_letter() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) = (host(&sandbox, "Ann", ""), Browser::start(&sandbox, ""));
        let tab = open_lobby(&browser, &native.invite());
        let keys = [("Control", "ControlLeft", ""), ("AltGraph", "AltRight", ""), ("@", "KeyQ", "@")];
        for (key, code, text) in keys {
            let modifiers = if key == "Control" { 2 } else { 0 };
            tab.call(
                "Input.dispatchKeyEvent",
                json!({ "type": "keyDown", "key": key, "code": code, "text": text, "modifiers": modifiers }),
            );
            tab.frames(2);
        }
        for (key, code, _) in keys {
            tab.call("Input.dispatchKeyEvent", json!({ "type": "keyUp", "key": key, "code": code }));
        }
        until_named(&tab, "@");
    });
}
