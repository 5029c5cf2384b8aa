//! The replay library: what it says of a recording, its highlights, and its folder.

use antics_rollback::replay::{Condition, Replay};
use antics_rollback::testing::Conditions;
use antics_session::library::{Folder, HighlightKind, HighlightSearch, Summary};
use antics_session::{MatchRules, Party};
use antics_sim::party::{Mode, Objective, Phase};
use antics_tests::party::{Table, confirmed, lawn, playing_a_cup, scenario, tuned};
use antics_tests::system::Sandbox;
use antics_tests::worlds::{fixture, stored_replays};
use serde_json::Value;

#[test]
fn every_stored_replay_is_described_as_playing_it_through_would() {
    let sandbox = Sandbox::new();
    for path in stored_replays() {
        let (file, name) = (std::fs::read(&path).unwrap(), path.file_stem().unwrap().to_str().unwrap());
        sandbox.write("a.replay", &file);
        let output = sandbox.run("replay info a.replay").expect(0).output;
        let info: Value = serde_json::from_str(&output).unwrap();
        let replay = Replay::<Party>::parse(&file).unwrap();
        assert_eq!(
            (&info["ticks"], &info["map"]),
            (&replay.span().1.into(), &replay.world().field(0).level.name.clone().into())
        );
        let expected = name.strip_prefix("golden-rules2-").unwrap_or("classic");
        assert!(
            info["mode"] == expected && info["whole"] == true && output.lines().count() == 1,
            "{name}: {info}"
        );
        assert!(info["players"][1]["name"].as_str().is_some_and(|name| !name.is_empty()), "{info}");
        assert!(info["winners"].is_array() && info["highlights"].is_array());
    }
    sandbox.write("b.replay", b"ANTICSRP\x01\0 and no more");
    assert!(sandbox.run("replay info b.replay").expect(2).errors.contains("corrupt"));
}

#[test]
fn a_cup_has_its_winner_and_is_whole_from_the_moment_it_is_won_whoever_leaves() {
    let mut table = playing_a_cup(1, Conditions::round_trip(20), 3);
    (0..3).for_each(|machine| table.peer_mut(machine).room_mut().set_ready(false));
    table.run(5.0);
    let under_way = Summary::read(&table.machines[0].replay).unwrap();
    assert!(under_way.condition == Condition::Unfinished && under_way.winners.is_empty());
    let taken: Vec<_> = confirmed(&table, 0).unwrap().seats().collect();
    assert!(taken.len() < 8, "some seats are free");
    assert_eq!(under_way.players.iter().map(|player| player.seat).collect::<Vec<_>>(), taken);

    table.expect(150.0, "the podium", |table| {
        confirmed(table, 0).is_some_and(|state| state.round.phase == Phase::Podium)
    });
    let winner = confirmed(&table, 0).unwrap().winners().next().unwrap();
    let machine = (0..3).find(|&machine| table.room(0).seat_of(table.id(machine)) == Some(winner)).unwrap();
    let witness = (machine + 1) % 3;
    table.run(0.2);
    let just_won = table.machines[witness].replay.clone();
    table.peer_mut(machine).room_mut().leave();
    table.run(25.0);
    for file in [&just_won, &table.machines[witness].replay] {
        let (summary, replay) = (Summary::read(file).unwrap(), Replay::<Party>::parse(file).unwrap());
        assert_eq!(
            (summary.mode, summary.condition, summary.ticks),
            ("cup", Condition::Whole, replay.span().1)
        );
        assert!(summary.winners_names() == [format!("P{machine}")] && !replay.is_cut_short(), "{summary:?}");

        let highlights = HighlightSearch::all(&replay);
        let of = |kind| highlights.iter().filter(move |highlight| highlight.kind == kind);
        assert!(
            of(HighlightKind::Round).count() >= 3 && highlights.is_sorted_by_key(|highlight| highlight.tick)
        );
        assert_eq!(
            of(HighlightKind::Win).map(|win| &win.text[..]).collect::<Vec<_>>(),
            [format!("P{machine} wins")]
        );
    }
}

#[test]
fn every_goal_is_a_highlight_on_its_tick() {
    let mut table = Table::playing(
        1,
        Conditions::round_trip(20),
        scenario(&lawn(), MatchRules::of(Mode::Ball), &tuned("")),
        2,
    );
    let goals = |table: &Table| match confirmed(table, 0).unwrap().objective {
        Objective::Ball(game) => game.goals[0] + game.goals[1],
        _ => 0,
    };
    let ticks = [1, 2].map(|count| {
        table.expect(200.0, "a goal", |table| goals(table) == count);
        table.tick(0)
    });
    let found = HighlightSearch::all(&table.replay(0));
    let found: Vec<_> = found.iter().filter(|highlight| highlight.kind == HighlightKind::Goal).collect();
    assert!(
        found.len() == 2 && found.iter().zip(ticks).all(|(goal, tick)| tick - goal.tick < 4),
        "{found:?} {ticks:?}"
    );
}

#[test]
fn damage_anywhere_is_seen_and_the_rest_of_the_library_opens() {
    let (sandbox, whole) = (Sandbox::new(), fixture("match-v1.replay"));
    let mut flipped = whole.clone();
    flipped[whole.len() - 900] ^= 1;
    let files = [
        ("2026-01-05T120000Z", &whole[..]),
        ("2026-01-04T120000Z", &whole[..whole.len() - 30]),
        ("2026-01-03T120000Z", &flipped),
        ("2026-01-02T120000Z", &whole[..40]),
        ("2026-01-01T120000Z", &[]),
    ];
    files.iter().for_each(|(name, file)| sandbox.write(&format!("replays/{name}.replay"), file));
    sandbox.write("replays/2025-01-01T120000Z.replay/a folder", b"");
    sandbox.write("replays/2026-01-05T120000Z.desync.json", b"{}");

    let folder = Folder(sandbox.path("replays"));
    let entries = folder.list().unwrap();
    assert_eq!(entries[0].date_ms, 1_767_614_400_000);
    let condition = |name: &str| Some(Summary::read(&folder.read(name).ok()?).ok()?.condition);
    let conditions: Vec<_> = entries.iter().map(|entry| condition(&entry.name)).collect();
    assert_eq!(
        conditions,
        [Some(Condition::Whole), Some(Condition::Damaged), Some(Condition::Damaged), None, None, None]
    );
}

#[test]
fn replays_are_imported_kept_exported_and_deleted_and_no_file_is_replaced() {
    let sandbox = Sandbox::new();
    let (one, other) = (fixture("match-v1.replay"), fixture("golden-rules2-hill.replay"));
    sandbox.write("a/Žofie's best.v2.replay", &one);
    sandbox.write("b/Žofie's best.v2.replay", &other);
    sandbox.write("replays/notes.txt", b"");
    let folder = Folder(sandbox.path("replays"));
    let import =
        |from: &str| folder.import(&sandbox.path(&format!("{from}/Žofie's best.v2.replay"))).unwrap();
    let names = ["a", "b", "a"].map(import);
    assert_eq!(names, ["Žofie's best.v2", "Žofie's best.v2-2", "Žofie's best.v2"]);
    assert!(folder.import(&sandbox.path("replays/notes.txt")).unwrap_err().contains("not an Antics replay"));

    folder.set_kept(&names[1], false).unwrap();
    let kept: Vec<_> =
        folder.list().unwrap().into_iter().filter(|entry| entry.is_kept).map(|entry| entry.name).collect();
    assert_eq!(kept, names[..1]);

    let exported = folder.export(&names[0], &sandbox.path("b")).unwrap();
    assert_eq!(
        [exported, sandbox.path("b/Žofie's best.v2.replay")].map(|path| std::fs::read(path).unwrap()),
        [one, other]
    );
    assert!(folder.export(&names[0], &sandbox.path("nowhere")).unwrap_err().contains("cannot be written"));

    names.iter().for_each(|name| folder.delete(name).unwrap());
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
}
