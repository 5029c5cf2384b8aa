//! Getting into a room, and starting a match.

use antics_rollback::testing::Conditions;
use antics_room::{
    Closed, Compatibility, Entry, Identity, MatchSettings, Membership, Order, PeerId, Room, RoomOptions,
};
use antics_sim::{Command, Occupant};
use antics_tests::pilots::Scripted;
use antics_tests::table::{Table, empty, lobby, playing, roam, setup, tuning_from};
use antics_tests::worlds::{arena, sculpted};
use uuid::Uuid;

#[test]
fn nothing_starts_until_everyone_is_ready() {
    let mut table = lobby(3);
    for index in 0..3 {
        assert!(!table.run_until(3.0, |table| table.room(0).epoch.in_match), "it started with {index} ready");
        table.peer_mut(index).room_mut().set_ready(true);
    }
    table.expect_play(2.0);
}

#[test]
fn names_and_chat_reach_everyone_as_text_at_a_limited_rate() {
    let mut table = lobby(3);
    table.peer_mut(1).room_mut().set_name("  <b>Ada</b>\u{202e}");
    table.peer_mut(2).room_mut().set_name("<b>Ada</b>");
    let accepted =
        (0..9).filter(|line| table.peer_mut(1).room_mut().chat(&format!("<i>{line}</i>\n"))).count();
    table.run(1.0);
    assert_eq!(table.peer(0).seat_names()[1..3], ["<b>Ada</b>", "<b>Ada</b> (2)"]);
    assert!(accepted == 5 && table.has_heard(2, "<i>4</i>") && !table.has_heard(2, "<i>5</i>"));
}

#[test]
fn only_the_host_kicks_and_a_kick_outlasts_the_host() {
    let mut table = lobby(3);
    let [host, _, victim] = [0, 1, 2].map(|index| table.id(index));
    table.peer_mut(1).room_mut().order(Order::Kick(host));
    table.peer_mut(0).room_mut().order(Order::Kick(victim));
    table.expect(2.0, "the kick", |table| {
        table.membership(2) == Membership::Closed(Closed::Kicked) && table.room(1).members().count() == 2
    });
    table.crash(0);
    table.crash(2);
    table.start(2, |_, _| {});
    table.expect(6.0, "the new host to refuse", |table| {
        table.membership(2) == Membership::Closed(Closed::Kicked)
    });
}

#[test]
fn a_locked_room_refuses_strangers_but_not_its_own() {
    let mut table = lobby(2);
    table.peer_mut(0).room_mut().set_settings(MatchSettings { locked: true, ..roam() });
    table.crash(1);
    table.start(1, |_, _| {});
    let (stranger, spectator) = (table.join(), table.watch());
    table.run(2.0);
    assert_eq!(
        [stranger, spectator].map(|index| table.membership(index)),
        [Membership::Closed(Closed::Locked), Membership::Closed(Closed::Locked)]
    );
    assert_eq!(table.membership(1), Membership::In { host: table.id(0) });
}

#[test]
fn a_guest_then_the_host_closing_just_before_the_start_strands_nobody() {
    for is_crash in [false, true] {
        let mut table = lobby(4);
        (0..4).for_each(|index| table.machines[index].is_eager = true);
        for index in [1, 0] {
            table.run(0.02);
            if is_crash { table.crash(index) } else { table.peer_mut(index).room_mut().leave() }
        }
        table.expect_play(6.0);
        assert_eq!(
            (table.room(3).members().count(), table.membership(3)),
            (2, Membership::In { host: table.id(2) })
        );
    }
}

#[test]
fn a_ninth_player_is_told_that_the_room_is_full_and_can_watch() {
    let mut table = playing(1, Conditions::round_trip(40), 8);
    let (epoch, ninth) = (table.room(0).epoch.id, table.join());
    table.expect(3.0, "a refusal", |table| table.membership(ninth) == Membership::Closed(Closed::Full));
    assert!(Closed::Full.to_string().contains("watch"));
    let spectator = table.watch();
    table.expect(3.0, "the stream", |table| table.state(spectator).tick > 0);
    assert_eq!(table.room(0).epoch.id, epoch, "the match was disturbed");
}

#[test]
fn other_tuning_is_refused_by_name() {
    let mut table = lobby(2);
    let odd = table.add(|options, _| options.tuning = tuning_from("[ant]\nrun_m_s = 9"));
    table.run(1.0);
    assert_eq!(table.membership(odd), Membership::Closed(Closed::Incompatible("different tuning".into())));
    assert!(table.has_heard(0, "different tuning") && table.room(0).members().count() == 2);
}

#[test]
fn other_protocol_or_rules_are_refused_by_name() {
    let ours = Compatibility { protocol: 1, rules: 1, tuning: 0 };
    for (theirs, name) in [
        (Compatibility { protocol: 2, ..ours }, "protocol version 2"),
        (Compatibility { rules: 5, ..ours }, "rules version 5"),
    ] {
        let room = |compatibility, entry| {
            Room::new(
                0,
                RoomOptions { identity: Identity::random(), name: String::new(), compatibility, entry },
            )
        };
        let (mut host, mut guest) = (
            room(theirs, Entry::Host { settings: roam(), level: Vec::new() }),
            room(ours, Entry::Join { names: Vec::new() }),
        );
        let (one, two) = (PeerId::from_u128(1), PeerId::from_u128(2));
        host.handle_connected(0, one, two);
        guest.handle_connected(0, two, one);
        guest.handle_packet(0, one, &host.poll_transmit().unwrap().1);
        assert!(
            matches!(guest.membership(), Membership::Closed(reason) if reason.to_string().contains(name))
        );
    }
}

#[test]
fn a_newcomer_who_cannot_reach_someone_is_told_whom_and_why() {
    let mut table = lobby(2);
    table.cut(1, 2);
    table.join();
    table.expect(21.0, "the deadline", |table| matches!(table.membership(2), Membership::Closed(_)));
    let Membership::Closed(reason) = table.membership(2) else { unreachable!() };
    assert!(
        ["P2 ", "reach P1.", "firewall", "guest Wi-Fi", "NAT"]
            .iter()
            .all(|part| reason.to_string().contains(part)),
        "{reason}"
    );
    assert_eq!(table.room(0).members().count(), 2);
}

#[test]
fn on_an_id_collision_the_newcomer_draws_again_and_never_gets_the_seat() {
    let mut table = playing(1, Conditions::round_trip(40), 3);
    table.crash(2);
    table.expect_play(5.0);
    for victim in 0..3 {
        let id = table.id(victim);
        let newcomer = table.add(|options, _| {
            options.visitor.identity =
                Identity::from_parts(Uuid::from_u64_pair(id.0, 0), Uuid::from_u128(victim as u128))
        });
        table.expect_play(5.0);
        assert_ne!(table.id(newcomer), id);
        assert_eq!(
            (table.state(0).seats[victim].owner, table.state(0).seats[newcomer].owner),
            (id.0, table.id(newcomer).0)
        );
    }
    assert_eq!(table.state(0).seats[2].occupant, Occupant::Bot);
}

#[test]
fn five_rematches_start_cleanly_with_a_peer_dropping_during_one() {
    let mut table = empty(2, Conditions { loss_percent: 3, ..Conditions::round_trip(80) });
    table.scenario.tuning = tuning_from("[hill]\ntime_limit_s = 5");
    table.open(setup(MatchSettings { start_at: Some(4), bots: 2, ..MatchSettings::default() }, &arena()));
    (1..4).for_each(|_| _ = table.join());
    for number in 1..=6 {
        table.expect(12.0, "the next match", |table| table.room(0).epoch.matches == number);
        if number == 3 {
            table.crash(2);
        }
        table.expect(5.0, "play", |table| {
            table.is_united() && table.live().all(|(index, _)| (30..200).contains(&table.state(index).tick))
        });
        assert_eq!(table.state(1).taken_seats().count(), if number <= 3 { 6 } else { 5 });
    }
    assert!(table.live().all(|(_, peer)| peer.stats().desyncs == 0 && peer.stats().matches == 6));
}

#[test]
fn the_host_can_return_to_the_lobby_and_send_everyone_a_large_map() {
    let mut table = playing(1, Conditions::round_trip(60), 2);
    table.machines[0].is_eager = false;
    table.peer_mut(0).room_mut().set_ready(false);
    table.peer_mut(0).room_mut().order(Order::ReturnToLobby);
    table.expect(1.0, "the lobby", |table| table.peer(1).timeline().is_none());
    let level = sculpted(300.0, 513, Vec::new(), |x, z| (x * z).sin() * 0.2);
    table.peer_mut(0).room_mut().set_level(level.to_bytes());
    table.machines[0].is_eager = true;
    table.expect_play(3.0);
    let late = table.join();
    table.expect_play(3.0);
    assert!([1, late].iter().all(|&index| *table.peer(index).world().unwrap().level == level));
}

#[test]
fn a_body_stands_still_until_its_first_input_arrives() {
    let mut table = empty(1, Conditions::round_trip(400));
    table.open(setup(MatchSettings { start_at: Some(2), ..roam() }, &arena()));
    table.add(|_, pilot| *pilot = Box::new(Scripted(|_: &_| Command { forward: 7, ..Command::default() })));
    let body = |table: &Table| {
        table
            .peer(0)
            .timeline()
            .map(|timeline| (timeline.latest().tick, timeline.latest().seats[1].body.position))
    };
    table.expect(9.0, "the start", |table| body(table).is_some());
    let (_, spawn) = body(&table).unwrap();
    table.run(0.3);
    assert_eq!(body(&table), Some((12, spawn)));
    table.run(1.0);
    assert_ne!(body(&table).unwrap().1, spawn);
}
