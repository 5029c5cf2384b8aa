//! Announcing rooms and finding them.

use antics_tests::system::{Machine, Sandbox, Screen, Window, isolated, isolated_headless, lan, wait_for};
use mdns_sd::{ServiceDaemon, ServiceInfo};

use crate::{LAN, start_server, until_shown};

fn find(machine: &Machine) -> Vec<String> {
    machine.start("find").wait().expect(0).output.lines().map(String::from).collect()
}

#[test]
fn another_machine_finds_the_announced_rooms_and_no_other() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [one, two, three] = lan(&sandbox);
        let _server = start_server(&sandbox, &format!("--bind {LAN}"));
        let quiet = two.start("host --headless --ice none");
        quiet.invite();
        assert_eq!(find(&three), [""; 0]);

        let mut own = one.start("host --headless --announce --ice none");
        let elsewhere = two.start(&format!("host --headless --announce --server {LAN}"));
        let links = [own.invite(), elsewhere.invite()];
        assert_eq!(find(&three), links);
        assert_eq!(find(&one), links);
        three.start(&format!("join {} --headless --ticks 1", links[0])).wait().expect(0);

        own.kill();
        elsewhere.terminate().expect(0);
        assert_eq!(find(&three), [""; 0]);
    });
}

#[test]
fn a_malformed_announcement_is_left_out_and_a_flood_is_cut_short() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let ([machine], stranger) = (lan(&sandbox), ServiceDaemon::new().unwrap());
        let announce = |port: u16, game: &str, code: &str, extra: (&str, &str)| {
            let (name, text) = (format!("room{port}"), [("game", game), ("code", code), extra]);
            let mut service =
                ServiceInfo::new("_antics._tcp.local.", &name, "stranger.local.", LAN, port, &text[..])
                    .unwrap();
            service.set_requires_probe(false);
            wait_for("the announcer", || stranger.register(service.clone()).ok());
        };
        announce(1, "Antics", "ANT234", ("host", "\u{1b}[2J\nhttp://forged/"));
        announce(2, "Pong", "ANT234", ("host", "Another game"));
        announce(3, "Antics", "ANT234\nhttp://forged/", ("host", "A bad code"));
        announce(4, "Antics", "ANT234", ("host", &"long".repeat(60)));
        announce(5, "Antics", "ANT234", ("server", "file:///etc/passwd"));
        announce(6, "Antics", "ANT234", ("server", "http://127.0.0.1:631"));
        wait_for("the one good room", || {
            (find(&machine) == [format!("http://{LAN}:1/#ANT234")]).then_some(())
        });

        (100..300).for_each(|port| announce(port, "Antics", "ANT234", ("host", "Flood")));
        wait_for("the flood", || {
            let count = find(&machine).len();
            assert!(count <= 32, "{count}");
            (count == 32).then_some(())
        });
    });
}

#[test]
fn games_nearby_follows_the_rooms_and_joins_one_and_the_lobby_announces() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let ([one, two], window) = (lan(&sandbox), Window::open(&sandbox, ""));
        window.click("Games nearby");
        until_shown(&window, "Searching");
        let mut crashing = one.start("host --headless --announce --ice none --name Ann");
        let _staying = two.start("host --headless --announce --ice none --name Bo");
        until_shown(&window, "Join Ann");
        until_shown(&window, "Join Bo");
        window.photograph("nearby");
        crashing.kill();
        window.until("Ann to go", |probe| probe["widgets"]["Join Ann"].is_null());
        window.click("Join Bo");
        window.until("Bo's lobby", |probe| probe["party"]["members"] == 2);

        ["Leave", "Host"].into_iter().for_each(|label| window.click(label));
        let link = window.until_screen("lobby")["party"]["invite"].as_str().unwrap().to_owned();
        for is_announced in [true, false] {
            assert_eq!(find(&one).contains(&link), !is_announced);
            window.click("Show nearby");
        }
        assert!(!find(&one).contains(&link));
    });
}
