//! Tuning files, golden replays, and peers that know only rules 1.

use antics_content::FullTuning;
use antics_rollback::replay::{Cursor, Replay, Verdict};
use antics_rollback::testing::Conditions;
use antics_room::{Closed, Membership};
use antics_session::{MatchRules, Party};
use antics_sim::party::{Mode, Phase};
use antics_tests::party::{scenario, tuned};
use antics_tests::worlds::{arena, fx};
use antics_tests::{golden, table};

#[test]
fn the_shipped_file_gives_every_number_of_rules_2() {
    let text = include_str!("../../../assets/party.toml");
    let mut shipped = FullTuning::shipped();
    let keys = text.lines().filter(|line| line.contains(" = ") && !line.starts_with(['#', 'f'])).count();
    assert_eq!(keys, shipped.party.fields().len());
    assert!(shipped.party.fields().iter().all(|field| field.is_in_range()));
}

#[test]
fn a_tuning_file_of_either_format_has_its_effect_under_rules_2() {
    let second = tuned(include_str!("../../fixtures/tuning-v2.toml"));
    assert_eq!((second.party.race.laps, second.base.ant.run_m_s), (fx(5.0), fx(14.0)));
    assert_eq!([second.party.ant.shove_m_s, second.base.ant.shove_m_s], [fx(30.0); 2]);

    let released = include_str!("../../../assets/tuning.toml");
    assert_eq!(tuned(released), FullTuning::shipped(), "a copy of the shipped file changes nothing");
    let first = tuned(&released.replace("winning_points = 100", "winning_points = 5"));
    assert_eq!(
        (first.party.hill.winning_points, first.party.ant),
        (fx(5.0), FullTuning::shipped().party.ant)
    );
}

#[test]
fn a_bad_tuning_of_rules_2_is_refused_with_what_is_allowed() {
    for (text, reason) in [
        ("format = 2\n[hits]\nwind_up_s = 0.1", "from 0.14"),
        ("format = 2\n[race]\nlap = 2", "it has laps, "),
        ("format = 3", "format 3"),
    ] {
        let refusal = FullTuning::parse(text).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn rules_2_have_not_changed_without_a_new_version() {
    const ADVICE: &str =
        "if the rules were meant to change, raise party::RULES_VERSION and run `cargo remake goldens`";
    for (mode, _) in golden::MODES {
        let replay =
            Replay::<Party>::parse(&std::fs::read(golden::path_of_mode(mode)).expect(ADVICE)).unwrap();
        let verdict = replay.verify();
        assert!(
            matches!(verdict, Verdict::Exact { ticks: golden::MODE_TICKS, .. }),
            "{mode}: {verdict:?}; {ADVICE}"
        );
        let mut cursor = Cursor::default();
        let mut states =
            (0..golden::MODE_TICKS).step_by(10).map(|tick| *cursor.seek(&replay, tick).party().unwrap());
        assert!(
            states.any(|state| match mode {
                "cup" => state.round.number == 2 && state.round.phase == Phase::Over,
                _ => state.mode().name() == mode && state.players.iter().any(|player| player.stats.hits > 0),
            }),
            "{mode}"
        );
    }
}

#[test]
fn a_golden_replay_of_rules_1_verifies_in_the_whole_game_too() {
    let replay = Replay::<Party>::parse(&std::fs::read(golden::path("meadow")).unwrap()).unwrap();
    assert!(matches!(replay.verify(), Verdict::Exact { ticks: 4200, .. }));
}

/// A guest of rules 1 alone, and a host of the whole game, on one network. Returns the guest's table.
fn visited_by_rules_1(rules: MatchRules) -> table::Table {
    let conditions = Conditions::round_trip(40);
    let mut host =
        antics_tests::party::Table::new(1, conditions, scenario(&arena(), rules, &FullTuning::shipped()));
    let mut guest = table::empty(2, conditions);
    host.scenario.setup.settings.start_at = Some(2);
    guest.network = host.network.clone();
    // The network's first machine is the host, so the guest must be its table's second.
    guest.join();
    guest.crash(0);
    host.open(host.scenario.setup.clone());
    guest.join();
    for _ in 0..1000 {
        host.advance();
        guest.advance();
    }
    guest
}

#[test]
fn a_peer_of_rules_1_plays_in_a_classic_room_and_is_told_why_not_in_another() {
    let classic = visited_by_rules_1(MatchRules::Classic { sliding: true });
    assert!(classic.tick(1) > 60 && classic.machines[1].desyncs.is_empty(), "{}", classic.describe());
    let refusal = Closed::Incompatible("rules version 2, and this game has version 1".into());
    assert_eq!(visited_by_rules_1(MatchRules::of(Mode::Hill)).membership(1), Membership::Closed(refusal));
}
