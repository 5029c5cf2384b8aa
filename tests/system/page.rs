//! What the page does for the game: capture, keys, sound, the clipboard, sizing and failures.

use antics_tests::system::{Browser, Sandbox, Screen, isolated, wait_for};
use serde_json::json;

use crate::browser::SMALL;
use crate::internet::{start_nginx, start_tls_front};
use crate::{LAN, host, number, until_true};

#[test]
fn capture_keys_sound_and_size_behave_in_a_match() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let native = host(&sandbox, "Ann", "--players 1 --mode roam");
        let browser = Browser::start(&sandbox, "--autoplay-policy=document-user-activation-required");
        let tab = browser.open(&native.invite(), SMALL, false);
        tab.until_screen("match");
        assert_eq!(tab.evaluate("anticsAudio.state"), "suspended");
        for _ in 0..2 {
            tab.until("capture", |probe| {
                tab.press(360.0, 200.0);
                probe["is_captured"] == true
            });
            // What the browser does on Esc, which it keeps from the page.
            tab.evaluate("document.exitPointerLock()");
            tab.until("the menu", |probe| probe["screen"] == "paused" && probe["is_captured"] == false);
            tab.click("Back to the match");
        }
        until_true(&tab, "anticsAudio.state === 'running'");

        tab.evaluate(
            "addEventListener('keydown', (event) => (window.kept ??= []).push(event.defaultPrevented))",
        );
        let (alt, shift) = (1, 8);
        for modifiers in [alt, shift, alt | shift] {
            for code in ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "KeyW", "KeyA", "KeyS", "KeyD"] {
                for kind in ["rawKeyDown", "keyUp"] {
                    tab.call(
                        "Input.dispatchKeyEvent",
                        json!({ "type": kind, "code": code, "modifiers": modifiers }),
                    );
                }
            }
        }
        assert_eq!(tab.evaluate("kept"), json!(vec![true; 24]));

        let limit = tab.evaluate("(gl => gl.getParameter(gl.MAX_TEXTURE_SIZE))(document.createElement('canvas').getContext('webgl2'))");
        for (width, height, ratio) in [(500, 400, 2.0), (390, 300, 3.5), (5000, 100, 3.5), (640, 400, 1.0)] {
            tab.resize(width, height, ratio);
            until_true(&tab, &format!("antics.clientWidth === {width} && antics.width >= {width}"));
            tab.frames(4);
            assert!(number(&tab.evaluate("antics.width")) <= number(&limit).min(f64::from(width) * 2.0));
        }
        assert_eq!((tab.status(), browser.complaints()), (String::new(), Vec::new()));
    });
}

#[test]
fn an_invite_pastes_once_and_copying_on_plain_http_falls_back_to_selected_text() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let (native, browser) = (host(&sandbox, "さくら", ""), Browser::start(&sandbox, ""));
        let invite = native.invite();
        let tab = browser.open(invite.split('#').next().unwrap(), SMALL, false);
        tab.click("Join");
        tab.click("Invite link or code");
        // Twice over, a code would have twelve letters.
        let code = &invite[invite.len() - 6..];
        tab.evaluate(&format!("addEventListener('copy', (event) => {{ event.clipboardData.setData('text/plain', '{code}'); event.preventDefault() }}, {{ once: true, capture: true }})"));
        let control = |kind| json!({ "type": kind, "code": "ControlLeft", "key": "Control" });
        tab.call("Input.dispatchKeyEvent", control("rawKeyDown"));
        tab.frames(2);
        for (letter, command) in [("c", "copy"), ("v", "paste")] {
            let code = format!("Key{}", letter.to_uppercase());
            for (kind, commands) in [("rawKeyDown", vec![command]), ("keyUp", vec![])] {
                let event = json!({ "type": kind, "code": code, "key": letter, "modifiers": 2, "commands": commands });
                tab.call("Input.dispatchKeyEvent", event);
            }
            tab.frames(3);
        }
        tab.call("Input.dispatchKeyEvent", control("keyUp"));
        tab.click("Join room");
        tab.until_screen("lobby");
        until_true(
            &tab,
            "performance.getEntriesByType('resource').some((entry) => entry.name.endsWith('DroidSansFallbackFull.ttf'))",
        );
        tab.frames(10);
        tab.photograph("browser-japanese");

        assert_eq!(tab.evaluate("typeof navigator.clipboard"), "undefined");
        tab.click("Copy link");
        until_true(&tab, "question.open");
        assert_eq!(tab.evaluate("answer.value.slice(answer.selectionStart, answer.selectionEnd)"), invite);
    });
}

#[test]
fn the_site_works_from_a_static_host_under_a_sub_path_and_runs_the_sync_test() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let site = crate::site().display().to_string();
        let config = format!(
            "include /etc/nginx/mime.types; server {{ listen 8080; location /games/antics/ {{ alias {site}/; }} }}"
        );
        let _nginx = start_nginx(&sandbox, &config, LAN, 8080);
        let (native, browser) = (host(&sandbox, "Ann", "--room ANT234"), Browser::start(&sandbox, ""));
        native.invite();

        let page = format!("http://{LAN}:8080/games/antics/");
        let tab = browser.open(&format!("{page}?synctest=2000&seed=5"), SMALL, false);
        let verdict =
            wait_for("the sync test", || Some(tab.status()).filter(|status| status.contains("checksum")));
        assert!(
            sandbox.run("synctest --ticks 2000 --seed 5").expect(0).output.trim_end().ends_with(&verdict)
        );
        browser.open(&format!("{page}?server={LAN}:3536#ANT234"), SMALL, false).until_screen("lobby");
        assert_eq!(browser.complaints(), [""; 0]);
    });
}

#[test]
fn a_plain_server_from_an_https_page_and_a_lack_of_webgl2_are_named() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let _servers = start_tls_front(&sandbox, LAN);
        let browser = Browser::start(&sandbox, "--ignore-certificate-errors");
        let tab = browser.open(&format!("https://{LAN}/?server=ws://{LAN}:3536#ANT234"), SMALL, false);
        tab.until("a message", |probe| probe["message"].to_string().contains("This page is on https"));
        drop(browser);

        let elsewhere = Sandbox::new();
        let browser = Browser::start(&elsewhere, "--ignore-certificate-errors --disable-webgl2");
        let tab = browser.open(&format!("https://{LAN}/"), SMALL, false);
        wait_for("a message", || tab.status().contains("needs WebGL2").then_some(()));
        tab.photograph("browser-no-webgl2");
    });
}
