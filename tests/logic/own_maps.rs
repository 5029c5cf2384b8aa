//! What rules 2 lay out on a player's own map, and what `map check` says of it.

use antics_content::{FullTuning, ImageScale, Level};
use antics_session::Venue;
use antics_sim::party::{Mode, Phase, Program};
use antics_sim::{Map, Vec2};
use antics_tests::elevation::Ground;
use antics_tests::party::{BRISK, Stage, tuned};
use antics_tests::system::Sandbox;
use antics_tests::worlds::{fx, repository};

fn imported(ground: &Ground, size: f64, height: f64) -> Level {
    Level::from_image("own.png", &ground.png(), ImageScale { size: fx(size), height: fx(height) })
        .unwrap()
        .level
}

fn spawns_in_rings(map: &Map) -> usize {
    let is_in_a_ring =
        |spawn: &&Vec2| map.sites().iter().any(|site| (site.position - **spawn).is_within(fx(10.0)));
    map.spawns().iter().filter(is_in_a_ring).count()
}

#[test]
fn under_rules_2_nobody_starts_in_a_ring_or_much_nearer_to_one_and_rules_1_keep_the_map() {
    let moat = Ground::new(129, 129, |x, y| if (40..44).contains(&x) { 0 } else { 900 + (y % 60) as i16 });
    let grounds = [
        Ground::hills(129),
        Ground::new(9, 9, |_, _| 0),
        Ground::new(129, 65, |x, y| (x * y / 9) as i16),
        moat,
    ];
    let mut unfair_before = 0;
    for ground in grounds {
        for (size, height) in [(300.0, 40.0), (120.0, 12.0), (2000.0, 100.0)] {
            let level = imported(&ground, size, height);
            let venue = Venue::new(level.clone(), &FullTuning::shipped());
            assert_eq!(venue.classic().world.map(), &level.map);
            unfair_before += spawns_in_rings(&level.map);

            let arena = venue.arenas().get(0);
            let map = arena.world().map();
            assert_eq!((spawns_in_rings(map), arena.flaw(Mode::Hill)), (0, None), "at {size} m");
            assert!(map.sites().len() >= 3 && map.terrain() == level.map.terrain());
            for site in map.sites() {
                let distances = map.spawns().map(|spawn| (spawn - site.position).length());
                assert!(*distances.iter().max().unwrap() - *distances.iter().min().unwrap() < 25);
            }
        }
    }
    assert!(unfair_before > 0, "none of these needed laying out");
}

#[test]
fn a_makers_own_sites_and_spawns_stay_where_they_are() {
    let path = repository().join("tests/fixtures/map-v1.toml");
    let level = Level::load(path.to_str().unwrap(), ImageScale::default()).unwrap().level;
    assert_eq!(Venue::new(level.clone(), &FullTuning::shipped()).arenas().get(0).world().map(), &level.map);

    let sandbox = Sandbox::new();
    sandbox.write("a.png", &Ground::hills(65).png());
    sandbox.write("a.toml", b"heightmap = 'a.png'\n[[sites]]\nkind = 'peak'\nat = [0, 40]\n[[sites]]\nkind = 'valley'\nat = [0, 0]");
    let level = Level::load(sandbox.path("a.toml").to_str().unwrap(), ImageScale::default()).unwrap().level;
    let arena = Venue::arena_of(level.clone(), &FullTuning::shipped());
    assert_eq!((arena.world().map().sites(), spawns_in_rings(arena.world().map())), (level.map.sites(), 0));
}

#[test]
fn a_cup_stays_on_a_players_own_map() {
    let venue = Venue::new(imported(&Ground::hills(129), 300.0, 20.0), &tuned(BRISK));
    let mut stage = Stage::new(venue.arenas(), Program::Cup { rounds: 3 }, 1, 4);
    stage.until(|state| {
        assert_eq!(state.round.arena, 0);
        state.round.phase == Phase::Podium
    });
    assert!(stage.state.round.number >= 2);
}

#[test]
fn map_check_gives_a_verdict_for_each_mode_and_a_scale_that_helps() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", &Ground::hills(129).png());
    let verdicts = |line: &str| {
        let output = sandbox.run(&format!("map check {line}")).expect(0).output;
        assert!(output.lines().last().unwrap().starts_with("terrain="));
        let of = |mode| {
            output.lines().find_map(|line| line.strip_prefix(&format!("{mode}: "))).unwrap().to_owned()
        };
        ["hill", "race", "ball", "roam", "cup"].map(of)
    };
    for shipped in antics_content::all_maps() {
        assert_eq!(verdicts(shipped), ["ok"; 5], "{shipped}");
    }
    for (scale, need) in
        [("--map-size 10 --map-height 2", "at least 140 m"), ("--map-height 600", "gentle ground")]
    {
        let [hill, race, .., cup] = verdicts(&format!("a.png {scale}"));
        assert!(hill.starts_with("poor") && race.starts_with("no") && race.contains(need), "{hill}\n{race}");
        assert!(cup.contains("other maps"));
        let (_, remedy) = race.split_once("Try ").expect(&race);
        assert_eq!(verdicts(&format!("a.png {remedy}")), ["ok"; 5]);
    }
}

/// Printed by the first release.
#[test]
fn the_first_releases_results_on_an_imported_picture_stand() {
    let sandbox = Sandbox::new();
    let height = |x: usize, y: usize| (x * 7 + y * y / 90 + (x * y / 40).abs_diff(2000) + x * y % 5) as i16;
    sandbox.write("a.png", &Ground::new(700, 531, height).png());
    let last_line = |line| sandbox.run(line).expect(0).output.lines().last().unwrap().to_owned();
    assert_eq!(last_line("map check a.png"), "terrain=0ad0b43ffd8ff564");
    assert_eq!(last_line("synctest --ticks 300 --map a.png"), "ok ticks=300 checksum=56828471ec6af6a8");
}
