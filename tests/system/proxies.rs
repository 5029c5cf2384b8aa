//! Proxies and tunnels between a player and the server.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

use antics_tests::system::{Browser, Process, Sandbox, Screen, Window, binary, isolated};

use crate::browser::SMALL;
use crate::internet::start_nginx;
use crate::{LAN, bot, host, in_sync, until_shown};

fn read_bytes(stream: &mut TcpStream, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

/// Takes a CONNECT or a SOCKS5 request for a host name, and returns that name.
fn shake_hands(client: &mut TcpStream) -> String {
    let mut head = read_bytes(client, 2);
    if let [5, methods] = head[..] {
        read_bytes(client, methods.into());
        client.write_all(&[5, 0]).unwrap();
        let length = read_bytes(client, 5)[4];
        head = read_bytes(client, usize::from(length) + 2);
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
    } else {
        while !head.ends_with(b"\r\n\r\n") {
            head.extend(read_bytes(client, 1));
        }
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
    }
    String::from_utf8_lossy(&head).into_owned()
}

/// A proxy that alone knows where `hub.example` is. Returns its port.
fn start_proxy() -> u16 {
    let listener = TcpListener::bind((LAN, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            assert!(shake_hands(&mut client).contains("hub.example"));
            let server = TcpStream::connect((LAN, 3536)).unwrap();
            for (mut from, mut to) in
                [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)]
            {
                std::thread::spawn(move || (std::io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both)));
            }
        }
    });
    port
}

fn start_behind(sandbox: &Sandbox, (variable, proxy): (&str, &str), line: &str) -> Process {
    sandbox.spawn(
        sandbox
            .command(binary("antics"), line)
            .env(variable, proxy)
            .env_remove("NO_PROXY")
            .env_remove("no_proxy"),
    )
}

#[test]
fn a_proxy_is_passed_by_on_the_lan_and_used_for_both_the_look_up_and_the_websocket_elsewhere() {
    isolated(|| {
        let (sandbox, port) = (Sandbox::new(), start_proxy());
        let dead = ("https_proxy", "http://127.0.0.1:9");
        let line = format!("host --bind {LAN} --room ANT234 --players 4 --ticks 120 {}", bot("Ann"));
        let ann = start_behind(&sandbox, dead, &line);
        let (near, far) = (ann.invite(), "http://hub.example:3536/#ANT234");
        let refusal = start_behind(&sandbox, dead, &format!("join {far} --headless")).wait().expect(1).errors;
        assert!(refusal.contains("through the proxy 127.0.0.1:9"), "{refusal}");

        let guests = [
            ("Bo", &near[..], ("ALL_PROXY", "socks5://127.0.0.1:9")),
            ("Cy", far, ("https_proxy", &format!("http://{LAN}:{port}"))),
            ("Di", far, ("ALL_PROXY", &format!("socks5h://{LAN}:{port}"))),
        ]
        .map(|(name, invite, proxy)| {
            start_behind(&sandbox, proxy, &format!("join {invite} --ticks 120 {}", bot(name)))
        });
        guests.into_iter().chain([ann]).for_each(|peer| drop(peer.wait().expect(0)));
        in_sync(&sandbox, &["Ann", "Bo", "Cy", "Di"], 2);
    });
}

#[test]
fn a_proxy_that_wants_a_login_https_to_a_plain_server_and_turn_over_tls_are_each_named() {
    isolated(|| {
        let (sandbox, listener) = (Sandbox::new(), TcpListener::bind((LAN, 0)).unwrap());
        let proxy = format!("http://{}", listener.local_addr().unwrap());
        let guest =
            start_behind(&sandbox, ("https_proxy", &proxy), "join http://hub.example/#ANT234 --headless");
        let (mut client, _) = listener.accept().unwrap();
        read_bytes(&mut client, "CONNECT".len());
        client.write_all(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n").unwrap();
        let errors = guest.wait().expect(1).errors;
        assert!(errors.contains("wants a login"), "{errors}");

        let ann = host(&sandbox, "Ann", &format!("--ice turns:ann:secret@{LAN}"));
        let secure = ann.invite().replace("http:", "https:");
        let errors = sandbox.run(&format!("join {secure} --headless")).expect(1).errors;
        assert!(errors.contains("does not speak HTTPS"), "{errors}");
        ann.wait_to_say("The native game needs one over UDP");
    });
}

const PASSING_WEBSOCKETS: &str = "proxy_pass http://10.77.0.1:3536; proxy_http_version 1.1; \
    proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;";

#[test]
fn a_proxy_that_drops_websockets_is_named_and_a_tunnel_gets_its_cookie() {
    isolated(|| {
        let sandbox = Sandbox::new();
        let ann = host(&sandbox, "Ann", "--room ANT234");
        ann.invite();
        let config = format!(
            "server {{ listen 8080; location / {{ proxy_pass http://{LAN}:3536; }} }}
             server {{ listen 8081;
               location / {{ add_header Set-Cookie pass=yes; {PASSING_WEBSOCKETS} }}
               location /rooms/ {{ if ($cookie_pass != yes) {{ return 401; }} {PASSING_WEBSOCKETS} }} }}"
        );
        let _nginx = start_nginx(&sandbox, &config, LAN, 8081);
        let [plain, guarded] = [8080, 8081].map(|port| format!("http://{LAN}:{port}/#ANT234"));
        let refusal = |invite: &str| sandbox.run(&format!("join {invite} --headless")).expect(1).errors;
        let names_the_cause =
            |text: &str| text.contains("proxy or tunnel on the way does not pass WebSockets");
        assert!(names_the_cause(&refusal(&plain)), "{}", refusal(&plain));
        assert!(refusal(&guarded).contains("wants a login or a cookie"));

        let browser = Browser::start(&sandbox, "");
        browser
            .open(&plain, SMALL, false)
            .until("the cause", |probe| names_the_cause(&probe["message"].to_string()));
        browser.open(&guarded, SMALL, false).until_screen("lobby");
    });
}

#[test]
fn a_public_address_with_no_scheme_is_tried_and_the_host_is_told_whether_it_works() {
    isolated(|| {
        let sandbox = Sandbox::new();
        sandbox.tool("ip", "address add 198.18.0.9/32 dev wire");
        let config = format!("server {{ listen 198.18.0.9:80; location / {{ {PASSING_WEBSOCKETS} }} }}");
        let _nginx = start_nginx(&sandbox, &config, "198.18.0.9", 80);
        host(&sandbox, "Ann", "--public-url 198.18.0.9 --ice none")
            .wait_to_say("but http://198.18.0.9/ does");

        let window = Window::open(&sandbox, &format!("host --bind {LAN}"));
        window.click("Another address");
        window.frames(10);
        window.click("Public URL of a tunnel or forwarded port");
        window.type_text("198.18.0.9");
        window.tap("Enter");
        until_shown(&window, "http://198.18.0.9/ works");
        window.photograph("public-address");
        window.click("Public URL of a tunnel or forwarded port");
        window.type_text(":81");
        window.tap("Enter");
        until_shown(&window, "does not work from here");
    });
}
