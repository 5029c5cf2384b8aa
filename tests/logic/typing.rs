//! What people type.

use antics_room::{AddressError, IceServer, Invite, RoomCode, ServerAddress, clean_name, tell_apart};

#[track_caller]
fn check_invite(typed: &str, server: Option<&str>) {
    let invite: Invite = typed.parse().unwrap_or_else(|error| panic!("{typed}: {error}"));
    assert_eq!(
        (invite.code.to_string().as_str(), invite.server.map(|server| server.to_string()).as_deref()),
        ("ANT234", server),
        "{typed}"
    );
}

#[test]
fn codes() {
    for typed in [
        "ant234",
        "  ANT 234\n",
        "ANT-234",
        "ant–234",
        "\"ANT234\"",
        "`ANT234`",
        "“ANT234”",
        "ＡＮＴ２３４",
        "ANT\u{200b}234",
        "#ANT234",
        "ANT234.",
    ] {
        check_invite(typed, None);
    }
    assert_eq!("ANT23".parse::<RoomCode>(), Err(AddressError::CodeLength));
    for look_alike in ['0', 'O', '1', 'I', 'L'] {
        assert_eq!(
            format!("ANT23{look_alike}").parse::<RoomCode>(),
            Err(AddressError::CodeLetter(look_alike))
        );
    }
    assert!((0..200).map(|_| RoomCode::random()).all(|code| code.to_string().parse() == Ok(code)));
}

#[test]
fn links() {
    let plain = [
        "http://10.0.0.5:3536/#ANT234",
        "10.0.0.5:3536/#ant234",
        "10.0.0.5#ANT234",
        "invite: http://10.0.0.5:3536/#ANT234\n",
        "Come and play! http://10.0.0.5:3536/#ANT234, see you there",
        "http://10.0.0.5:3536/#ANT 234",
        "(http://10.0.0.5:3536/#ANT234).",
        "<http://10.0.0.5:3536/#ANT234>",
        "[http://10.0.0.5:3536/#ANT234]",
        "http://10.0.0.5:3536/#ANT234]",
    ];
    let tracked = [
        "http://10.0.0.5:3536/?utm_source=x&fbclid=1#ANT234",
        "http://10.0.0.5:3536/#ANT234?utm_source=x",
        "http://10.0.0.5:3536/index.html#ANT234",
    ];
    plain.into_iter().chain(tracked).for_each(|typed| check_invite(typed, Some("http://10.0.0.5:3536/")));
    check_invite("HTTPS://Example.org/games/antics#ANT234", Some("https://example.org/games/antics/"));
    check_invite(
        "https://pages.example/antics/?server=wss://hub.example/a#ANT234",
        Some("https://hub.example/a/"),
    );
    check_invite("http://[fd00::1]:9/#ANT234", Some("http://[fd00::1]:9/"));
    assert_eq!("http://10.0.0.5:3536/".parse::<Invite>(), Err(AddressError::NoCode));
    assert!("http://one.example/#ANT234 or http://two.example/#BUG234".parse::<Invite>().is_err());

    let (page, server) =
        ("https://pages.example/antics".parse().unwrap(), "https://hub.example".parse().unwrap());
    check_invite(&Invite::link(&page, &server, "ANT234".parse().unwrap()), Some("https://hub.example/"));
}

#[test]
fn servers() {
    let cases = [
        ("hub", "http://hub:3536/"),
        ("hub:99", "http://hub:99/"),
        ("xn--hb-via.example", "http://xn--hb-via.example:3536/"),
        ("hub:80", "http://hub/"),
        (" http://hub/ ", "http://hub/"),
        ("https://hub", "https://hub/"),
        ("ws://hub:99/", "http://hub:99/"),
        ("wss://hub/antics/", "https://hub/antics/"),
        ("[::1]", "http://[::1]:3536/"),
        ("[::1]:99", "http://[::1]:99/"),
        ("0.0.0.0:99", "http://127.0.0.1:99/"),
    ];
    for (typed, expected) in cases {
        assert_eq!(typed.parse::<ServerAddress>().unwrap().to_string(), expected);
    }
    for typed in ["", "ftp://hub", "hub:port", "hub:99999", "HÂb", "H%C3%82b", "http:///HÂb"] {
        assert_eq!(typed.parse::<ServerAddress>(), Err(AddressError::Server), "{typed}");
    }
    let reach = |typed: &str| {
        typed.parse::<ServerAddress>().map(|server| (server.is_loopback(), server.is_private())).unwrap()
    };
    assert_eq!(
        ["localhost", "192.168.1.9", "203.0.113.9", "example.org"].map(reach),
        [(true, true), (false, true), (false, false), (false, false)]
    );
}

#[test]
fn names() {
    for kept in ["Žofie", "Жанна", "さくら", "<b>#1</b>", "\"O'Neil\"", "👨‍👩‍👧 ❤️"]
    {
        assert_eq!(clean_name(kept), kept);
    }
    assert_eq!(clean_name("  Ada\u{202e}\u{7}\u{1b} \t"), "Ada");
    assert_eq!(clean_name(&"e\u{301}".repeat(30)), "e\u{301}".repeat(24));
    assert_eq!(clean_name(&"👨‍👩‍👧".repeat(30)), "👨‍👩‍👧".repeat(24));
    for invisible in ["", "   ", "\u{200b}\u{3164}\u{2800}", "\u{feff}\n"] {
        assert_eq!(clean_name(invisible), "Ant");
    }
    assert_eq!(tell_apart("A\u{200b}da", &["Ada".into(), "Ada (2)".into()]), "A\u{200b}da (3)");
}

#[test]
fn ice_servers() {
    let turn: IceServer = "turn:ants:p@ss:word@hub.example:3478?transport=udp".parse().unwrap();
    assert_eq!(
        (turn.url.as_str(), turn.login.clone()),
        ("turn:hub.example:3478?transport=udp", Some(("ants".into(), "p@ss:word".into())))
    );
    assert_eq!(String::from(turn.clone()).parse(), Ok(turn));
    for refused in ["turn:hub.example", "http://hub", "stun:", "stun:hub:0", "stun:hub/path", "stun:a b"] {
        assert!(refused.parse::<IceServer>().is_err(), "{refused}");
    }
}

#[test]
fn a_turn_user_name_may_hold_a_colon() {
    for (typed, user, password) in [
        ("turn:1790000000:ann:cGFzcw==@hub.example", "1790000000:ann", "cGFzcw=="),
        ("turn:1790000000:cGFzcw==@hub.example", "1790000000", "cGFzcw=="),
        ("turn:team%3Aann:pass:word@hub.example", "team:ann", "pass:word"),
    ] {
        let turn: IceServer = typed.parse().unwrap();
        assert_eq!(
            (turn.login.clone(), String::from(turn)),
            (Some((user.into(), password.into())), typed.into())
        );
    }
}

#[test]
fn an_address_with_no_scheme_has_several_readings() {
    let readings =
        |typed| ServerAddress::readings(typed).unwrap().iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(
        readings(" a.example "),
        ["https://a.example/", "http://a.example:3536/", "http://a.example/"]
    );
    assert_eq!(readings("203.0.113.7:99"), ["http://203.0.113.7:99/", "https://203.0.113.7:99/"]);
    assert_eq!(readings("http://a.example"), ["http://a.example/"]);
}
