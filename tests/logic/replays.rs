//! Recording, reading, seeking and comparing replays.

use antics_content::shipped_tuning;
use antics_rollback::replay::{Cursor, ReplayError, Verdict};
use antics_rollback::testing::Conditions;
use antics_session::synctest::{Options, SyncTest};
use antics_session::{Antics, Party};
use antics_tests::golden;
use antics_tests::hostile::rewrite_records;
use antics_tests::table::playing;
use antics_tests::worlds::{arena, stored_replays};

type Replay = antics_rollback::replay::Replay<Antics>;

fn golden_file() -> Vec<u8> {
    std::fs::read(golden::path("meadow")).unwrap()
}

/// The first record's second byte is the rules version.
pub fn marked_as_older(file: &[u8]) -> Vec<u8> {
    rewrite_records(file, |index, mut plain| {
        if index == 0 {
            plain[1] = 0;
        }
        plain
    })
}

#[test]
fn a_match_is_recorded_across_roster_changes_and_every_peer_has_the_same() {
    let mut table = playing(1, Conditions { loss_percent: 5, ..Conditions::round_trip(80) }, 3);
    table.run(3.0);
    let late = table.join();
    table.run(3.0);
    table.crash(0);
    table.run(12.0);
    let crashed = Replay::parse(&table.machines[0].replay).unwrap();
    assert!(crashed.is_cut_short() && crashed.span().1 > 240, "a crash loses two seconds at most");
    [1, late].into_iter().for_each(|index| table.peer_mut(index).room_mut().leave());
    table.run(1.0);

    let [stayer, latecomer] = [1, late].map(|index| Replay::parse(&table.machines[index].replay).unwrap());
    assert_eq!(
        stayer.verify(),
        Verdict::Exact { ticks: table.state(1).tick, checksum: table.state(1).checksum() }
    );
    assert!(
        !stayer.is_cut_short()
            && latecomer.span().0 > 150
            && matches!(latecomer.verify(), Verdict::Exact { .. })
    );
    assert_eq!((stayer.first_difference(&latecomer), stayer.first_difference(&crashed)), (None, None));
    assert_eq!([10, 600].map(|tick| stayer.names_at(tick)[3].as_str()), ["Dewdrop (bot)", "P3"]);
}

#[test]
fn a_leaver_and_a_stayer_agree_on_the_tick_of_the_goodbye() {
    let mut table = playing(1, Conditions::round_trip(0), 2);
    for index in [0, 1] {
        table.run(2.0);
        table.peer_mut(index).room_mut().leave();
    }
    table.run(1.0);
    let [leaver, stayer] = [0, 1].map(|index| Replay::parse(&table.machines[index].replay).unwrap());
    let occupant = |replay: &Replay| Cursor::default().seek(replay, leaver.span().1).seats[0].occupant;
    assert_ne!(occupant(&leaver), occupant(&stayer));
    assert_eq!((leaver.first_difference(&stayer), stayer.first_difference(&leaver)), (None, None));
}

#[test]
fn what_was_played_alone_during_an_outage_leaves_the_replay() {
    for outage_seconds in [15.0, 200.0] {
        let mut table = playing(1, Conditions::round_trip(80), 3);
        table.run(5.0);
        let cut_at = table.state(2).tick;
        [0, 1].into_iter().for_each(|other| table.cut(2, other));
        table.run(outage_seconds);
        assert!(table.state(2).tick > cut_at + 600, "it plays on alone\n{}", table.describe());
        table.heal();
        table.expect_play(10.0);

        let [stayer, returner] = [0, 2].map(|index| table.replay(index));
        assert_eq!(returner.first_difference(&stayer), None);
        assert!(matches!(returner.verify(), Verdict::Exact { .. }));
        let [ours, theirs] = [&returner, &stayer].map(|replay| Cursor::default().seek(replay, cut_at - 20));
        assert!(ours == theirs, "all before the outage is kept");

        assert_eq!(
            [returner.skip_gap(cut_at - 20), stayer.skip_gap(cut_at + 300)],
            [cut_at - 20, cut_at + 300]
        );
        let resumed = returner.skip_gap(cut_at + 300);
        assert!(resumed > cut_at + 600 && returner.skip_gap(resumed) == resumed);
        assert_eq!(Cursor::default().seek(&returner, resumed + 1).tick, resumed + 1);
    }
}

#[test]
fn a_watching_player_who_takes_over_while_cut_off_parts_from_the_others_before_they_notice() {
    let mut table = playing(1, Conditions::round_trip(80), 2);
    table.peer_mut(0).room_mut().set_away(true);
    table.run(3.0);
    table.cut(0, 1);
    table.peer_mut(0).room_mut().set_away(false);
    table.run(6.0);
    table.heal();
    table.expect_play(10.0);
    table.assert_in_sync();
    let [one, other] = [0, 1].map(|index| table.replay(index));
    assert_eq!(one.first_difference(&other), None);
}

#[test]
fn a_seek_lands_where_playing_through_does() {
    let replay = Replay::parse(&golden_file()).unwrap();
    let (mut playing, mut seeking) = (Cursor::default(), Cursor::default());
    let states: Vec<_> = (0..=4200).map(|tick| playing.seek(&replay, tick)).collect();
    for tick in [4200, 599, 600, 601, 0, 2500, 2499, 3000] {
        assert_eq!((seeking.seek(&replay, tick), states[tick as usize].tick), (states[tick as usize], tick));
    }
}

#[test]
fn a_truncated_replay_plays_up_to_the_damage() {
    let mut file = golden_file();
    let half = Replay::parse(&file[..file.len() * 3 / 4]).unwrap();
    assert!(
        half.is_cut_short()
            && (1200..4000).contains(&half.span().1)
            && matches!(half.verify(), Verdict::Exact { .. })
    );
    let at = file.len() * 3 / 4;
    file[at] ^= 1;
    assert_eq!(
        Replay::parse(&file).map(|replay| (replay.is_cut_short(), replay.span())),
        Ok((true, half.span()))
    );
}

#[test]
fn a_corrupt_oversized_or_newer_file_is_refused_with_the_reason() {
    let file = golden_file();
    let refusal = |bytes: &[u8]| Replay::parse(bytes).err().unwrap();
    assert_eq!(
        [&b""[..], b"PK\x03\x04 a zip file"].map(refusal),
        [ReplayError::NotAReplay("Antics"), ReplayError::NotAReplay("Antics")]
    );
    assert_eq!(
        refusal(&[&file[..8], &[2, 0], &file[10..]].concat()),
        ReplayError::Newer { game: "Antics", format: 2 }
    );
    assert!(matches!(refusal(&file[..500]), ReplayError::Corrupt(_)));
    assert_eq!(refusal(&vec![0; (64 << 20) + 1]), ReplayError::TooLarge);
    // Small on disk, with each record padded to a megabyte.
    let padded =
        rewrite_records(
            &file,
            |index, plain| if index == 0 { plain } else { [plain, vec![0; 1_000_000]].concat() },
        );
    let head = 18 + u32::from_le_bytes(padded[10..14].try_into().unwrap()) as usize;
    assert_eq!(refusal(&[&padded[..head], &padded[head..].repeat(4)].concat()), ReplayError::TooLarge);
}

#[test]
fn a_replay_under_older_rules_plays_from_its_track() {
    let (exact, older) =
        (Replay::parse(&golden_file()).unwrap(), Replay::parse(&marked_as_older(&golden_file())).unwrap());
    assert_eq!((older.verify(), older.span()), (Verdict::OtherRules, exact.span()));
    let (mut simulated, mut tracked) = (Cursor::default(), Cursor::default());
    for tick in (0..4200).step_by(7) {
        for (truth, shown) in simulated.seek(&exact, tick).seats.iter().zip(tracked.seek(&older, tick).seats)
        {
            let tolerance = if tick % 12 == 0 { 0.1 } else { 2.0 };
            assert!(
                (truth.body.position - shown.body.position).length() < tolerance
                    && truth.points().abs_diff(shown.points()) <= 1,
                "tick {tick}"
            );
        }
    }
}

#[test]
fn every_replay_ever_stored_still_plays() {
    let replays = stored_replays();
    assert!(replays.len() >= 3);
    for path in replays {
        let replay = antics_rollback::replay::Replay::<Party>::parse(&std::fs::read(&path).unwrap()).unwrap();
        assert!(
            !replay.is_cut_short()
                && Cursor::default().seek(&replay, replay.span().1).base().taken_seats().count() == 8,
            "{path:?}"
        );
    }
}

#[test]
fn verify_and_diff_find_a_tick_that_came_out_differently() {
    let [honest, skewed] = [None, Some(250)].map(|skew| {
        let mut test = SyncTest::new(Options { skew, ..Options::DEFAULT }, &arena(), shipped_tuning(), true);
        (0..700).for_each(|_| test.check_next_tick().unwrap());
        let mut recorder = test.recorder.unwrap();
        recorder.finish();
        Replay::parse(&recorder.take_bytes()).unwrap()
    });
    assert!(matches!(skewed.verify(), Verdict::Differs(divergence) if divergence.tick == 360));
    assert_eq!(honest.first_difference(&skewed).unwrap().fields[0].field, "seats[0].score");
}
