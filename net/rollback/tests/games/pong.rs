//! What the Pong example gets with no networking code. The table's witness checks throughout that peers agree.

use antics_rollback::replay::{Replay, ReplayError, Verdict};
use antics_rollback::room::{Closed, Membership};
use antics_rollback::testing::{Conditions, Scenario, Table, faults};
use antics_rollback::{InjectedDesync, LocalSeat, SyncTest, SyncTestOptions, setup};

use crate::rules::{Pong, Settings, State};

const LOSSY: Conditions =
    Conditions { one_way_ms: 40, jitter_ms: 15, loss_percent: 5, burst: 1, duplicate_percent: 2 };

fn add_points(state: &mut State, seat: usize, amount: u32) {
    state.seats[seat].points += amount;
}

fn scenario(points_to_win: u32) -> Scenario<Pong> {
    let mut scenario = Scenario::default();
    scenario.setup = setup::<Pong>(Vec::new(), &Settings { points_to_win });
    scenario.setup.settings.bots = 1;
    scenario.alteration = Some(add_points);
    scenario
}

fn bots(table: &Table<Pong>, machine: usize) -> [bool; 2] {
    table.state(machine).seats.map(|paddle| paddle.is_bot)
}

fn points(table: &Table<Pong>, machine: usize) -> [u32; 2] {
    table.state(machine).seats.map(|paddle| paddle.points)
}

#[test]
fn a_friend_joins_late_crashes_comes_back_and_outlasts_the_host() {
    let mut table = Table::playing(1, LOSSY, scenario(1000), 1);
    table.run(20.0);
    assert_eq!(bots(&table, 0), [false, true]);
    let (earned, friend) = (points(&table, 0), table.join());
    table.expect_play(3.0);
    assert!(earned[1] > 0 && points(&table, friend)[1] >= earned[1] && bots(&table, friend) == [false; 2]);

    table.crash(friend);
    table.expect(4.0, "the bot", |table| bots(table, 0) == [false, true]);
    table.start(friend, |_, _| {});
    table.expect_play(3.0);
    assert_eq!(table.room(0).seat_of(table.id(friend)), Some(1));
    table.assert_in_sync();

    table.crash(0);
    table.expect_play(4.0);
    assert!(bots(&table, friend) == [true, false] && table.peer(friend).room().is_host());
}

#[test]
fn a_third_player_is_refused_but_can_watch_and_everyone_records_the_same_match() {
    let mut table = Table::playing(2, LOSSY, scenario(1000), 2);
    let (third, spectator) = (table.join(), table.watch());
    table.run(15.0);
    assert_eq!(table.membership(third), Membership::Closed(Closed::Full));
    assert!(table.tick(0).abs_diff(table.tick(spectator)) < 45 && table.tick(spectator) > 800);
    table.assert_in_sync();

    let replays = [0, 1, spectator].map(|machine| table.replay(machine));
    for replay in &replays {
        assert!(matches!(replay.verify(), Verdict::Exact { ticks: 800.., .. }));
        assert_eq!(
            (replay.first_difference(&replays[0]), replay.names_at(500)),
            (None, &["P0".into(), "P1".into()][..])
        );
    }
}

#[test]
fn the_hosts_settings_reach_the_guest_and_a_rematch_follows_a_win() {
    let mut table = Table::playing(3, LOSSY, scenario(1), 2);
    table.peer_mut(0).set_settings(&Settings { points_to_win: 2 });
    table.expect(60.0, "a rematch", |table| table.peer(1).stats().matches == 2);
    table.plays_rematches = false;
    table.machines.iter_mut().for_each(|machine| machine.peer.as_mut().unwrap().room_mut().set_ready(false));
    table.expect(90.0, "a winner", |table| table.state(1).winner().is_some());
    assert_eq!(points(&table, 1).into_iter().max(), Some(2));
}

#[test]
fn two_people_at_one_machine_each_move_their_own_paddle_for_a_spectator() {
    let mut table = Table::new(4, LOSSY, scenario(1000));
    let setup = table.scenario.setup.clone();
    table.add(|options, pilot| {
        options.intent = antics_rollback::room::Intent::Host(setup);
        options.visitor.seats = 2;
        *pilot = Box::new(|_: &(), _: &State, local: LocalSeat| [1, -1][local.index]);
    });
    let spectator = table.watch();
    table.run(4.0);
    assert_eq!(table.state(spectator).seats.map(|paddle| paddle.y.signum()), [1, -1]);
    assert_eq!(table.peer(spectator).seat_names(), ["P0", "P0 (2)"]);
}

#[test]
fn a_desync_is_repaired_and_reported_by_field_and_player() {
    let mut table = Table::playing(5, LOSSY, scenario(1000), 1);
    table.witness.as_mut().unwrap().expects_desync = true;
    table.add(|options, _| options.injected_desync = Some(InjectedDesync::new(200, add_points)));
    table.run(8.0);
    let [report] = &table.machines[0].desyncs[..] else { panic!("{:?}", table.machines[0].desyncs) };
    let found = &report.odd_peers[0].differences[0];
    assert_eq!(
        (report.tick, &found.difference.field[..], found.player.as_deref()),
        (200, "seats[1].points", Some("P1"))
    );
    table.assert_in_sync();
}

#[test]
fn a_replay_of_another_game_or_of_other_rules_is_refused_with_the_reason() {
    let refusal = |file: &[u8]| Replay::<Pong>::parse(file).err().unwrap();
    assert_eq!(refusal(b"ANTICSRP\x01\x00").to_string(), "this is not a Pong replay");
    let mut recorder =
        antics_rollback::replay::Recorder::<Pong>::marked_with_rules(&[], &Default::default(), 7);
    recorder.key(0, &State::default(), &[]);
    assert_eq!(refusal(&recorder.take_bytes()), ReplayError::OtherRules(7));
}

#[test]
fn a_spectator_gets_the_last_tick_of_a_player_who_leaves_there() {
    for last_tick in 300..306 {
        let mut table = Table::new(7, Conditions::round_trip(40), scenario(1000));
        let setup = table.scenario.setup.clone();
        table.add(|options, _| {
            options.intent = antics_rollback::room::Intent::Host(setup);
            options.leave_at_tick = Some(last_tick);
        });
        let spectator = table.watch();
        table.expect(10.0, "the last tick", |table| table.tick(spectator) >= last_tick);
    }
}

#[test]
fn a_replay_that_is_flushed_often_still_opens() {
    let mut table = Table::playing(6, LOSSY, scenario(1000), 1);
    for _ in 0..90 {
        table.run(1.0);
        table.peer_mut(0).flush_replay();
    }
    assert!(matches!(table.replay(0).verify(), Verdict::Exact { ticks: 5000.., .. }));
}

#[test]
fn the_sync_test_gives_a_bots_seat_no_input() {
    let mut test = SyncTest::<Pong>::new(SyncTestOptions::default()).unwrap();
    let mut bot_ticks = 0;
    while test.matches() < 3 {
        let tick = test.check_next_tick().unwrap();
        if tick.state.seats[1].is_bot {
            bot_ticks += 1;
            assert_eq!(tick.inputs[1], 0);
        }
    }
    assert!(bot_ticks > 100);
}

#[test]
fn the_sync_test_passes_over_several_matches_and_fails_on_an_injected_desync() {
    let mut test = SyncTest::<Pong>::new(SyncTestOptions::default()).unwrap();
    test.run(10_000).unwrap();
    assert!(test.matches() > 2, "{} matches", test.matches());

    let mut options = SyncTestOptions::<Pong>::default();
    options.injected_desync = Some(InjectedDesync::new(90, add_points));
    let failure = SyncTest::new(options).unwrap().run(100).unwrap_err().into_divergence().unwrap();
    assert_eq!((failure.tick, &failure.fields[0].field[..]), (90, "seats[0].points"));
}

/// Short matches, so that some are won among the faults.
#[test]
fn five_hundred_fault_seeds_find_nothing() {
    assert_eq!(faults::failing_seeds(&scenario(3), 0..500), [0; 0]);
}
