//! Avatars in a room, where they are only attachments: bytes that nothing waits for.

use antics_rollback::testing::Conditions;
use antics_rollback::{Attachment, Channel};
use antics_room::Order;
use antics_tests::table::{Table, lobby, noise, playing};

use crate::LOSSY;

/// What one machine holds for another's seat.
fn held(table: &Table, holder: usize, wearer: usize) -> Option<u64> {
    let seat = table.peer(holder).room().state()?.seat_of(table.id(wearer))?;
    table.peer(holder).attachments()[seat].as_ref().map(Attachment::fingerprint)
}

fn wear(table: &mut Table, machine: usize, seed: u64, bytes: usize) -> Option<u64> {
    let attachment = noise(seed, bytes);
    table.peer_mut(machine).attach(0, Some(attachment.clone()));
    Some(attachment.fingerprint())
}

#[test]
fn players_a_late_joiner_and_a_spectator_all_get_each_avatar() {
    let mut table = playing(1, LOSSY, 2);
    let worn = [wear(&mut table, 0, 1, 300_000), wear(&mut table, 1, 2, 80_000)];
    let epoch = table.room(0).epoch.id;
    let have_both = |table: &Table| {
        table.live().all(|(holder, _)| [0, 1].map(|wearer| held(table, holder, wearer)) == worn)
    };
    table.expect(60.0, "the players' avatars", have_both);
    assert_eq!(table.room(0).epoch.id, epoch);
    table.join();
    table.watch();
    table.expect(120.0, "the newcomers to have them", have_both);
    table.expect_play(5.0);
    table.assert_in_sync();

    table.crash(1);
    table.run(6.0);
    assert_eq!(held(&table, 0, 1), worn[1], "the bot that keeps a seat keeps its looks");
}

#[test]
fn checksums_are_those_of_the_same_inputs_with_no_avatars() {
    let play = |has_avatars: bool| {
        let mut table = playing(3, Conditions::round_trip(60), 3);
        if has_avatars {
            (0..3).for_each(|machine| _ = wear(&mut table, machine, machine as u64, 200_000));
        }
        table.expect(30.0, "900 ticks", |table| table.tick(0) > 900);
        assert_eq!(held(&table, 0, 2).is_some(), has_avatars);
        table.peer(0).stats().checksums.range(..=900).map(|(_, checksum)| *checksum).collect::<Vec<_>>()
    };
    let without = play(false);
    assert_eq!((without.len(), play(true)), (15, without));
}

#[test]
fn no_match_or_join_waits_for_an_avatar() {
    let mut table = lobby(2);
    table.network.wires().uploads.insert(0, 400_000);
    wear(&mut table, 0, 1, 1_000_000);
    table.run(1.0);
    table.machines.iter_mut().for_each(|machine| machine.is_eager = true);
    table.expect_play(4.0);
    let late = table.join();
    table.expect(4.0, "the newcomer to play", |table| table.peer(late).is_playing());
    assert_eq!(held(&table, 1, 0), None);
}

#[test]
fn a_change_replaces_it_and_a_flood_of_changes_is_taken_slowly() {
    let mut table = lobby(2);
    let mut seen = std::collections::BTreeSet::new();
    let mut latest = None;
    for change in 0..50 {
        latest = wear(&mut table, 1, change, 500);
        table.run(0.2);
        seen.extend(held(&table, 0, 1));
    }
    assert!((2..=6).contains(&seen.len()), "{} in 10 s", seen.len());
    table.expect(4.0, "the last one", |table| held(table, 0, 1) == latest);
    table.peer_mut(1).attach(0, None);
    table.expect(4.0, "an ant again", |table| held(table, 0, 1).is_none());
    wear(&mut table, 1, 1, 1_000_001);
    table.run(3.0);
    assert_eq!((held(&table, 0, 1), held(&table, 1, 1)), (None, None));
}

#[test]
fn nothing_is_sent_while_the_host_bars_avatars_or_to_someone_who_hides_them() {
    let mut table = lobby(3);
    let bar = |table: &mut Table, by: usize, is_barred| {
        let mut settings = table.room(by).settings;
        settings.bars_attachments = is_barred;
        table.peer_mut(by).room_mut().order(Order::RoomSettings(settings));
        table.run(1.0);
    };
    let sent = |table: &Table| table.network.wires().reliable_bytes;
    bar(&mut table, 0, true);
    table.peer_mut(2).want_attachments(false);
    let (worn, before) = (wear(&mut table, 1, 1, 200_000), sent(&table));
    bar(&mut table, 1, false);
    table.run(3.0);
    assert!(sent(&table) - before < 20_000 && held(&table, 0, 1).is_none() && held(&table, 1, 1).is_none());

    bar(&mut table, 0, false);
    table.run(5.0);
    assert_eq!((held(&table, 0, 1), held(&table, 2, 1)), (worn, None));
    assert!(sent(&table) - before < 260_000);
    bar(&mut table, 0, true);
    assert_eq!(held(&table, 0, 1), None);
}

#[test]
fn bytes_that_are_not_what_was_announced_are_given_up_and_disturb_nobody() {
    let mut table = playing(1, Conditions::round_trip(40), 3);
    table.network.wires().tamperer = Some(Box::new(|machine, channel, packet| {
        if machine == 1 && channel == Channel::Reliable && packet.len() > 900 {
            *packet.last_mut().unwrap() ^= 1;
        }
    }));
    wear(&mut table, 1, 1, 100_000);
    let (honest, epoch) = (wear(&mut table, 2, 2, 100_000), table.room(0).epoch.id);
    table.run(15.0);
    let before = table.network.wires().reliable_bytes;
    table.run(10.0);
    assert!(table.network.wires().reliable_bytes - before < 30_000, "it is still being pulled");
    assert_eq!((held(&table, 0, 1), held(&table, 0, 2), table.room(0).epoch.id), (None, honest, epoch));
}
