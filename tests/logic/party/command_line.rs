//! `antics simulate`, and the flags of rules 2.

use antics_tests::system::Sandbox;
use serde_json::Value;

#[test]
fn simulate_prints_a_line_for_each_match_and_repeats_itself() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.run("simulate --seats hard+tank,Easy+peaceful,idle --matches 3 --seed 7").expect(0).output;
    let matches: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(matches.len() == 3 && matches[0] != matches[1]);
    for outcome in &matches {
        let seats = &outcome["seats"];
        assert!(
            outcome["winners"] == serde_json::json!([0]) && outcome["sudden_death"] == false,
            "{outcome}"
        );
        assert!(seats[0]["form_ticks"]["tank"].as_u64() > Some(1000) && seats[1]["hits"] == 0, "{outcome}");
        assert_eq!(seats[2]["form_ticks"]["ant"], outcome["ticks"]);
    }
    let again = sandbox.run("simulate --seats hard+tank,easy+peaceful,idle --seed 8").expect(0).output;
    assert_eq!(again.lines().next(), output.lines().nth(1));
}

#[test]
fn a_mode_is_sync_tested_recorded_and_verified() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.run("synctest --mode ball --players 8 --ticks 900 --record b.replay").expect(0).output;
    assert_eq!(sandbox.run("replay verify b.replay").expect(0).output.lines().last(), output.lines().last());
    let failed = sandbox.run("synctest --mode race --ticks 300 --inject-desync 100").expect(1).output;
    assert!(failed.contains("mismatch at tick 100") && failed.contains("--mode race"), "{failed}");
}

#[test]
fn an_impossible_line_up_or_option_is_refused_with_what_is_allowed() {
    let sandbox = Sandbox::new();
    sandbox.write("h.png", include_bytes!("../../fixtures/map-v1.png"));
    let cases = [
        ("simulate --seats hard", "2 to 8 seats"),
        ("simulate --seats easy,easy,easy,easy,easy,easy,easy,easy,easy", "2 to 8 seats"),
        ("simulate --seats hard,,easy", "easy, normal, hard or idle"),
        ("simulate --seats hard+boat,easy", "+peaceful, +ant, +car, +tank and +plane"),
        ("simulate --seats hard+ant+car,easy", "two forms"),
        ("simulate --seats idle+tank,easy", "only easy, normal or hard"),
        ("simulate --seats easy,easy --mode roam", "hill, race, ball"),
        ("simulate --seats easy,easy --matches 0", "1..="),
        ("simulate --seats easy,easy --mode race --map h.png --map-size 50", "It can hold hill"),
        ("practice --headless --mode chess", "hill, race, ball, roam, cup"),
        ("practice --headless --mode cup --rounds 4", "3 or 5"),
        ("practice --headless --mode race --rounds 3", "--rounds is for --mode cup"),
        ("practice --headless --bot-level godlike", "easy, normal, hard"),
        (
            "host --headless --bind 127.0.0.1 --ice none --mode race --map h.png --map-size 50",
            "cannot hold --mode race",
        ),
    ];
    for (line, reason) in cases {
        let refused = sandbox.run(line).expect(2);
        assert!(refused.errors.contains(reason) && refused.output.is_empty(), "{line}: {}", refused.errors);
    }
}

#[test]
fn a_replay_is_rendered_to_a_wav_file_with_music_and_effects_and_no_other_file_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.run("synctest --mode hill --map picnic --players 8 --ticks 900 --record h.replay").expect(0);
    let render = |flags: &str| {
        let output = sandbox.run(&format!("replay sound h.replay h.wav {flags}")).expect(0).output;
        assert!(output.starts_with("ok seconds=15.0 peak=0."), "{output}");
        let samples = hound::WavReader::open(sandbox.path("h.wav")).unwrap().into_samples::<i16>();
        samples.map(|sample| i32::from(sample.unwrap())).collect::<Vec<_>>()
    };
    let (whole, effects) = (render(""), render("--no-music"));
    let loudest = |samples: &[i32]| samples.iter().map(|sample| sample.abs()).max().unwrap();
    let music: Vec<_> = whole.iter().zip(&effects).map(|(whole, effects)| whole - effects).collect();
    assert!(music.chunks_exact(2 * 44_100).all(|second| loudest(second) > 300), "the music stops");
    assert!(loudest(&effects) > 3000 && loudest(&whole) < i32::from(i16::MAX));
    assert!(render("--seat 5") != whole);

    sandbox.write("notes.txt", b"keep me");
    sandbox.run("replay sound h.replay notes.txt").expect(2);
    sandbox.run("replay sound h.replay h.replay").expect(2);
    sandbox.run("replay sound notes.txt h.wav").expect(2);
    sandbox.run("replay sound h.replay h.wav --seat 9").expect(2);
    assert_eq!(std::fs::read(sandbox.path("notes.txt")).unwrap(), b"keep me");
}
