//! Tuning files, trace scripts and map files.

use antics_content::{ImageScale, Level, all_maps, decode_text, parse_tuning, shipped_tuning};
use antics_feel::trace::Script;
use antics_sim::{Form, Fx};
use antics_tests::worlds::{level, repository, world_of};

#[test]
fn the_shipped_tuning_gives_every_value() {
    assert!(shipped_tuning().fields().iter().all(|field| field.is_in_range()));
    let given = include_str!("../../assets/tuning.toml").lines().filter(|line| line.contains(" = ")).count();
    assert_eq!(given, shipped_tuning().fields().len() + 1);
}

#[test]
fn tuning_never_passes_through_a_float() {
    // Just over halfway between two fixed-point values. As an f64 it is exactly halfway, and rounds down.
    let tuning = parse_tuning("[ant]\nwalk_m_s = 4.000000000116415321826934814453125001").unwrap();
    assert_eq!(tuning.ant.walk_m_s, Fx::from_num(4) + Fx::DELTA);
}

#[test]
fn a_wrong_tuning_value_is_refused_with_its_line_and_the_reason() {
    let cases = [
        ("[ant]\n\nrun_m_s = -1", "line 3: `run_m_s` must be a number from 0.5 to 30"),
        ("[ant]\nrun_m_s = \"fast\"", "line 2: `run_m_s` must be a number"),
        ("[ant]\nrun_m_s = nan", "line 2: `run_m_s` must be a number"),
        ("[ant]\nrun_m_s = 1e99", "line 2: `run_m_s` must be a number"),
        ("[ant]\nrun = 7", "line 2: [ant] has no `run`; it has walk_m_s, run_m_s"),
        ("\n[boat]", "line 2: `boat` is not a section"),
        ("[ant]\nrun_m_s = 7,5", "line 2"),
        ("format = 2", "line 1: this version of Antics reads format 1"),
    ];
    for (text, start) in cases {
        let refusal = parse_tuning(text).unwrap_err().to_string();
        assert!(refusal.starts_with(start), "{refusal}");
    }
}

#[test]
fn a_wrong_script_line_is_refused_with_its_line_and_the_reason() {
    let cases = [
        ("up 60", "number of ticks"),
        ("-1 up", "number of ticks"),
        ("60 jump", "`jump` is none of up, down"),
        ("1 look=3", "two numbers"),
        ("1 click=nan,1", "two numbers"),
        ("99999999 up", "at most"),
    ];
    for (line, reason) in cases {
        let error = Script::parse(&format!("# fine\n1 UP  Look = 1, 2\n{line}")).unwrap_err();
        assert!(error.line == 3 && error.reason.contains(reason), "{error}");
    }
}

#[test]
fn text_is_read_however_an_editor_saved_it() {
    let utf16: Vec<u8> = "\u{feff}é\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&utf16[..], b"\xef\xbb\xbf\xc3\xa9\n", b"\xe9\r"] {
        assert_eq!(decode_text(bytes), "é\n");
    }
}

/// Where a decoder's habits could differ from what the first release read.
#[test]
fn odd_text_is_read_as_it_always_was() {
    let cases: [(&[u8], &str); 7] = [
        (b"\x80\x9f\xff", "\u{80}\u{9f}ÿ"),
        (b"\xef\xbb\xbf\xe9", "ï»¿é"),
        (b"\xef\xbb\xbf\xef\xbb\xbfa", "a"),
        (b"\xfe\xff\x00a\x00", "a"),
        (b"\xff\xfe\xff\xfea\x00", "a"),
        (b"\xff\xfe\x3d\xd8a\x00\x3d\xd8", "\u{fffd}a\u{fffd}"),
        (b"\xff\xfe\x3d\xd8\x1c\xdc", "🐜"),
    ];
    for (bytes, text) in cases {
        assert_eq!(decode_text(bytes), text, "{bytes:x?}");
    }
}

#[test]
fn format_1_of_maps_and_tuning_opens_whole() {
    let fixtures = repository().join("tests/fixtures");
    let map = level(fixtures.join("map-v1.toml").to_str().unwrap());
    assert_eq!(
        (map.name.as_str(), map.map.props().len(), map.map.sites().len(), map.map.terrain().rise()),
        ("Fixture Hill", 11, 2, Fx::from_num(12.5))
    );
    assert_eq!(map.map.spawns()[7].x, -20);
    assert_eq!(antics_content::load_tuning(&fixtures.join("tuning-v1.toml")).unwrap().car_drive.top_m_s, 22);
}

#[test]
fn pasted_spaces_capitals_and_an_empty_name_change_nothing() {
    assert_eq!(parse_tuning("[ant]\nwalk_m_s\u{a0}=\u{a0}3").unwrap().ant.walk_m_s, 3);
    let (fixture, folder) = (repository().join("tests/fixtures/map-v1.toml"), tempfile::tempdir().unwrap());
    std::fs::copy(fixture.with_extension("png"), folder.path().join("map-v1.png")).unwrap();
    let text = std::fs::read_to_string(&fixture).unwrap();
    let typed = text.replace("autumn", "Autumn").replace("peak", "PEAK").replace(" =", "\u{a0}=");
    let path = folder.path().join("map.toml");
    std::fs::write(&path, &typed).unwrap();
    assert_eq!(level(path.to_str().unwrap()), level(fixture.to_str().unwrap()));
    std::fs::write(&path, typed.replace("Fixture Hill", "")).unwrap();
    assert_eq!(level(path.to_str().unwrap()).name, "map-v1.png");
}

#[test]
fn a_wrong_map_file_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(repository().join("tests/fixtures/map-v1.png"), folder.path().join("h.png")).unwrap();
    let cases = [
        ("heightmap = \"gone.png\"", "gone.png"),
        ("heightmap = \"h.png\"\nsize = 3", "line 2: unknown field `size`"),
        ("heightmap = \"h.png\"\nsize_m = inf", "line 2"),
        ("heightmap = \"h.png\"\nsize_m = 2", "10 to 4000 m"),
        ("heightmap = \"h.png\"\nscattered_props = 99999999", "at most 2000 props"),
        ("heightmap = \"h.png\"\nsites = [{ kind = \"peak\", at = [900, 0] }]", "site 1 lies off the map"),
        ("format = 2\nnovelty = true", "format 2"),
    ];
    for (text, reason) in cases {
        let path = folder.path().join("map.toml");
        std::fs::write(&path, text).unwrap();
        let refusal = Level::load(path.to_str().unwrap(), ImageScale::default()).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn shipped_maps_cross_the_wire_whole_and_favour_the_ant() {
    for name in all_maps() {
        assert_eq!(Level::from_bytes(&level(name).to_bytes()), Ok(level(name)));
        let world = world_of(level(name));
        assert!(
            world.reachable_share(Form::Ant) > world.reachable_share(Form::Car)
                && world.reachable_share(Form::Car) > 0.4,
            "{name}"
        );
    }
}

#[test]
fn the_released_maps_are_as_they_were_and_every_shipped_map_holds_every_mode() {
    let fingerprint = |name| format!("{name} {:016x}", antics_room::fingerprint(&level(name).to_bytes()));
    let released = ["meadow ddd2fda277ab1c11", "sandpit ef84c2fb2718ec61", "molehill bde84f20e413762a"];
    assert_eq!(antics_content::shipped_maps().map(fingerprint).collect::<Vec<_>>(), released);
    for name in all_maps() {
        let arenas = antics_tests::party::arenas(level(name), &antics_content::FullTuning::shipped());
        assert!(
            antics_sim::party::Mode::ALL.iter().all(|&mode| arenas.get(0).lack(mode).is_none()),
            "{name}"
        );
    }
}
