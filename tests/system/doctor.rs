//! `antics doctor` and its button, against each fault that it names.

use antics_tests::system::signalling::get;
use antics_tests::system::{Browser, Home, Sandbox, Screen, Window, isolated, isolated_headless, two_homes};

use crate::internet::{SERVER, start_coturn, start_nginx, start_tls_front};
use crate::{LAN, start_server, until_shown};

/// Each of `troubles` is a step, its verdict and part of its text. No other step may have any.
#[track_caller]
fn diagnoses(home: &Home, line: &str, troubles: &[(&str, &str, &str)]) -> String {
    let status = troubles.iter().any(|(_, verdict, _)| *verdict == "failed");
    let output = home.start(&format!("doctor {line}")).wait().expect(status.into()).output;
    let lines: Vec<_> =
        output.lines().map(|line| (line.split_whitespace().collect::<Vec<_>>(), line)).collect();
    let steps: Vec<_> = lines.iter().map(|(words, _)| words[0]).filter(|&step| step != "room").collect();
    assert_eq!(steps, ["name", "HTTP", "WebSocket", "STUN", "TURN", "NAT"], "{output}");
    let found: Vec<_> = lines.iter().filter(|(words, _)| !["ok", "skipped"].contains(&words[1])).collect();
    assert_eq!(found.len(), troubles.len(), "{output}");
    for ((words, line), (step, verdict, text)) in found.into_iter().zip(troubles) {
        assert!(words[..2] == [*step, *verdict] && line.contains(text), "{output}");
    }
    println!("$ antics doctor {line}\n{output}");
    output
}

#[test]
fn each_fault_on_the_way_to_the_server_is_named_and_no_room_is_entered() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let ([home, _], _servers) = (two_homes(&sandbox, "open"), start_tls_front(&sandbox, SERVER));
        let _plain = start_server(&sandbox, "--port 3530");
        let host = sandbox.start(&format!("host --headless --room ANT234 --server {SERVER}:3530"));
        let healthy = diagnoses(&home, &host.invite(), &[]);
        assert_eq!(healthy.matches(" ok ").count(), 6, "{healthy}");
        assert!(get("127.0.0.1:3530", "/metrics", "").contains("antics_connections_accepted_total 1\n"));
        diagnoses(&home, &format!("https://{SERVER}"), &[]);

        // So that the look-up fails at once, as it does where there is a name server.
        home.on_router("nft add chain ip home names { type filter hook forward priority 0 ; }");
        home.on_router("nft add rule ip home names th dport 53 reject");
        diagnoses(
            &home,
            "http://no-such-name.invalid/#ANT234",
            &[("name", "failed", "name no-such-name.invalid")],
        );
        diagnoses(&home, &format!("{SERVER}:9"), &[("HTTP", "failed", "Port 9 of 198.18.0.1 is closed")]);
        diagnoses(&home, "198.18.2.2", &[("HTTP", "failed", "a firewall or router keeps the port closed")]);
        diagnoses(&home, &format!("{SERVER}:3530/#BUG234"), &[("room", "failed", "Nobody is hosting")]);
        // The certificate is for the other address.
        diagnoses(&home, "https://198.18.1.1", &[("HTTP", "failed", "bad certificate")]);
        let untrusted = sandbox.run(&format!("doctor https://{SERVER}")).expect(1).output;
        assert!(untrusted.contains("bad certificate"), "{untrusted}");

        let site = "server { listen 8080; location / { proxy_pass http://127.0.0.1:3530; } }
            server { listen 8081; return 301 http://198.18.0.1:3530$request_uri; }";
        let elsewhere = Sandbox::new();
        let _proxy = start_nginx(&elsewhere, site, SERVER, 8080);
        diagnoses(&home, &format!("{SERVER}:8080"), &[("WebSocket", "failed", "does not pass WebSockets")]);
        diagnoses(&home, &format!("{SERVER}:8081"), &[("WebSocket", "failed", "redirects")]);
        diagnoses(&home, &format!("{SERVER}:443"), &[("HTTP", "failed", "may need https://")]);
        diagnoses(&home, "localhost", &[("HTTP", "failed", "this very computer")]);
        let _full = start_server(&sandbox, "--port 3520 --max-rooms 0");
        diagnoses(&home, &format!("{SERVER}:3520"), &[("WebSocket", "failed", "is full")]);
        assert!(get("127.0.0.1:3520", "/metrics", "").contains("refused_total{status=\"503\"} 1\n"));
        for bad in ["ANT234", "ftp://x", "http://x/#short", "--ice nonsense"] {
            sandbox.run(&format!("doctor {bad}")).expect(2);
        }
    });
}

#[test]
fn blocked_udp_a_symmetric_nat_and_a_wrong_turn_login_are_named_and_leave_play_possible() {
    isolated_headless(|| {
        let sandbox = Sandbox::new();
        let [home, strict] = two_homes(&sandbox, "open");
        let (_server, _coturn) = (start_server(&sandbox, ""), start_coturn(&sandbox, ""));
        let turn = |password| format!("{SERVER} --ice turn:antics:{password}@{SERVER}");
        assert!(diagnoses(&home, &turn("CHANGE-ME"), &[]).contains("takes the login"));
        diagnoses(&home, &turn("wrong"), &[("TURN", "warning", "refused the user name or password")]);

        strict.on_router("nft insert rule ip home out oifname wan masquerade fully-random");
        diagnoses(&strict, SERVER, &[("NAT", "warning", "Symmetric")]);
        diagnoses(&strict, &format!("--ice stun:{SERVER}"), &[("NAT", "warning", "may be symmetric")]);
        // Another port, and the same one for every destination, is not symmetric.
        strict.on_router("nft insert rule ip home out oifname wan meta l4proto udp masquerade to :7000");
        diagnoses(&strict, SERVER, &[]);

        home.on_router("nft add chain ip home strict { type filter hook forward priority 0 ; }");
        home.on_router("nft add rule ip home strict meta l4proto udp drop");
        diagnoses(&home, SERVER, &[("STUN", "warning", "UDP is blocked")]);
        sandbox.tool("ip", "-n home1 route delete default");
        diagnoses(&home, &format!("--ice stun:{SERVER}"), &[("STUN", "warning", "no route")]);
        diagnoses(&home, "--ice stun:no-such-name.invalid", &[("STUN", "warning", "No address was found")]);
    });
}

#[test]
fn a_join_that_fails_offers_the_checks_in_the_window_and_in_a_browser() {
    isolated(|| {
        let (sandbox, link) = (Sandbox::new(), format!("http://{LAN}:3536/#ANT234"));
        let errors = sandbox.run(&format!("join {link} --headless")).expect(1).errors;
        assert!(errors.contains(&format!("antics doctor {link}")), "{errors}");

        let window = Window::open(&sandbox, &format!("join {link}"));
        window.click("Check the connection");
        until_shown(&window, &format!("Port 3536 of {LAN} is closed"));
        let _server = start_server(&sandbox, "");
        window.click("Check again");
        expect_only_the_room_missing(&window, "doctor");
        drop(window);

        let browser = Browser::start(&sandbox, "");
        let tab = browser.open(&link, (844, 390), true);
        tab.click("Check the connection");
        expect_only_the_room_missing(&tab, "browser-doctor");
    });
}

fn expect_only_the_room_missing(screen: &impl Screen, picture: &str) {
    for text in ["room       failed", "WebSocket  ok", "STUN       ok", "You cannot play there"] {
        until_shown(screen, text);
    }
    screen.photograph(picture);
    screen.click("Back");
    until_shown(screen, "Try again");
}
