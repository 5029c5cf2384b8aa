//! Checksums, the sync test, and the golden replays that pin the rules.

use antics_content::{parse_tuning, shipped_maps, shipped_tuning};
use antics_session::differences;
use antics_session::replay::{Replay, Verdict};
use antics_session::synctest::{Options, SyncTest};
use antics_sim::{
    Aim, Angle, Command, Form, Goal, Input, Occupant, Rules, SEATS, Scheme, Shell, State, Vec2, checksum,
    step,
};
use antics_tests::golden;
use antics_tests::worlds::level;
use serde_json::Value;

use crate::tracing::FLAT;

pub fn leaves(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| leaves(item, format!("{path}/{index}"), found))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| leaves(field, format!("{path}/{key}"), found))
        }
        _ => found.push(path),
    }
}

#[test]
fn changing_any_one_field_changes_the_checksum() {
    let mut state = State::new(&FLAT, Rules::default(), 9);
    (0..SEATS).for_each(|seat| state.seat(&FLAT, seat, Occupant::Bot, 0));
    step(&FLAT, &mut state, &Default::default());
    state.seats[0].shell = Some(Shell::default());
    state.seats[1].body.goal = Goal::Point(Vec2::ZERO);
    let (tree, mut paths) = (serde_json::to_value(state).unwrap(), Vec::new());
    leaves(&tree, String::new(), &mut paths);
    // A field that serde skipped would escape both the checksum and the walk above, but not Debug.
    let debug = format!("{state:?}");
    let named = debug.split(' ').filter_map(|word| word.strip_suffix(':'));
    assert_eq!(
        named.filter(|name| !tree.to_string().contains(&format!("\"{name}\""))).collect::<Vec<_>>(),
        [""; 0]
    );

    let others = serde_json::json!([0, 1, true, false, "Ant", "Car", "Human", "Roam", "basic", "Fall", { "Seat": 1 }, serde_json::to_value(Shell::default()).unwrap()]);
    assert!(paths.len() > 300);
    for path in paths {
        let nudged = tree.pointer(&path).unwrap().as_i64().map(|number| Value::from(number ^ 1));
        let change = |value: &Value| {
            let mut tree = tree.clone();
            *tree.pointer_mut(&path).unwrap() = value.clone();
            serde_json::from_value::<State>(tree).ok().filter(|changed| *changed != state)
        };
        let changed = nudged
            .iter()
            .chain(others.as_array().unwrap())
            .find_map(change)
            .unwrap_or_else(|| panic!("cannot change {path}"));
        assert_ne!(changed.checksum(), state.checksum(), "{path}");
        assert_eq!(differences(&state, &changed).len(), 1, "{path}");
    }
}

#[test]
fn an_input_of_all_zeros_holds_heading_form_and_scheme() {
    let mut state = State::new(&FLAT, Rules::default(), 0);
    state.seat(&FLAT, 0, Occupant::Human, 1);
    let look = Aim::Look { yaw: Angle::QUARTER, pitch: Angle::ZERO };
    for command in [
        Command { aim: look, ..Command::default() },
        Command { form: Some(Form::Tank), scheme: Some(Scheme::Basic), ..Command::default() },
    ] {
        (0..100).for_each(|_| step(&FLAT, &mut state, &[command.into(); SEATS]));
        let before = state.seats[0].body;
        (0..100).for_each(|_| step(&FLAT, &mut state, &[Input([0; 8]); SEATS]));
        assert_eq!((state.seats[0].body, before.heading), (before, Angle::QUARTER));
    }
}

#[test]
fn the_sync_test_visits_every_form_scheme_change_and_action() {
    let mut test =
        SyncTest::new(Options { players: 8, ..Options::DEFAULT }, &level("meadow"), shipped_tuning(), false);
    (0..20_000).for_each(|_| test.check_next_tick().unwrap());
    let coverage = test.coverage;
    assert!(
        Form::ALL.iter().all(|form| coverage.forms[form.name()] > 5000 && coverage.actions[form.name()] > 10),
        "{coverage:?}"
    );
    assert!(Scheme::ALL.iter().all(|scheme| coverage.schemes[scheme.name()] > 5000), "{coverage:?}");
    assert_eq!(
        coverage.changes.len(),
        2 * (Form::ALL.len() - 1),
        "to and from the ant, which is every change there is"
    );
    assert!(
        coverage.shoves > 50
            && coverage.most_points > 10
            && coverage.bot_ticks > 1000
            && coverage.matches == 2,
        "{coverage:?}"
    );
}

#[test]
fn the_check_distance_does_not_change_the_result() {
    let [near, far] = [2, 7].map(|check_distance| {
        let mut test = SyncTest::new(
            Options { check_distance, ..Options::DEFAULT },
            &level("sandpit"),
            shipped_tuning(),
            false,
        );
        (0..900).for_each(|_| test.check_next_tick().unwrap());
        test.checksum()
    });
    assert_eq!(near, far);
}

#[test]
fn tuning_is_compared_as_parsed() {
    let text = include_str!("../../assets/tuning.toml");
    let hash = |text: &str| checksum(&parse_tuning(text).unwrap());
    assert_eq!(
        hash(&text.replace('\n', "\r\n").replace("= 22", "= 22.0 # same")),
        checksum(&shipped_tuning())
    );
    assert_ne!(hash("[ant]\nwalk_m_s = 4.000000001"), checksum(&shipped_tuning()));
}

#[test]
fn the_rules_have_not_changed_without_a_new_version() {
    const ADVICE: &str =
        "if the rules were meant to change, raise RULES_VERSION and run `cargo remake goldens`";
    for map in shipped_maps() {
        let replay = Replay::parse(&std::fs::read(golden::path(map)).expect(ADVICE)).expect(ADVICE);
        assert!(
            matches!(replay.verify(), Verdict::Exact { ticks: 4200, .. }),
            "{map}: {:?}; {ADVICE}",
            replay.verify()
        );
    }
}
