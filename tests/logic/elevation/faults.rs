//! Voids, wild samples, and files that are refused.

use antics_content::Loaded;
use antics_tests::elevation::{Cells, Ground, NO_DATA, encoded};
use antics_tests::system::Sandbox;
use antics_tests::worlds::point;
use exr::image::Encoding as ExrEncoding;
use image::{ImageFormat, LumaA};

use super::{METRES, fixture, largest_difference, load, refusal};

#[test]
fn no_data_is_filled_without_a_pit_and_nobody_starts_or_scores_there() {
    let whole = Ground::hills(129);
    // Where the camp and a ring would be.
    let is_void = |x: usize, y: usize| x.abs_diff(64) + y.abs_diff(64) < 22 || x < 30 && y < 30;
    let holed = whole.with(NO_DATA, is_void);
    let mut clear = image::ImageBuffer::<LumaA<u16>, _>::new(129, 129);
    clear
        .pixels_mut()
        .zip(&holed.heights)
        .filter(|(_, height)| **height != NO_DATA)
        .for_each(|(pixel, &height)| *pixel = LumaA([height as u16, u16::MAX]));
    let files = [
        ("N00E000.hgt", holed.hgt()),
        ("a.tif", holed.geotiff(Cells::Unknown)),
        ("unmarked.tif", whole.with(-9999, is_void).geotiff(Cells::Unknown)),
        ("a.asc", holed.ascii_grid(METRES).replace("-32768", "7").into_bytes()),
        ("a.exr", holed.exr(&["Y"], ExrEncoding::FAST_LOSSLESS)),
        ("black.png", encoded(&holed.terrain_rgb(), ImageFormat::Png)),
        ("clear.png", encoded(&clear.into(), ImageFormat::Png)),
    ];
    let reference = load("a.png", &whole.png()).level;
    for (name, file) in files {
        let Loaded { level, warnings } = load(name, &file);
        assert!(warnings[0].contains("10% of it has no data"), "{name}: {warnings:?}");
        assert!(largest_difference(&level, &reference, is_void) < 0.5, "{name}");
        let terrain = level.map.terrain();
        let steepest =
            (-140..140).map(|step| terrain.gradient(point(step.into(), -f64::from(step))).length()).max();
        assert!(steepest.unwrap() < 1, "{name}: {steepest:?}");

        let arena = antics_session::Venue::arena_of(level.clone(), &antics_content::FullTuning::shipped());
        for map in [&level.map, arena.world().map()] {
            for place in map.sites().iter().map(|site| site.position).chain(*map.spawns()) {
                let cell = |metres: antics_sim::Fx| {
                    ((metres.to_num::<f64>() / 300.0 + 0.5) * 128.0).round() as usize
                };
                assert!(!is_void(cell(place.x), cell(-place.z)), "{name}: {place:?}");
            }
        }
    }
    assert!(refusal("N00E000.hgt", &whole.with(NO_DATA, |_, _| true).hgt()).contains("no data"));
}

#[test]
fn wild_samples_are_clipped_with_a_warning_and_what_was_drawn_on_purpose_stays() {
    for side in [129, 700] {
        let whole = Ground::hills(side);
        let reference = load("a.png", &whole.png()).level;
        let cases = [
            ("a.png", whole.with(-1, |x, y| (x, y) == (40, 50)).png(), "1 wild sample"),
            ("a.png", whole.with(4000, |x, y| (x, y) == (0, 0)).png(), "1 wild sample"),
            ("a.png", whole.with(-1, |x, y| x / 3 == 9 && y / 3 == 9).png(), "9 wild samples"),
            (
                "N00E000.hgt",
                whole.with(9000, |x, y| (x, y) == (5, 5)).with(-5000, |x, y| (x, y) == (70, 5)).hgt(),
                "2 wild",
            ),
        ];
        for (name, file, warning) in cases {
            let Loaded { level, warnings } = load(name, &file);
            assert!(warnings[0].contains(warning), "{warnings:?}");
            assert!(largest_difference(&level, &reference, |_, _| false) < 1.0, "{warning}");
        }
    }
    let tower = Ground::hills(129).with(4000, |x, y| x / 2 == 30 && y / 2 == 30);
    let marker = Ground::new(129, 129, |x, y| if (x, y) == (64, 64) { 900 } else { 0 });
    let peak = Ground::new(129, 129, |x, y| (x / 4 + 3000 / (1 + x.abs_diff(64) + y.abs_diff(64))) as i16);
    for drawn in [tower, marker, peak] {
        let Loaded { level, warnings } = load("a.png", &drawn.png());
        assert!(warnings.is_empty() && level.map.terrain().height(point(140.0, 140.0)) < 20, "{warnings:?}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause_and_a_way_out() {
    let ground = Ground::hills(33);
    let (grid, half) = (ground.ascii_grid(METRES), |file: Vec<u8>| file[..file.len() / 2 + 1].to_vec());
    let cases = [
        ("a.tif", fixture("other/lerc.tif"), "LERC. `gdal_translate"),
        ("a.vrt", b"<VRTDataset rasterXSize=".to_vec(), "gdal_translate"),
        ("N44W072.hgt", Ground::hills(1201).hgt()[..2 << 20].to_vec(), "start of a tile of 1201×1201"),
        ("a.tif", half(fixture("lzw-tiles.tif")), "cut short"),
        ("a.exr", half(ground.exr(&["Y"], ExrEncoding::UNCOMPRESSED)), "not a readable EXR"),
        ("N44W072.hgt", half(ground.hgt()), "cut short"),
        ("N44W072.hgt.zip", b"PK\x03\x04".to_vec(), "Unpack it"),
        ("a.tif", b"<!doctype html>".to_vec(), "web page"),
        ("a.tif", Vec::new(), "empty"),
        ("a.nc", b"CDF\x01".to_vec(), "gdal_translate"),
        ("a.asc", half(grid.clone().into_bytes()), "cut short"),
        ("a.asc", format!("{grid} 5").into_bytes(), "more heights than the 33×33"),
        ("a.asc", grid.replace("nrows 33\n", "").into_bytes(), "nrows"),
        (
            "a.asc",
            format!("{} 12m", grid.trim_end().rsplit_once(' ').unwrap().0).into_bytes(),
            "row 33, column 33: `12m`",
        ),
        ("a.asc", grid.replace("ncols 33", "ncols 10812").into_bytes(), "10812×33"),
        ("a.raw", vec![0; 1000], "16-bit PNG"),
    ];
    for (name, file, cause) in cases {
        assert!(refusal(name, &file).contains(cause), "{name}: {}", refusal(name, &file));
    }
}

#[test]
#[cfg(unix)]
fn a_file_past_the_limits_is_refused_without_being_read() {
    let sandbox = Sandbox::new();
    let wide = Ground::new(9000, 2, |x, _| x as i16);
    let heads = [
        ("a.tif", wide.geotiff(Cells::Unknown)),
        ("a.png", wide.png()),
        ("a.exr", wide.exr(&["Y"], ExrEncoding::FAST_LOSSLESS)),
    ];
    for (name, head) in
        heads.into_iter().chain([("a.hgt", Vec::new()), ("a.asc", wide.ascii_grid(METRES).into_bytes())])
    {
        sandbox.write(name, &head);
        std::fs::File::options()
            .write(true)
            .open(sandbox.path(name))
            .unwrap()
            .set_len(15_000 * 15_000 * 2)
            .unwrap();
        // With less memory than the file would take.
        let line = format!(
            "ulimit -d 200000; exec {} map check {name}",
            antics_tests::system::binary("antics").display()
        );
        let refused = sandbox.spawn(sandbox.command("sh", "-c").arg(line)).wait().expect(2);
        assert!(refused.errors.contains("2 to 8193 samples a side"), "{name}: {}", refused.errors);
    }
}
