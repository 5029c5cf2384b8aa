//! The signalling server, over loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use antics_server::{Config, Limits, Server};
use antics_tests::system::signalling::{Guest, get, get_json};
use serde_json::json;
use tungstenite::Message;

fn start(config: Config, limits: Limits) -> (Server, String) {
    let server =
        Server::start(Config { bind: Ipv4Addr::LOCALHOST.into(), port: 0, ..config }, &[], limits).unwrap();
    let address = server.local_address().to_string()["http://".len()..].trim_end_matches('/').to_owned();
    (server, address)
}

#[test]
fn rooms_are_isolated_and_freed() {
    let (_server, address) = start(Config::default(), Limits::default());
    assert_eq!(Guest::enter(&address, "ANT234", false).err(), Some(404));
    let [mut host, mut outsider] =
        ["ANT234", "BEE567"].map(|code| Guest::enter(&address, code, true).unwrap());
    let mut guest = Guest::enter(&address, "ant234", false).unwrap();
    assert_eq!(host.read_json(), json!({ "NewPeer": guest.id }));

    let signal =
        |data: &str| Message::text(json!({ "Signal": { "receiver": host.id, "data": data } }).to_string());
    outsider.socket.send(signal("from outside")).unwrap();
    outsider.socket.send(Message::binary(vec![])).unwrap();
    assert_eq!(outsider.socket.read().unwrap(), Message::binary(vec![]));
    guest.socket.send(signal("hello")).unwrap();
    guest.socket.send(Message::binary([host.id.as_bytes(), &b"relayed"[..]].concat())).unwrap();
    assert_eq!(host.read_json(), json!({ "Signal": { "sender": guest.id, "data": "hello" } }));
    assert_eq!(host.socket.read().unwrap(), Message::binary([guest.id.as_bytes(), &b"relayed"[..]].concat()));

    let info = get_json(&address, "/rooms/ANT234");
    assert_eq!(
        (&info["exists"], &info["ice"], &info["names"]),
        (&json!(true), &json!([]), &json!(["Ant", "Ant"]))
    );
    drop((host, outsider, guest));
    antics_tests::system::wait_for("the rooms to be freed", || {
        (get_json(&address, "/health") == json!({ "ok": true, "rooms": 0, "connections": 0 })).then_some(())
    });
}

#[test]
fn simultaneous_joiners_all_meet() {
    let (_server, address) = start(Config::default(), Limits::default());
    let mut guests: Vec<Guest> = std::thread::scope(|scope| {
        let entering: Vec<_> =
            (0..8).map(|_| scope.spawn(|| Guest::enter(&address, "ANT234", true).unwrap())).collect();
        entering.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let last = Guest::enter(&address, "ANT234", false).unwrap();
    let introductions = guests
        .iter_mut()
        .map(|guest| (0..).take_while(|_| guest.read_json()["NewPeer"] != json!(last.id)).count());
    assert_eq!(introductions.sum::<usize>(), 8 * 7 / 2);
}

#[test]
fn rooms_connections_message_size_and_rate_are_limited() {
    let (_server, address) = start(
        Config::default(),
        Limits { max_rooms: 2, max_connections: 26, kb_per_second: 4, ..Limits::default() },
    );
    let enter = |code| Guest::enter(&address, code, true);
    let mut crowd: Vec<_> = (0..24).map(|_| enter("ANT234").unwrap()).collect();
    let mut second = enter("BEE567").unwrap();
    assert_eq!(
        [enter("ANT234").err(), enter("CAT892").err(), enter("nonsense").err()],
        [Some(409), Some(503), Some(400)]
    );
    let third = enter("BEE567").unwrap();
    assert_eq!(enter("BEE567").err(), Some(503));

    let is_dropped = |guest: &mut Guest, messages: Vec<Message>| {
        messages.into_iter().for_each(|message| _ = guest.socket.send(message));
        guest.socket.send(Message::binary(vec![])).ok();
        std::iter::from_fn(|| guest.socket.read().ok()).all(|message| message != Message::binary(vec![]))
    };
    let to_nobody = |bytes| Message::binary(vec![7; bytes]);
    assert!(!is_dropped(&mut second, vec![to_nobody(30_000), Message::text("\"KeepAlive\"")]));
    assert!(is_dropped(&mut crowd[0], vec![to_nobody(33_000)]));
    assert!(is_dropped(&mut crowd[1], vec![to_nobody(30_000); 3]));
    assert!(is_dropped(&mut crowd[2], vec![Message::text("{")]));
    drop(third);
}

#[test]
fn a_public_server_offers_stun_and_allows_other_origins() {
    let (_server, address) = start(
        Config { public_url: "https://hub.example".parse().ok(), ..Config::default() },
        Limits::default(),
    );
    assert!(get_json(&address, "/rooms/ANT234")["ice"][0].as_str().unwrap().starts_with("stun:"));
    assert!(
        get(&address, "/rooms/ANT234", "origin: https://pages.example\r\n")
            .contains("access-control-allow-origin: *")
    );
    let mut raw = TcpStream::connect(&address).unwrap();
    raw.write_all(b"\x16\x03\x01 not http\r\n\r\n").unwrap();
    raw.read_to_end(&mut Vec::new()).ok();
    assert_eq!(get_json(&address, "/health")["ok"], true);
}

#[test]
fn the_site_is_explained_then_awaited_then_served_precompressed() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    let (_server, address) =
        start(Config { web: Some(site.clone()), ..Config::default() }, Limits::default());
    assert!(get(&address, "/", "").contains("cargo web"));

    let lock = std::fs::File::create(site.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    assert!(
        get(&address, "/", "").contains("location.reload")
            && get_json(&address, "/rooms/ANT234")["site"] == "building"
    );
    std::fs::write(site.with_extension("progress"), "42").unwrap();
    assert!(
        get(&address, "/", "").contains("42% done")
            && get_json(&address, "/rooms/ANT234")["site_percent"] == 42
    );
    std::fs::create_dir_all(site.join("build-1")).unwrap();
    for name in ["index.html", "build-1/a.wasm", "build-1/a.wasm.br", "build-1/a.wasm.gz", "../secret"] {
        std::fs::write(site.join(name), format!("<{name}>")).unwrap();
    }
    lock.unlock().unwrap();
    assert!(get_json(&address, "/rooms/ANT234")["site_percent"].is_null());

    let has = |path, header, parts: &[&str]| {
        assert!(
            parts.iter().all(|part| get(&address, path, header).contains(part)),
            "{}",
            get(&address, path, header)
        )
    };
    has("/", "", &["<index.html>", "cache-control: no-cache"]);
    has(
        "/build-1/a.wasm",
        "accept-encoding: gzip, br\r\n",
        &["a.wasm.br>", "content-encoding: br", "immutable", "application/wasm"],
    );
    has("/build-1/a.wasm", "accept-encoding: gzip, deflate\r\n", &["a.wasm.gz>", "content-encoding: gzip"]);
    has("/build-2/a.wasm", "", &["404", "no-cache"]);
    has("/../secret", "", &["404"]);
}

#[test]
fn a_connection_that_sends_nothing_or_never_finishes_its_request_is_closed() {
    let (_server, address) = start(Config::default(), Limits::default());
    let openings: [&[u8]; 3] = [b"", b"GET /health HTT", b"GET /health HTTP/1.1\r\nhost: a\r\n\r\n"];
    let mut member = Guest::enter(&address, "ANT234", true).unwrap();
    let streams = openings.map(|opening| {
        let mut stream = TcpStream::connect(&address).unwrap();
        stream.write_all(opening).unwrap();
        stream
    });
    for mut stream in streams {
        // Only bounds a failure.
        stream.set_read_timeout(Some(std::time::Duration::from_secs(40))).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    member.socket.send(Message::binary(vec![])).unwrap();
    assert_eq!(member.socket.read().unwrap(), Message::binary(vec![]), "a WebSocket has its own deadline");
}

#[test]
fn a_look_up_says_why_a_connection_would_be_refused() {
    let (_server, address) = start(Config::default(), Limits { max_rooms: 1, ..Limits::default() });
    let _host = Guest::enter(&address, "ANT234", true).unwrap();
    let refusals =
        ["ANT234", "BEE567"].map(|code| get_json(&address, &format!("/rooms/{code}"))["refusal"].take());
    assert_eq!(refusals, [json!(null), json!("this server is full")]);
}
