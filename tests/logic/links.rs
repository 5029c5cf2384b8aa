//! Paths that change, and thin lines.

use antics_rollback::testing::{Conditions, Switch};
use antics_room::{MatchSettings, Membership};
use antics_tests::table::{Table, empty, lobby, playing, roam, setup};
use antics_tests::worlds::{arena, rough};

const SWITCHES: [Switch; 3] = [Switch::Loses, Switch::Overtakes, Switch::LosesUnnoticed];

#[test]
fn chat_is_neither_lost_nor_doubled_nor_reordered_when_the_path_changes() {
    for switch in SWITCHES {
        let mut table = lobby(2);
        for line in 0..5 {
            assert!(table.peer_mut(0).room_mut().chat(&format!("line {line}")));
            table.run(0.01);
            if line % 2 == 0 {
                table.network.wires().switch_path(0, 1, switch);
            }
        }
        table.run(4.0);
        let heard: Vec<_> = table.machines[1].lines.iter().filter(|line| line.starts_with("line")).collect();
        assert_eq!(heard, ["line 0", "line 1", "line 2", "line 3", "line 4"], "{switch:?}");
    }
}

#[test]
fn a_map_arrives_although_the_path_keeps_changing_and_is_not_started_again() {
    let level = rough(513);
    for switch in SWITCHES {
        let mut table = empty(1, Conditions::round_trip(60));
        table.network.wires().uploads.insert(0, 2_000_000);
        table.open(setup(roam(), &level));
        table.join();
        for _ in 0..4 {
            table.run(0.6);
            table.network.wires().switch_path(0, 1, switch);
        }
        table.expect_play(10.0);
        assert_eq!(*table.peer(1).world().unwrap().level, level);
        let sent = table.network.wires().reliable_bytes as usize;
        assert!(sent < level.to_bytes().len() * 3 / 2, "{sent} bytes with {switch:?}");
    }
}

#[test]
fn five_guests_wait_for_a_map_for_as_long_as_it_keeps_coming() {
    let mut table = empty(1, Conditions::round_trip(60));
    table.network.wires().uploads.insert(0, 1_000_000);
    table.open(setup(MatchSettings { start_at: Some(6), ..roam() }, &rough(513)));
    (0..5).for_each(|_| _ = table.join());
    table.run(22.0);
    assert!((1..6).all(|guest| table.membership(guest) == Membership::Joining), "{}", table.describe());
    table.expect_play(25.0);
    assert_eq!(table.room(0).playing().count(), 6);
}

#[test]
fn a_map_sent_during_a_match_stalls_nobody() {
    let mut table = empty(1, Conditions::round_trip(100));
    table.open(setup(MatchSettings { start_at: Some(3), ..roam() }, &rough(513)));
    (0..2).for_each(|_| _ = table.join());
    table.expect_play(10.0);
    table.network.wires().uploads = (0..3).map(|machine| (machine, 1_000_000)).collect();
    let stalls = |table: &Table| [0, 1, 2].map(|index| table.peer(index).meters().stalled_ticks);
    let (before, late) = (stalls(&table), table.join());
    table.expect(20.0, "the map", |table| table.peer(late).world().is_some());
    assert_eq!(stalls(&table), before);
    table.expect_play(3.0);
}

#[test]
fn a_joiner_gets_the_map_from_another_member_when_the_host_crashes_half_way() {
    let mut table = empty(1, Conditions::round_trip(60));
    table.open(setup(roam(), &rough(513)));
    table.join();
    table.expect_play(10.0);
    table.network.wires().uploads.insert(0, 1_000_000);
    table.join();
    table.run(4.0);
    assert!(table.peer(2).world().is_none());
    table.crash(0);
    table.expect_play(10.0);
}

#[test]
fn a_late_hello_from_before_a_restart_does_not_hide_the_player() {
    let mut table = empty(1, Conditions::round_trip(40));
    table.open(setup(MatchSettings { start_at: Some(2), ..roam() }, &arena()));
    // Its first life's hello crawls, and arrives well after its second life has been let in.
    let guest = table.join();
    table.network.wires().conditions = Conditions::round_trip(3000);
    table.run(0.3);
    table.crash(guest);
    table.network.wires().conditions = Conditions::round_trip(40);
    table.start(guest, |_, _| {});
    table.expect(1.0, "the match", Table::is_united);
    table.run(2.0);
    table.expect_play(5.0);
    assert_eq!(table.room(0).playing().count(), 2);
}

#[test]
fn a_wavering_ping_does_not_keep_pausing_play() {
    let mut table = playing(1, Conditions::round_trip(20), 3);
    let first = table.room(0).epoch.id.number;
    for round_trip in [220, 20].repeat(4) {
        table.network.wires().conditions = Conditions::round_trip(round_trip);
        table.run(3.5);
    }
    assert!(table.room(0).epoch.id.number - first <= 2, "{}", table.describe());
}
