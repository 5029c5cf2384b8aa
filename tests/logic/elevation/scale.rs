//! A real place's proportions, units and slopes.

use antics_content::{ImageScale, Import, Level};
use antics_tests::elevation::{Cells, Ground};
use antics_tests::system::Sandbox;
use antics_tests::worlds::repository;

use super::{METRES, fixture, load};
use crate::assert_near;

#[test]
fn feet_are_known_however_a_geotiff_states_them() {
    let real = |name: &str| Import::from_heightmap(name, &fixture(name), None).unwrap().real_size().unwrap();
    let rise = real("packbits.tif").rise;
    // Each has the same numbers, in cells 100 units wide.
    for (name, ground_m, height_m) in
        [("feet-up", 1.0, 0.3048), ("feet-across", 0.3048, 1.0), ("feet-but-band-in-metres", 0.3048, 1.0)]
    {
        let found = real(&format!("other/{name}.tif"));
        assert_near(found.width, 6400.0 * ground_m, 1.0);
        assert_near(found.rise, rise * height_m, 0.1);
    }
}

#[test]
fn a_real_place_takes_every_size_that_a_map_may_have() {
    let import = Import::from_heightmap("a.tif", &fixture("packbits.tif"), None).unwrap();
    let level = |size: i32| import.level(ImageScale { size: size.into(), ..Default::default() });
    let size = level(4000).unwrap().map.terrain().size();
    assert_near(size.z.to_num::<f64>(), 4000.0, 0.01);
    assert_near(size.x.to_num::<f64>(), 3200.0, 2.0);
    assert!(level(4001).is_err() && level(i32::MAX).is_err());
}

#[test]
fn a_file_that_knows_its_scale_keeps_its_proportions_and_can_keep_its_slopes() {
    let ground = Ground::new(61, 61, |x, _| 100 + x as i16 * 10);
    let in_degrees = "xllcorner 7\nyllcorner 59.97\ncellsize 0.001";
    let cases = [
        ("s60e007.SRTMGL1 (2).hgt", ground.hgt(), 152.3, 1.62),
        ("a.tif", ground.geotiff(Cells::Metres(10.0, 20.0)), 150.0, 150.0),
        ("a.tif", ground.geotiff(Cells::Degrees(0.001, 60.03)), 150.0, 26.98),
        ("a.asc", ground.ascii_grid(in_degrees).into_bytes(), 150.0, 26.98),
        ("a.asc", ground.ascii_grid(METRES).into_bytes(), 300.0, 100.0),
    ];
    for (name, file, width, true_height) in cases {
        let terrain = load(name, &file).level.map.terrain().clone();
        assert_near(terrain.size().x.to_num::<f64>(), width, 0.1);
        assert_eq!((terrain.size().z, terrain.rise()), (300.into(), 40.into()), "{name}");
        let import = Import::from_heightmap(name, &file, None).unwrap();
        assert_near(import.true_height(300.into()).unwrap().to_num::<f64>(), true_height, 0.01);
    }
    assert!(load("valley.hgt", &ground.hgt()).warnings[0].contains("taken as square"));
    let from_a_map_file = repository().join("tests/fixtures/map-v1-real.toml");
    let level = Level::load(from_a_map_file.to_str().unwrap(), ImageScale::default()).unwrap().level;
    assert_near(level.map.terrain().rise().to_num::<f64>(), 44.1, 0.1);
}

#[test]
fn true_scale_is_a_flag_wherever_the_height_is() {
    let sandbox = Sandbox::new();
    let ground = Ground::new(61, 61, |x, _| 100 + x as i16);
    sandbox.write("a.tif", &ground.geotiff(Cells::Metres(10.0, 10.0)));
    sandbox.write("a.png", &ground.png());
    sandbox.write("stand.txt", b"1");
    assert!(
        sandbox
            .run("map check a.tif --true-scale --map-size 200")
            .expect(0)
            .output
            .contains("height: 0.0 to 20.0 m")
    );
    assert!(
        sandbox.run("trace stand.txt --map a.tif --true-scale").expect(0).output.contains("\n0,0.0000,15.0")
    );
    for command in [
        "synctest --ticks 9",
        "simulate --seats easy,easy",
        "practice --headless",
        "host --headless --bind 127.0.0.1 --ice none",
    ] {
        let refused = sandbox.run(&format!("{command} --map a.png --true-scale")).expect(2);
        assert!(refused.errors.contains("does not say how wide") && refused.errors.contains("--map-height"));
    }
    sandbox.run("map check a.tif --true-scale --map-height 9").expect(2);
}
