//! A whole cup, on every kind of peer.

use antics_tests::system::{Browser, Sandbox, Screen, Window, isolated};
use serde_json::Value;

use crate::browser::{SMALL, keep_report};
use crate::{LAN, in_sync, join, seat_of, start_server, until_shown, until_told, walk};

fn until_round(screen: &impl Screen, number: u8, phase: &str) -> Value {
    screen.until(phase, |probe| probe["round"]["number"] == number && probe["round"]["phase"] == phase)
}

#[test]
#[ignore = "plays three rounds in real time"]
fn a_window_a_browser_and_a_latecomer_play_a_cup_through_a_host_crash_and_agree_on_the_standings() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let _server = start_server(&sandbox, &format!("--bind {LAN}"));
        let flags = format!("--server {LAN} --players 3 --bots 2 --mode cup --rounds 3 --length short");
        let mut ann = sandbox.start(&format!("host --headless --name Ann {flags}"));
        let (invite, browser) = (ann.invite(), Browser::start(&sandbox, ""));
        let window = Window::open(&sandbox, &format!("join {invite} --name Bo"));
        let tab = browser.open(&invite, SMALL, false);
        tab.click("Ready");
        window.photograph("cup-lobby");
        window.click("Ready");

        let mut modes = Vec::new();
        let mut latecomer = None;
        for round in 0..3 {
            modes.push(until_round(&window, round, "playing")["round"]["mode"].to_string());
            walk(&window, 3.0);
            walk(&tab, 3.0);
            window.photograph(&format!("cup-round-{round}"));
            tab.photograph(&format!("cup-browser-round-{round}"));
            if round == 0 {
                latecomer = Some(join(&sandbox, &invite, "Cy", ""));
                until_told(&window, "Cy joined");
                until_shown(&tab, "Standings");
                window.photograph("cup-standings");
            } else if round == 1 {
                ann.kill();
                until_told(&tab, "Ann lost the connection");
            }
        }
        modes.sort();
        assert_eq!(modes, [r#""ball""#, r#""hill""#, r#""race""#]);

        // A tie brings a decider, and two waits leave it time.
        window.until("the last round's end", |probe| probe["round"]["phase"] != "playing");
        let ended = window.until_screen("results");
        tab.until_screen("results");
        window.photograph("cup-podium");
        tab.photograph("cup-browser-podium");
        sandbox.write("Bo.json", ended["party"]["report"].to_string().as_bytes());
        keep_report(&sandbox, &tab, "Ant");
        latecomer.unwrap().terminate().expect(0);

        let reports = in_sync(&sandbox, &["Bo", "Ant", "Cy"], 60);
        let standings = reports[0]["standings"].as_array().unwrap();
        assert!(standings.len() >= 6 && standings[0]["cup_points"].as_u64() > Some(10), "{standings:?}");
        for report in &reports {
            assert_eq!(report["standings"], reports[0]["standings"]);
            assert_eq!(report["winner"], standings[0]["name"]);
            assert!(seat_of(report, "Ann")["bot"] == true && seat_of(report, "Cy")["bot"] == false);
        }
    });
}
