//! Finding, blaming and repairing a desync in a match.

use antics_rollback::InjectedDesync;
use antics_rollback::testing::Conditions;
use antics_room::{Intent, MatchSettings};
use antics_session::replay::Replay;
use antics_session::{Antics, add_to_score};
use antics_tests::table::{Table, empty, playing, roam, setup};
use antics_tests::worlds::arena;

use crate::LOSSY;

fn desync_at(tick: u32) -> InjectedDesync<Antics> {
    InjectedDesync::new(tick, add_to_score)
}

/// A match about to start, in which one peer may go wrong at tick 100.
fn table_of(players: usize, saboteur: Option<usize>) -> Table {
    let mut table = empty(4, LOSSY);
    table.witness.as_mut().unwrap().expects_desync = true;
    for index in 0..players {
        table.add(|options, _| {
            options.injected_desync = (Some(index) == saboteur).then(|| desync_at(100));
            if index == 0 {
                let settings = MatchSettings { start_at: Some(players as u8), ..roam() };
                options.intent = Intent::Host(setup(settings, &arena()));
            }
        });
    }
    table
}

#[test]
fn a_desync_is_repaired_and_blamed_on_the_peer_that_went_wrong_even_between_two() {
    for (players, saboteur) in [(3, 2), (3, 0), (2, 1), (2, 0)] {
        let mut table = table_of(players, Some(saboteur));
        table.run(8.0);
        let seat = table.room(0).seat_of(table.id(saboteur)).unwrap();
        for (index, machine) in table.machines.iter().enumerate() {
            let [report] = &machine.desyncs[..] else { panic!("{:?}", machine.desyncs) };
            let [peer] = &report.odd_peers[..] else { panic!("{report:?}") };
            assert_eq!(
                (report.tick, &peer.name, &peer.differences[0].difference.field),
                (100, &format!("P{saboteur}"), &format!("seats[{seat}].score"))
            );
            assert_eq!(table.state(index).seats[seat].score, 0);
            assert!(table.has_heard(index, "was repaired") && table.peer(index).stats().desyncs == 1);
        }
        table.assert_in_sync();
    }
}

#[test]
fn between_two_who_each_repeat_their_own_result_the_report_says_that_it_cannot_tell() {
    let mut table = table_of(2, None);
    let mut desync = desync_at(100);
    desync.is_repeatable = true;
    table.peer_mut(0).inject_desync(desync);
    table.run(8.0);
    for (index, machine) in table.machines.iter().enumerate() {
        let [report] = &machine.desyncs[..] else { panic!("{:?}", machine.desyncs) };
        let sides: Vec<_> = report
            .odd_peers
            .iter()
            .map(|peer| (&peer.name[..], peer.certain, peer.differences.len()))
            .collect();
        assert_eq!(sides, [("P1", false, 1), ("P0", false, 1)]);
        assert!(table.has_heard(index, "cannot tell which was wrong"));
    }
    table.assert_in_sync();
}

#[test]
fn a_peer_that_goes_wrong_on_every_tick_is_set_aside_after_three_repairs_and_told_why() {
    for (players, odd, other) in [(3, 2, 0), (2, 0, 1)] {
        let mut table = table_of(players, None);
        let mut desync = desync_at(100);
        desync.recurs = true;
        table.peer_mut(odd).inject_desync(desync);
        table.run(12.0);
        let (epoch, tick) = (table.room(other).epoch.id, table.state(other).tick);
        table.run(20.0);
        assert_eq!((table.machines[other].desyncs.len(), table.room(other).epoch.id), (3, epoch));
        assert!(table.state(other).tick - tick > 1190 && !table.peer(odd).is_playing());
        assert!(table.has_heard(odd, "Your game keeps going out of sync"));
        assert!(table.has_heard(other, &format!("P{odd} keeps going out of sync")));
    }
}

#[test]
fn the_replay_of_a_peer_that_went_wrong_differs_at_the_first_bad_tick_and_field() {
    let mut table = table_of(3, Some(2));
    table.run(8.0);
    let [one, other, odd] = [0, 1, 2].map(|index| Replay::parse(&table.machines[index].replay).unwrap());
    let seat = table.room(0).seat_of(table.id(2)).unwrap();
    assert_eq!(one.first_difference(&other), None);
    for found in [one.first_difference(&odd), odd.first_difference(&one)].map(Option::unwrap) {
        assert_eq!((found.tick, &found.fields[0].field), (100, &format!("seats[{seat}].score")));
    }
}

#[test]
fn a_desync_that_an_outage_hides_leaves_no_wrong_checksum_in_a_report() {
    for cut_at in 120..126 {
        let mut table = table_of(3, None);
        table.peer_mut(2).inject_desync(desync_at(120));
        table.expect(10.0, "the bad tick", |table| table.state(2).tick >= cut_at);
        [0, 1].into_iter().for_each(|other| table.cut(2, other));
        table.run(5.0);
        table.heal();
        table.expect_play(10.0);
        table.run(2.0);
        table.assert_in_sync();
    }
}

/// The host freezes, so that it stops on an earlier tick than its guests: in some cases, before the bad one.
#[test]
fn a_desync_just_before_a_new_epoch_is_counted_however_few_confirmed_it() {
    for players in [2, 4] {
        for tick in 116..128 {
            let mut table = table_of(players, None);
            table.peer_mut(1).inject_desync(desync_at(tick));
            table.expect(10.0, "the ticks before", |table| table.state(0).tick >= 112);
            table.peer_mut(0).room_mut().set_settings(MatchSettings { input_delay: Some(5), ..roam() });
            table.freeze(0, 0.3);
            table.run(3.0);
            assert!(table.peer(0).stats().desyncs > 0, "at tick {tick}, among {players}");
            table.assert_in_sync();
        }
    }
}

#[test]
fn replays_agree_when_the_host_leaves_on_the_very_tick_at_which_a_guest_did() {
    let mut table = playing(1, Conditions::round_trip(0), 2);
    table.run(1.0);
    table.peer_mut(1).room_mut().leave();
    table.expect(1.0, "the goodbye", |table| table.room(0).playing().count() == 1);
    table.peer_mut(0).room_mut().leave();
    table.run(1.0);
    let [host, guest] = [0, 1].map(|index| Replay::parse(&table.machines[index].replay).unwrap());
    assert_eq!(host.span(), guest.span());
    assert_eq!((host.first_difference(&guest), guest.first_difference(&host)), (None, None));
}

#[test]
#[should_panic(expected = "disagrees on confirmed tick")]
fn the_witness_sees_a_desync_that_it_was_not_told_of() {
    let mut table = playing(1, LOSSY, 2);
    table.add(|options, _| options.injected_desync = Some(desync_at(300)));
    table.run(8.0);
}
