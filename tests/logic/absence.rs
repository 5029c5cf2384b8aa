//! Hosts and guests who stall, reload, hide or crash.

use antics_rollback::testing::Conditions;
use antics_room::{Closed, Intent, Kicks, MatchSettings, Membership, Order};
use antics_tests::table::{Table, empty, lobby, playing, roam, setup, tuning_from};
use antics_tests::worlds::{arena, rough};

/// A decided match of three in which nobody has asked for another.
fn results() -> Table {
    let mut table = empty(1, Conditions::round_trip(60));
    table.scenario.tuning = tuning_from("[hill]\ntime_limit_s = 5");
    table.open(setup(MatchSettings { start_at: Some(3), ..MatchSettings::default() }, &arena()));
    (0..2).for_each(|_| _ = table.join());
    table.expect(5.0, "the match", Table::is_united);
    for index in 0..3 {
        table.machines[index].is_eager = false;
        table.peer_mut(index).room_mut().set_ready(false);
    }
    table.expect(10.0, "a winner", |table| (0..3).all(|index| table.state(index).winner.is_some()));
    table
}

#[test]
fn a_host_who_stalls_or_reloads_has_the_controls_afterwards_and_is_waited_for() {
    let mishaps: [fn(&mut Table); 2] = [|table| table.freeze(0, 3.0), |table| table.reload(0)];
    for mishap in mishaps {
        let mut table = lobby(3);
        [1, 2].into_iter().for_each(|guest| table.machines[guest].is_eager = true);
        table.run(1.0);
        mishap(&mut table);
        assert!(!table.run_until(8.0, |table| table.room(1).epoch.in_match), "it started without the host");
        assert_ne!(table.room(0).epoch.id.coordinator, table.id(0));
        assert!((0..3).all(|index| table.membership(index) == Membership::In { host: table.id(0) }));

        let (level, victim) = (rough(65), table.id(2));
        table.peer_mut(1).room_mut().set_settings(MatchSettings { bots: 1, ..roam() });
        table.peer_mut(0).room_mut().set_settings(MatchSettings { sliding: false, ..roam() });
        table.peer_mut(0).room_mut().set_level(level.to_bytes());
        table.peer_mut(0).room_mut().order(Order::Kick(victim));
        table.run(2.0);
        assert_eq!(
            table.peer(1).room().charter().unwrap().settings,
            MatchSettings { sliding: false, ..roam() }
        );
        assert_eq!(*table.peer(1).world().unwrap().level, level);
        assert_eq!(table.membership(2), Membership::Closed(Closed::Kicked));
    }
}

#[test]
fn a_host_who_never_comes_back_is_waited_for_half_a_minute() {
    let mut table = lobby(3);
    [1, 2].into_iter().for_each(|guest| table.machines[guest].is_eager = true);
    table.crash(0);
    assert!(!table.run_until(28.0, |table| table.room(1).epoch.in_match));
    table.expect_play(8.0);
}

#[test]
fn a_hidden_guest_holds_up_neither_the_start_nor_a_rematch() {
    let mut table = lobby(3);
    table.peer_mut(2).room_mut().set_away(true);
    [0, 1].into_iter().for_each(|index| table.machines[index].is_eager = true);
    table.expect(2.0, "the match", |table| table.peer(1).is_playing());

    // The first is also the coordinator, which sees no tick of its own while away.
    for hidden in [0, 2] {
        let mut table = results();
        table.peer_mut(hidden).room_mut().set_away(true);
        (0..3).for_each(|index| table.machines[index].is_eager = index != hidden);
        table.expect(2.0, "the rematch", |table| table.room(1).epoch.matches == 2);
    }
}

#[test]
fn a_reload_on_the_results_screen_neither_ends_the_evening_nor_forgets_a_vote() {
    for reloader in [0, 2] {
        // The others have voted, so the rematch is due the moment that this one is missed.
        for delay_ms in (0..200).step_by(20) {
            let mut table = results();
            (0..3).for_each(|index| table.machines[index].is_eager = index != reloader);
            table.run(0.5);
            table.network.wires().conditions = Conditions::round_trip(delay_ms);
            table.reload(reloader);
            assert!(!table.run_until(3.0, |table| !table.room(1).epoch.in_match), "back in the lobby");
            table.machines[reloader].is_eager = true;
            table.expect(2.0, "the rematch", |table| table.room(1).epoch.matches == 2);
        }

        let mut table = results();
        table.peer_mut(reloader).room_mut().set_ready(true);
        table.run(0.5);
        table.reload(reloader);
        table.expect_play(4.0);
        (0..3).for_each(|index| table.machines[index].is_eager = index != reloader);
        table.expect(2.0, "the rematch", |table| table.room(1).epoch.matches == 2);
    }
}

#[test]
fn the_seat_of_someone_who_crashed_is_kept_for_half_a_minute_and_then_goes_to_a_newcomer() {
    let mut table = playing(1, Conditions::round_trip(40), 8);
    (1..8).for_each(|guest| table.crash(guest));
    table.run(20.0);
    let early = table.join();
    table.expect(2.0, "a refusal", |table| table.membership(early) == Membership::Closed(Closed::Full));
    table.run(13.0);
    let late = table.join();
    table.expect_play(3.0);
    assert!(table.peer(late).is_playing());
}

#[test]
fn a_kick_is_announced_as_one_and_reaches_someone_who_has_crashed() {
    let mut table = playing(1, Conditions::round_trip(40), 4);
    let victims = [2, 3].map(|index| table.id(index));
    table.network.announce_departure(table.now, 3);
    table.crash(3);
    table.expect_play(4.0);
    victims.into_iter().for_each(|victim| table.peer_mut(0).room_mut().order(Order::Kick(victim)));
    table.run(2.0);
    assert_eq!(table.state(1).taken_seats().count(), 2);
    assert!(
        table.has_heard(1, "removed P2") && table.has_heard(1, "removed P3") && !table.has_heard(1, "left")
    );
}

#[test]
fn the_host_can_start_without_someone_who_is_not_ready_and_nobody_else_can() {
    let mut table = lobby(3);
    table.peer_mut(1).room_mut().order(Order::StartAnyway);
    assert!(!table.run_until(2.0, |table| table.room(0).epoch.in_match));
    table.peer_mut(0).room_mut().order(Order::StartAnyway);
    table.expect_play(2.0);
    table.peer_mut(0).room_mut().order(Order::StartAnyway);
    assert!(!table.run_until(2.0, |table| table.room(0).epoch.matches == 2), "a match was cut short");
}

#[test]
fn the_host_frees_an_absent_players_seat_at_once_but_not_a_present_ones() {
    let mut table = playing(1, Conditions::round_trip(40), 8);
    table.crash(7);
    table.expect_play(4.0);
    [6, 7]
        .map(|index| table.id(index))
        .into_iter()
        .for_each(|id| table.peer_mut(0).room_mut().order(Order::FreeSeats(id)));
    table.run(0.5);
    assert_eq!(table.state(1).taken_seats().count(), 7);
    assert!(table.has_heard(1, "freed the seat of P7"));
    let newcomer = table.join();
    table.expect_play(3.0);
    assert!(table.peer(newcomer).is_playing());
}

#[test]
fn a_kick_can_be_undone() {
    let mut table = lobby(3);
    let victim = table.id(2);
    table.peer_mut(0).room_mut().order(Order::Kick(victim));
    table.run(1.0);
    assert_eq!(table.room(1).kicked().collect::<Vec<_>>(), [(victim, "P2")]);
    table.peer_mut(0).room_mut().order(Order::Pardon(victim));
    table.reload(2);
    table.expect(3.0, "the return", |table| table.room(1).members().count() == 3);
}

#[test]
fn news_tells_namesakes_apart_as_the_roster_does() {
    let mut table = playing(1, Conditions::round_trip(40), 3);
    table.peer_mut(2).room_mut().set_name("P1");
    table.run(1.0);
    table.crash(2);
    table.expect(4.0, "the news", |table| table.has_heard(0, "P1 (2) lost the connection"));
}

#[test]
fn the_owner_gives_the_room_away_for_good_and_a_stand_in_host_only_until_the_owner_is_back() {
    let mut table = lobby(4);
    let ids = [0, 1, 2, 3].map(|index| table.id(index));
    let host = |table: &Table| table.room(2).host();
    table.peer_mut(0).room_mut().order(Order::HandOver(ids[3]));
    table.run(0.5);
    table.reload(0);
    table.run(4.0);
    assert_eq!(host(&table), ids[3]);

    table.crash(3);
    table.expect(4.0, "a stand-in", |table| host(table) == ids[1]);
    table.peer_mut(1).room_mut().order(Order::Kick(ids[3]));
    table.peer_mut(1).room_mut().order(Order::HandOver(ids[2]));
    table.expect(1.0, "a deputy", |table| host(table) == ids[2]);
    table.start(3, |_, _| {});
    table.expect(3.0, "the owner", |table| host(table) == ids[3]);
}

#[test]
fn a_host_can_kick_the_coordinator() {
    let mut table = lobby(3);
    table.reload(0);
    table.run(4.0);
    let coordinator = table.room(0).epoch.id.coordinator;
    table.peer_mut(0).room_mut().order(Order::Kick(coordinator));
    table.run(4.0);
    assert_eq!(
        (table.membership(1), table.room(2).members().count()),
        (Membership::Closed(Closed::Kicked), 2)
    );
}

#[test]
fn a_room_that_its_owner_opened_again_gives_way_to_the_old_one_and_its_match() {
    let mut table = playing(1, Conditions::round_trip(40), 2);
    table.crash(0);
    table.cut(0, 1);
    table.start(0, |options, _| options.intent = Intent::Join { names: Vec::new() });
    table.machines[0].is_eager = false;
    table.peer_mut(0).room_mut().reopen_if_empty(setup(roam(), &arena()), Kicks::default());
    table.run(5.0);
    assert_eq!(table.membership(0), Membership::In { host: table.id(0) });
    let tick = table.state(1).tick;
    table.heal();
    table.expect_play(4.0);
    assert!(table.state(0).tick > tick && table.peer(0).room().is_host());
}
