//! The server as an operator runs it: signals, the environment and metrics.

use std::net::UdpSocket;

use antics_tests::system::signalling::{Guest, get, get_json};
use antics_tests::system::{Browser, Process, Sandbox, Screen, binary, isolated, isolated_headless};
use serde_json::json;
use tungstenite::Message;

use crate::browser::SMALL;
use crate::{LAN, bot, join, play_on, start_server, until_told};

fn with_variables(sandbox: &Sandbox, flags: &str, variables: &[(&str, &str)]) -> Process {
    sandbox.spawn(sandbox.command(binary("antics-server"), flags).envs(variables.iter().copied()))
}

#[test]
fn each_usual_signal_stops_it_cleanly_and_a_client_that_never_answers_does_not_hold_it() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        for signal in ["-TERM", "-INT", "-HUP"] {
            let server = start_server(&sandbox, "--bind 127.0.0.1");
            let mut guest = Guest::enter("127.0.0.1:3536", "ANT234", true).unwrap();
            server.signal(signal);
            server.wait().expect(0);
            let Message::Close(Some(close)) = guest.socket.read().unwrap() else { panic!("no goodbye") };
            assert_eq!(u16::from(close.code), 1001);
        }
    });
}

#[test]
fn players_are_told_of_a_stop_and_play_on() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let server = start_server(&sandbox, &format!("--bind {LAN}"));
        let ann = sandbox.start(&format!("host --server {LAN} --players 3 {}", bot("Ann")));
        let (_bo, browser) = (join(&sandbox, &ann.invite(), "Bo", ""), Browser::start(&sandbox, ""));
        let tab = browser.open(&ann.invite(), SMALL, false);
        tab.click("Ready");
        play_on(&sandbox, "Ann", 60);
        server.terminate().expect(0);
        ann.wait_to_say("The server has been shut down");
        until_told(&tab, "The server has been shut down");
        play_on(&sandbox, "Bo", 120);
    });
}

#[test]
fn the_environment_sets_what_no_flag_does() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let variables = [
            ("ANTICS_BIND", "127.0.0.1"),
            ("ANTICS_PORT", "4000"),
            ("ANTICS_PUBLIC_URL", ""),
            ("ANTICS_MAX_ROOMS", "1"),
            ("ANTICS_ICE", "stun:one.example, turn:ann:secret@two.example\r"),
        ];
        let server = with_variables(&sandbox, "", &variables);
        assert_eq!(server.first_line("listening: "), "http://127.0.0.1:4000/");
        let named = get_json("127.0.0.1:4000", "/rooms/ANT234")["ice"].take();
        assert_eq!(named, json!(["stun:one.example", "turn:ann:secret@two.example"]));
        let _first = Guest::enter("127.0.0.1:4000", "ANT234", true).unwrap();
        assert_eq!(Guest::enter("127.0.0.1:4000", "BUG234", true).err(), Some(503));

        let overruled = with_variables(&sandbox, "--port 4001 --ice turn:ann:a,b@three.example", &variables);
        assert_eq!(overruled.first_line("listening: "), "http://127.0.0.1:4001/");
        assert_eq!(get_json("127.0.0.1:4001", "/rooms/ANT234")["ice"], json!(["turn:ann:a,b@three.example"]));
        assert!(!with_variables(&sandbox, "--help", &variables).wait().expect(0).output.contains("secret"));
        for name in ["ANTICS_PORT", "ANTICS_ICE"] {
            let errors = with_variables(&sandbox, "", &[(name, "nonsense")]).wait().expect(2).errors;
            assert!(errors.contains(name), "{errors}");
        }
    });
}

#[test]
fn metrics_count_what_happens_and_stun_answers_only_requests() {
    isolated_headless(|| {
        let (sandbox, address) = (Sandbox::new(), format!("{LAN}:3536"));
        let _server = start_server(&sandbox, "");
        let [mut ann, mut bo] = [true, false].map(|create| Guest::enter(&address, "ANT234", create).unwrap());
        Guest::enter(&address, "BUG234", false).err().unwrap();
        ann.socket.send(Message::binary([&bo.id.as_bytes()[..], &[7; 100]].concat())).unwrap();
        bo.socket.read().unwrap();

        let socket = UdpSocket::bind((LAN, 0)).unwrap();
        let stun = |kind: [u8; 2], id: u8| [&kind[..], &[0, 0, 0x21, 0x12, 0xa4, 0x42], &[id; 12]].concat();
        for packet in [vec![], vec![0xff; 1400], stun([1, 1], 1), stun([0, 1], 2)] {
            socket.send_to(&packet, &address).unwrap();
        }
        let mut answer = [0; 100];
        assert_eq!((socket.recv(&mut answer).unwrap(), &answer[8..20]), (40, &[2; 12][..]));

        let metrics = get(&address, "/metrics", "");
        for line in [
            "rooms 1",
            "connections 2",
            "rooms_opened_total 1",
            "connections_refused_total{status=\"404\"} 1",
            "relayed_bytes_total 100",
            "stun_requests_total 1",
        ] {
            assert!(metrics.contains(&format!("\nantics_{line}\n")), "{line} is not in {metrics}");
        }
    });
}

#[test]
fn under_nohup_a_server_and_a_host_outlast_their_terminal() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let start = |name, line: &str| {
            sandbox.spawn(sandbox.command("nohup", "").arg(binary(name)).args(line.split_whitespace()))
        };
        let server = start("antics-server", &format!("--bind {LAN}"));
        let line = format!("host --server {} {}", server.first_line("listening: "), bot("Ann"));
        let ann = start("antics", &line);
        let link = ann.invite();
        server.signal("-HUP");
        ann.signal("-HUP");
        join(&sandbox, &link, "Bo", "--ticks 60").wait().expect(0);
        server.terminate().expect(0);
    });
}

#[test]
fn doubtful_settings_are_warned_of_and_a_host_that_is_cut_off_backs_off() {
    isolated_headless(|| {
        let (sandbox, address) = (Sandbox::new(), format!("{LAN}:3536"));
        let doubtful = "--port 0 --web nowhere --ice turn:a:b@one.example --ice turn:c:d@two.example";
        let errors = start_server(&sandbox, doubtful).terminate().expect(0).errors;
        assert!(
            errors.contains("nowhere is not a folder") && errors.contains("different logins"),
            "{errors}"
        );

        let server = start_server(&sandbox, "--kb-per-second 0");
        server.wait_to_say("a limit of 0");
        let ann = sandbox.start(&format!("host --server {LAN} {}", bot("Ann")));
        ann.wait_to_say("The server is gone");
        let metrics = get(&address, "/metrics", "");
        let count = metrics.lines().find_map(|line| line.strip_prefix("antics_connections_cut_off_total "));
        assert!(count.unwrap().parse::<u32>().unwrap() < 20, "{metrics}");
    });
}
