//! Spectators. The table's witness checks throughout that they show no tick that nobody played.

use antics_rollback::testing::{Conditions, Switch};
use antics_room::{Closed, MatchSettings, Membership};
use antics_session::replay::Verdict;
use antics_tests::table::{Table, empty, playing, report, setup, tuning_from};
use antics_tests::worlds::arena;

fn is_watching(table: &Table, spectator: usize) -> bool {
    let (watched, played) = (table.state(spectator), table.state(1));
    matches!(table.membership(spectator), Membership::In { .. })
        && watched.seed == played.seed
        && watched.tick.abs_diff(played.tick) < 45
}

fn watched_match(players: usize) -> (Table, usize) {
    let mut table = playing(1, Conditions::round_trip(80), players);
    let spectator = table.watch();
    table.expect(3.0, "the stream", |table| table.state(spectator).tick > 0);
    (table, spectator)
}

#[test]
fn a_spectator_is_in_the_room_to_the_end_of_a_match_and_through_a_rematch() {
    let mut table = empty(1, Conditions::round_trip(80));
    table.scenario.tuning = tuning_from("[hill]\ntime_limit_s = 70\nwinning_points = 1000");
    table.open(setup(MatchSettings { start_at: Some(2), ..MatchSettings::default() }, &arena()));
    table.join();
    let spectator = table.watch();
    table.expect(5.0, "the stream", |table| table.state(spectator).tick > 60);
    for _ in 0..12 {
        table.run(5.0);
        assert!(is_watching(&table, spectator), "{}", table.describe());
    }
    table.expect(15.0, "the winner", |table| report(table.peer(spectator)).winner.is_some());
    table.expect(3.0, "the rematch", |table| table.peer(spectator).stats().matches == 2);
    table.run(3.0);
    assert!(is_watching(&table, spectator));
    table.assert_in_sync();
}

#[test]
fn a_spectator_who_arrives_during_a_transition_gets_the_match() {
    for delay_ms in (0..600).step_by(40) {
        let mut table = playing(delay_ms, Conditions { jitter_ms: 30, ..Conditions::round_trip(100) }, 3);
        table.peer_mut(0).room_mut().set_away(true);
        table.join();
        table.run(delay_ms as f64 / 1000.0);
        let spectator = table.watch();
        table.run(4.0);
        assert!(is_watching(&table, spectator), "{delay_ms} ms later\n{}", table.describe());
    }
}

#[test]
fn a_gap_in_the_stream_is_repaired_and_leaves_none_in_the_replay() {
    let (mut table, spectator) = watched_match(2);
    [0, 1].into_iter().for_each(|player| table.cut(player, spectator));
    table.run(1.0);
    table.network.wires().switch_path(0, spectator, Switch::LosesUnnoticed);
    table.heal();
    table.run(4.0);
    assert!(is_watching(&table, spectator));
    table.assert_in_sync();

    let replay = table.replay(spectator);
    let (first, last) = replay.span();
    assert!(matches!(replay.verify(), Verdict::Exact { .. }));
    assert_eq!(table.peer(spectator).stats().checksums.len() as u32, last / 60 - first / 60);
}

#[test]
fn a_spectator_outlasts_an_outage_longer_than_the_players_remember() {
    let (mut table, spectator) = watched_match(2);
    [0, 1].into_iter().for_each(|player| table.cut(player, spectator));
    table.run(25.0);
    table.heal();
    table.expect(4.0, "the stream", |table| is_watching(table, spectator));
    table.run(2.0);
    table.assert_in_sync();
}

#[test]
fn a_spectator_is_announced_by_name_to_a_player_whom_they_reach_late() {
    let mut table = playing(1, Conditions::round_trip(40), 3);
    let spectator = table.watch();
    table.cut(2, spectator);
    table.run(2.0);
    table.heal();
    table.expect(5.0, "the news", |table| table.has_heard(2, &format!("P{spectator} is watching")));
}

#[test]
fn a_spectator_pauses_nobody_and_outlasts_its_feeder() {
    let mut table = playing(1, crate::LOSSY, 3);
    let (epoch, spectator) = (table.room(0).epoch.id, table.watch());
    table.run(4.0);
    assert_eq!(table.room(0).epoch.id, epoch);
    table.crash(0);
    table.run(7.0);
    assert!(table.state(1).tick.abs_diff(table.state(spectator).tick) < 45, "{}", table.describe());
    table.assert_in_sync();
    [1, 2].into_iter().for_each(|index| table.peer_mut(index).room_mut().leave());
    table.expect(10.0, "the spectator to be told", |table| {
        table.membership(spectator) == Membership::Closed(Closed::Deserted)
    });
}
