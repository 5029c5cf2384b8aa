//! A match goes on, whoever comes and goes. The table's witness checks throughout that peers agree
//! and that no confirmed tick changes.

use antics_rollback::testing::Conditions;
use antics_room::{Closed, MatchSettings, Membership};
use antics_sim::Occupant;
use antics_tests::faults::simulate;
use antics_tests::table::{empty, playing, report, roam, setup, tuning_from};
use antics_tests::worlds::arena;

use crate::LOSSY;

fn trace(seed: u64) -> u64 {
    let mut table = playing(seed, LOSSY, 3);
    table.run(10.0);
    assert!(table.live().all(|(_, peer)| peer.meters().rollbacks > 50));
    table.witness.unwrap().trace
}

#[test]
fn one_seed_gives_the_same_trace_twice() {
    assert_eq!(trace(5), trace(5));
    assert_ne!(trace(5), trace(6));
}

#[test]
fn a_peer_vanishes_with_its_last_packets_lost_to_only_one_survivor() {
    for deprived in [0, 1] {
        let mut table = playing(3, Conditions::round_trip(60), 3);
        table.run(2.0);
        table.network.wires().cuts.insert((2, deprived));
        table.run(0.15);
        table.crash(2);
        table.run(0.5);
        let (behind, ahead) = (table.state(deprived), table.state(1 - deprived));
        assert!(ahead.tick >= behind.tick + 5, "the survivors must have confirmed different ticks");
        table.expect_play(3.0);
        for survivor in [0, 1] {
            let kept = table.peer(survivor).timeline().unwrap().state(ahead.tick).unwrap();
            assert_eq!(kept.seats.map(|seat| seat.body), ahead.seats.map(|seat| seat.body));
            assert_eq!(
                (table.state(survivor).seats[2].occupant, table.peer(survivor).stats().desyncs),
                (Occupant::Bot, 0)
            );
        }
        table.assert_in_sync();
    }
}

#[test]
fn play_goes_on_when_the_host_and_others_leave_at_once_down_to_one_player() {
    let mut table = playing(1, LOSSY, 5);
    table.peer_mut(0).room_mut().leave();
    table.peer_mut(3).room_mut().leave();
    table.crash(1);
    table.expect_play(5.0);
    table.assert_in_sync();
    assert_eq!(table.membership(0), Membership::Closed(Closed::Left));
    let Membership::In { host } = table.membership(2) else { panic!() };
    table.crash(if host == table.id(2) { 2 } else { 4 });
    table.expect_play(4.0);
}

#[test]
fn a_rejoin_gets_the_same_seat_and_score_with_no_ghost() {
    let mut table = empty(1, LOSSY);
    table.scenario.tuning = tuning_from("[hill]\nradius_m = 50");
    table.open(setup(MatchSettings { start_at: Some(3), ..MatchSettings::default() }, &arena()));
    (1..3).for_each(|_| _ = table.join());
    table.expect_play(5.0);
    for (index, absence) in [(1, 0.0), (0, 0.0), (2, 4.0)] {
        let seat = table.room(index).seat_of(table.id(index)).unwrap();
        let score = table.state(index).seats[seat].score;
        table.crash(index);
        table.run(absence);
        table.start(index, |_, _| {});
        table.expect_play(4.0);
        let state = table.state(index);
        assert_eq!(
            (state.taken_seats().count(), state.seats[seat].owner, state.seats[seat].occupant),
            (3, table.id(index).0, Occupant::Human)
        );
        assert!(score > 0 && state.seats[seat].score >= score);
    }
}

#[test]
fn a_late_joiner_takes_a_bots_seat_when_none_is_empty() {
    let mut table = empty(1, LOSSY);
    table.open(setup(MatchSettings { bots: 7, ..roam() }, &arena()));
    table.run(3.0);
    table.join();
    table.expect_play(3.0);
    assert_eq!(
        table.state(1).seats.map(|seat| seat.occupant == Occupant::Human),
        [true, true, false, false, false, false, false, false]
    );
    table.assert_in_sync();
}

#[test]
fn of_two_who_cannot_reach_each_other_one_is_set_aside_and_told_why() {
    let mut table = playing(1, LOSSY, 4);
    let epoch = table.room(0).epoch.id;
    table.cut(1, 2);
    table.run(4.0);
    let aside: Vec<_> = (0..4).filter(|&index| !table.peer(index).is_playing()).collect();
    let [aside @ (1 | 2)] = aside[..] else { panic!("{}", table.describe()) };
    assert_eq!(
        table.membership(aside),
        Membership::SetAside { cannot_reach: vec![format!("P{}", 3 - aside)] }
    );
    let tick = table.state(0).tick;
    table.run(5.0);
    assert!(
        table.state(0).tick > tick + 280 && table.room(0).epoch.id.number <= epoch.number + 2,
        "the others must be left in peace"
    );
    table.heal();
    table.expect_play(3.0);
}

#[test]
fn when_two_groups_meet_the_larger_ones_match_goes_on() {
    let mut table = playing(1, LOSSY, 5);
    [0, 1].into_iter().for_each(|one| (2..5).for_each(|other| table.cut(one, other)));
    table.run(6.0);
    let (small, large) = (table.state(0), table.state(2));
    let seat = table.room(0).seat_of(table.id(2)).unwrap();
    assert!(small.seats[seat].occupant == Occupant::Bot && large.seats[0].occupant == Occupant::Bot);
    table.heal();
    table.expect_play(4.0);
    assert_eq!(table.peer(2).timeline().unwrap().state(large.tick), Some(&large));
    table.assert_in_sync();
}

#[test]
fn a_host_that_was_frozen_rejoins_the_match_that_went_on_without_it() {
    let mut table = playing(1, LOSSY, 2);
    table.freeze(0, 5.0);
    table.run(5.0);
    let tick = table.state(1).tick;
    table.expect_play(3.0);
    assert!(table.room(0).epoch.id.coordinator == table.id(1) && table.state(0).tick > tick);
}

#[test]
fn play_evens_out_within_seconds_of_a_short_freeze() {
    let mut table = playing(1, Conditions::round_trip(60), 3);
    let epoch = table.room(0).epoch.id;
    table.freeze(1, 0.5);
    table.run(4.0);
    let before = table.peer(0).meters();
    table.run(2.0);
    let ticks = [0, 1, 2].map(|index| table.peer(index).timeline().unwrap().latest().tick);
    assert!(ticks.iter().max().unwrap() - ticks.iter().min().unwrap() <= 3, "{ticks:?}");
    assert_eq!((table.peer(0).meters().stalled_ticks, table.room(0).epoch.id), (before.stalled_ticks, epoch));
    assert!(table.peer(0).meters().ticks - before.ticks >= 118);
}

#[test]
fn a_hidden_tab_hands_its_seat_to_a_bot_and_takes_it_back() {
    let mut table = playing(1, Conditions::round_trip(100), 3);
    table.peer_mut(0).room_mut().set_away(true);
    table.run(60.0);
    let late = table.join();
    table.expect(3.0, "a join while the host is away", |table| table.state(late).tick > 3500);
    assert_eq!(table.state(1).seats[0].occupant, Occupant::Bot);
    table.peer_mut(0).room_mut().set_away(false);
    table.expect_play(1.0);
    assert!(report(table.peer(1)).longest_pause_ms < 1000);
}

#[test]
fn the_input_delay_follows_the_ping_unless_the_host_sets_it() {
    for (round_trip, delay) in [(10, 1), (100, 2), (150, 3), (250, 4), (900, 6)] {
        assert_eq!(
            playing(1, Conditions::round_trip(round_trip), 2).room(1).epoch.input_delay,
            delay,
            "at {round_trip} ms"
        );
    }
    let mut table = playing(1, Conditions::round_trip(10), 2);
    table.network.wires().conditions = Conditions::round_trip(250);
    table.expect(15.0, "a longer delay", |table| table.room(1).epoch.input_delay == 4);
    table.peer_mut(0).room_mut().set_settings(MatchSettings { input_delay: Some(5), ..roam() });
    table.expect(2.0, "the host's delay", |table| table.room(1).epoch.input_delay == 5);
}

const ROUGH: Conditions =
    Conditions { one_way_ms: 75, jitter_ms: 20, loss_percent: 5, burst: 2, duplicate_percent: 0 };

#[test]
fn retransmissions_while_eight_connect_do_not_inflate_the_first_input_delay() {
    for seed in 0..5 {
        assert!((2..=3).contains(&playing(seed, ROUGH, 8).room(0).epoch.input_delay), "seed {seed}");
    }
}

#[test]
fn jitter_does_not_make_peers_take_turns_at_slowing_down() {
    let mut table = playing(2, ROUGH, 8);
    table.run(3.0);
    let before = table.state(0).tick;
    table.run(10.0);
    assert!(table.state(0).tick - before >= 592, "{} ticks", table.state(0).tick - before);
}

#[test]
fn the_winner_is_never_announced_from_a_predicted_tick() {
    let mut table = empty(1, Conditions::round_trip(250));
    table.scenario.tuning = tuning_from("[hill]\ntime_limit_s = 5");
    table.open(setup(MatchSettings { start_at: Some(2), ..MatchSettings::default() }, &arena()));
    table.join();
    table.expect(12.0, "a predicted winner", |table| {
        table.peer(0).timeline().is_some_and(|timeline| timeline.latest().winner.is_some())
    });
    assert!(table.peer(0).timeline().unwrap().decided().is_none() && report(table.peer(0)).winner.is_none());
    table.expect(1.0, "a confirmed winner", |table| table.peer(0).timeline().unwrap().decided().is_some());
}

#[test]
fn the_fault_simulator_finds_nothing() {
    (0..60).for_each(|seed| _ = simulate(seed, false));
    assert_eq!(simulate(3, false), simulate(3, false));
}
