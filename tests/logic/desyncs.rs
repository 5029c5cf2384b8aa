//! Finding, blaming and repairing a desync in a match.

use antics_room::{Entry, MatchSettings};
use antics_session::InjectedDesync;
use antics_session::replay::Replay;
use antics_tests::network::Conditions;
use antics_tests::table::{Table, roam};
use antics_tests::worlds::arena;

use crate::LOSSY;

/// A match about to start, in which one peer may go wrong at tick 100.
fn table_of(players: usize, saboteur: Option<usize>) -> Table {
    let mut table = Table::new(4, LOSSY);
    table.witness.as_mut().unwrap().expects_desync = true;
    for index in 0..players {
        table.add(|options, _| {
            options.inject_desync = (Some(index) == saboteur).then_some(100);
            if index == 0 {
                options.entry = Entry::Host {
                    settings: MatchSettings { start_at: Some(players as u8), ..roam() },
                    level: arena().to_bytes(),
                };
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
        let seat = table.charter(0).seat_of(table.id(saboteur)).unwrap();
        for (index, machine) in table.machines.iter().enumerate() {
            let [report] = &machine.desyncs[..] else { panic!("{:?}", machine.desyncs) };
            let [peer] = &report.odd_peers[..] else { panic!("{report:?}") };
            assert_eq!(
                (report.tick, &peer.name, &peer.differences[0].difference.field),
                (100, &format!("P{saboteur}"), &format!("seats[{seat}].score"))
            );
            assert_eq!(table.state(index).seats[seat].score, 0);
            assert!(table.has_heard(index, "was repaired") && table.peek(index).report().desyncs == 1);
        }
        table.assert_in_sync();
    }
}

#[test]
fn between_two_who_each_repeat_their_own_result_the_report_says_that_it_cannot_tell() {
    let mut table = table_of(2, None);
    table.client(0).inject_desync(InjectedDesync { tick: 100, is_repeatable: true, ..Default::default() });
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
        table.client(odd).inject_desync(InjectedDesync { tick: 100, recurs: true, ..Default::default() });
        table.run(12.0);
        let (epoch, tick) = (table.charter(other).epoch.id, table.state(other).tick);
        table.run(20.0);
        assert_eq!((table.machines[other].desyncs.len(), table.charter(other).epoch.id), (3, epoch));
        assert!(table.state(other).tick - tick > 1190 && !table.peek(odd).is_playing());
        assert!(table.has_heard(odd, "Your game keeps going out of sync"));
        assert!(table.has_heard(other, &format!("P{odd} keeps going out of sync")));
    }
}

#[test]
fn the_replay_of_a_peer_that_went_wrong_differs_at_the_first_bad_tick_and_field() {
    let mut table = table_of(3, Some(2));
    table.run(8.0);
    let [one, other, odd] = [0, 1, 2].map(|index| Replay::parse(&table.machines[index].replay).unwrap());
    let seat = table.charter(0).seat_of(table.id(2)).unwrap();
    assert_eq!(one.first_difference(&other), None);
    for found in [one.first_difference(&odd), odd.first_difference(&one)].map(Option::unwrap) {
        assert_eq!((found.tick, &found.fields[0].field), (100, &format!("seats[{seat}].score")));
    }
}

#[test]
fn a_desync_that_an_outage_hides_leaves_no_wrong_checksum_in_a_report() {
    for cut_at in 120..126 {
        let mut table = table_of(3, None);
        table.client(2).inject_desync(InjectedDesync { tick: 120, ..Default::default() });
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
            table.client(1).inject_desync(InjectedDesync { tick, ..Default::default() });
            table.expect(10.0, "the ticks before", |table| table.state(0).tick >= 112);
            table.client(0).room_mut().set_settings(MatchSettings { input_delay: Some(5), ..roam() });
            table.freeze(0, 0.3);
            table.run(3.0);
            assert!(table.peek(0).report().desyncs > 0, "at tick {tick}, among {players}");
            table.assert_in_sync();
        }
    }
}

#[test]
fn replays_agree_when_the_host_leaves_on_the_very_tick_at_which_a_guest_did() {
    let mut table = Table::playing(1, Conditions::round_trip(0), 2);
    table.run(1.0);
    table.client(1).room_mut().leave();
    table.expect(1.0, "the goodbye", |table| table.charter(0).players().count() == 1);
    table.client(0).room_mut().leave();
    table.run(1.0);
    let [host, guest] = [0, 1].map(|index| Replay::parse(&table.machines[index].replay).unwrap());
    assert_eq!(host.span(), guest.span());
    assert_eq!((host.first_difference(&guest), guest.first_difference(&host)), (None, None));
}

#[test]
#[should_panic(expected = "disagrees on confirmed tick")]
fn the_witness_sees_a_desync_that_it_was_not_told_of() {
    let mut table = Table::playing(1, LOSSY, 2);
    table.add(|options, _| options.inject_desync = Some(300));
    table.run(8.0);
}
