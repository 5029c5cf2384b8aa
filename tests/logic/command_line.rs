//! The commands that need no network, through the real binary.

use antics_tests::golden;
use antics_tests::system::Sandbox;

#[test]
fn synctest_passes_and_fails_as_it_should() {
    let sandbox = Sandbox::new();
    let passed =
        sandbox.run("synctest --players 8 --ticks 20000 --record s.replay --report s.json").expect(0);
    let last = passed.output.lines().last().unwrap();
    assert!(last.starts_with("ok ticks=20000 checksum=") && passed.output.contains("plane="));
    assert_eq!(sandbox.run("replay verify s.replay").expect(0).output.trim(), last);
    assert_eq!(sandbox.json("s.json")["checksum"], last[last.len() - 16..]);

    for tick in [1, 300] {
        let failed = sandbox.run(&format!("synctest --ticks 300 --inject-desync {tick}")).expect(1);
        assert!(
            failed.output.contains(&format!("mismatch at tick {tick}\n  seats[0].score: 1 != 2")),
            "{}",
            failed.output
        );
        sandbox.run(failed.output.split("reproduce: antics ").nth(1).unwrap()).expect(1);
    }
    sandbox.run("synctest --ticks 50 --expect 0123").expect(1);
    assert_eq!(
        sandbox.run("synctest --ticks 50 --seeds 3..6").expect(0).output.matches("ok ticks=50").count(),
        3
    );
}

#[test]
fn trace_prints_csv_from_tick_0() {
    let sandbox = Sandbox::new();
    sandbox.write("s.txt", b"60 up shift\n1 look=-90,-10  # a comment\n");
    let output = sandbox.run("trace s.txt --at -3,4 --heading 0").expect(0).output;
    let lines: Vec<_> = output.lines().collect();
    assert_eq!(
        lines[..2],
        [
            "tick,x,y,z,heading,view_pitch,pitch,roll,speed,ground,motion",
            "0,-3.0000,0.0000,4.0000,0.0000,0.0000,0.0000,0.0000,0.0000,0.0000,idle"
        ]
    );
    assert!(
        lines.len() == 63
            && lines[61].starts_with("60,-3.0000,0.0000,10.7083,")
            && lines[62].contains(",270.0000,-9.99"),
        "{output}"
    );

    sandbox.write("fast.toml", b"[ant]\nrun_m_s = 14");
    assert!(sandbox.run("trace s.txt --tuning fast.toml").expect(0).output.contains(",14.0000,"));
    sandbox.write("h.png", include_bytes!("../fixtures/map-v1.png"));
    let on_a_hill = sandbox.run("trace s.txt --map h.png --map-size 100 --map-height 7").expect(0).output;
    assert!(on_a_hill.lines().nth(1).unwrap().starts_with("0,0.0000,7.0000,"), "{on_a_hill}");
}

#[test]
fn map_check_ends_with_the_terrain_hash_and_draws_a_preview() {
    let sandbox = Sandbox::new();
    let output = sandbox.run("map check sandpit --preview p.png").expect(0).output;
    assert!(
        output.contains("220.0 x 220.0 m")
            && output.contains("ant reaches")
            && output.lines().last().unwrap().starts_with("terrain=")
    );
    assert_eq!(image::open(sandbox.path("p.png")).unwrap().width(), 768);
}

#[test]
fn replays_are_compared_and_older_or_cut_ones_explained() {
    let sandbox = Sandbox::new();
    let file = std::fs::read(golden::path("meadow")).unwrap();
    sandbox.write("a.replay", &file);
    sandbox.write("cut.replay", &file[..file.len() - 5000]);
    sandbox.write("old.replay", &crate::replays::marked_as_older(&file));
    sandbox.run("synctest --seed 2 --ticks 100 --record b.replay").expect(0);
    assert_eq!(sandbox.run("replay diff a.replay cut.replay").expect(0).output, "same\n");
    assert!(
        sandbox
            .run("replay diff a.replay b.replay")
            .expect(1)
            .output
            .starts_with("differ at tick 0\n  seats[0].")
    );
    assert!(sandbox.run("replay verify cut.replay").expect(0).errors.contains("truncated"));
    assert!(sandbox.run("replay verify old.replay").expect(1).errors.contains("rules version 0"));
}

#[test]
fn practice_runs_offline_and_reports() {
    let sandbox = Sandbox::new();
    sandbox.run("practice --headless --bots 7 --ticks 120 --report r.json --name Ada").expect(0);
    let report = sandbox.json("r.json");
    assert!(
        report["ticks"] == 120
            && report["players"][0]["name"] == "Ada"
            && report["players"][7]["bot"] == true
            && report["checksums"]["120"].is_string()
    );
    assert_eq!(std::fs::read_dir(sandbox.path("home/replays")).unwrap().count(), 1);
}

#[test]
fn bad_usage_and_bad_files_end_with_status_2_and_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", b"1 up\n2 fly\n");
    sandbox.write("ok.txt", b"1 up\n");
    let cases = [
        ("trace bad.txt", "line 2: `fly`"),
        ("trace gone.txt", "gone.txt"),
        ("trace ok.txt --at 5000,0", "off the map"),
        ("trace ok.txt --tuning bad.txt", "line 1"),
        ("map check nowhere", "meadow, sandpit"),
        ("map check bad.txt", "not a readable"),
        ("replay verify bad.txt", "not an Antics replay"),
        ("synctest --players 9", "1..=8"),
        ("synctest --check-distance 8", "2..=7"),
        ("synctest --seeds 5..2", "at least one seed"),
        ("join ANT234 --headless", "--server"),
        ("join ANT2O4 --headless", "never contains `O`"),
        ("practice --headless --loss 101", "0 to 100"),
        ("practice --headless --report no/such/folder.json", "cannot write"),
    ];
    for (line, reason) in cases {
        let refused = sandbox.run(line).expect(2);
        assert!(refused.errors.contains(reason) && refused.output.is_empty(), "{line}: {}", refused.errors);
    }
}
