//! The page in the two other engines.

use std::process::Command;

use antics_tests::system::{DrivenPage, Sandbox, Screen, isolated};
use serde_json::{Value, json};

use crate::{host, in_sync, number, seat_of, until_form, until_grass_is_drawn, walk};

/// Returns whether it has WebRTC.
fn joins_and_plays(sandbox: &Sandbox, name: &str, driver: &mut Command, capabilities: &Value) -> bool {
    let ann = host(sandbox, "Ann", "--bots 2");
    let page = DrivenPage::open(sandbox, driver, capabilities, &ann.invite());
    page.click("Your name");
    ["b", "o"].into_iter().for_each(|key| page.tap(key));
    page.photograph(&format!("{name}-lobby"));
    page.click("Ready");
    page.until_screen("match");
    walk(&page, 5.0);
    page.tap("2");
    until_form(&page, "car");
    assert!(!ann.errors().contains("cannot keep up"), "a bot may have done that");
    until_grass_is_drawn(&page, name);
    let played = page.until("1,200 ticks", |probe| number(&probe["party"]["report"]["ticks"]) >= 1260.0);
    ann.terminate().expect(0);
    sandbox.write("bo.json", played["party"]["report"].to_string().as_bytes());
    assert!(number(&seat_of(&in_sync(sandbox, &["Ann", "bo"], 20)[0], "bo")["travelled_m"]) >= 5.0);
    let has_webrtc = page.evaluate("'RTCPeerConnection' in window") == true;
    println!("{}, with WebRTC: {has_webrtc}", page.evaluate("navigator.userAgent"));
    assert_eq!(played["party"]["report"]["relayed_peers"], u8::from(!has_webrtc));
    has_webrtc
}

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn firefox_plays_directly() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let mut driver = sandbox.command(std::env::var("GECKODRIVER").unwrap_or("geckodriver".into()), "");
        // The JSON viewer has an origin of its own, from which the site's settings cannot be set.
        let preferences = json!({ "webgl.force-enabled": true, "devtools.jsonview.enabled": false });
        let options = json!({ "moz:firefoxOptions": { "prefs": preferences } });
        assert!(joins_and_plays(&sandbox, "firefox", &mut driver, &options));
    });
}

#[test]
#[ignore = "needs `cargo verify --platforms`"]
fn webkit_plays_by_the_relay_if_it_must() {
    isolated(|| {
        let sandbox = Sandbox::new();
        joins_and_plays(&sandbox, "webkit", &mut sandbox.command("WebKitWebDriver", ""), &json!({}));
    });
}
