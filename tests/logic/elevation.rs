//! Real terrain: each format, and each fault that such files have. fixtures/elevation was written by GDAL.

use antics_content::{Encoding, ImageScale, Import, Level, Loaded};
use antics_tests::elevation::{Cells, Ground, NO_DATA, encoded};
use antics_tests::system::Sandbox;
use antics_tests::worlds::{point, repository};
use exr::image::Encoding as ExrEncoding;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, LumaA, Rgb, RgbImage};

use crate::assert_near;

const METRES: &str = "xllcorner 500000\nyllcorner 4000000\ncellsize 30";

fn load(name: &str, file: &[u8]) -> Loaded {
    Level::from_image(name, file, ImageScale::default()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn heights(name: &str, file: &[u8]) -> u64 {
    let Loaded { level, warnings } = load(name, file);
    assert_eq!(warnings, [""; 0], "{name}");
    level.terrain_hash()
}

fn refusal(name: &str, file: &[u8]) -> String {
    Level::from_image(name, file, ImageScale::default()).expect_err(name).to_string()
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/fixtures/elevation").join(name)).unwrap()
}

/// In metres, where two levels differ most, away from where `is_spared` holds for a column and a row.
fn largest_difference(one: &Level, other: &Level, is_spared: impl Fn(usize, usize) -> bool) -> f64 {
    let (one, other) = (one.map.terrain(), other.map.terrain());
    let pairs = one.samples().iter().zip(other.samples()).enumerate();
    let compared = pairs.filter(|(index, _)| !is_spared(index % one.columns(), index / one.columns()));
    f64::from(compared.map(|(_, (one, other))| one.abs_diff(*other)).max().unwrap()) / 65535.0 * 40.0
}

#[test]
fn every_elevation_format_gives_the_terrain_that_a_grey_picture_does() {
    // One is shrunk, and one is not.
    for ground in [Ground::hills(65), Ground::hills(601)] {
        let floats =
            |order: fn(f32) -> [u8; 4]| ground.floats().into_iter().flat_map(order).collect::<Vec<_>>();
        let files = [
            ("N44W072.hgt", ground.hgt()),
            ("a.tif", ground.geotiff(Cells::Metres(30.0, 30.0))),
            ("no extension", ground.geotiff(Cells::Unknown)),
            ("a.asc", ground.ascii_grid(METRES).into_bytes()),
            ("one.exr", ground.exr(&["Y"], ExrEncoding::SMALL_LOSSLESS)),
            ("four.exr", ground.exr(&["R", "G", "B", "A"], ExrEncoding::SMALL_FAST_LOSSLESS)),
            ("layer.exr", ground.exr(&["A", "terrain.elevation"], ExrEncoding::FAST_LOSSLESS)),
            ("a.r32", floats(f32::to_le_bytes)),
            ("floats.raw", floats(f32::to_le_bytes)),
            ("terrarium.png", encoded(&ground.terrarium(), ImageFormat::Png)),
            ("terrarium.webp", encoded(&ground.terrarium(), ImageFormat::WebP)),
            ("5.pngraw", encoded(&ground.terrain_rgb().to_rgba8().into(), ImageFormat::Png)),
        ];
        let expected = heights("a.png", &ground.png());
        for (name, file) in files {
            assert_eq!(heights(name, &file), expected, "{name}");
        }
    }
}

#[test]
fn what_gdal_writes_gives_the_same_terrain_at_the_same_scale() {
    let ground = Ground::new(65, 41, |x, y| (500 + x * 7 + y * y / 3 + x * y % 5) as i16);
    let files = std::fs::read_dir(repository().join("tests/fixtures/elevation"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let paths: Vec<_> = files.filter(|path| path.is_file()).collect();
    assert_eq!(paths.len(), 10);
    for path in paths {
        let level = Level::load(path.to_str().unwrap(), ImageScale::default()).unwrap().level;
        assert_eq!(level.terrain_hash(), heights("a.png", &ground.png()), "{path:?}");
        // At 60° north, a degree east is half as long.
        assert_near(level.map.terrain().size().x.to_num::<f64>(), 240.0, 0.1);
    }
    let real = |name| Import::from_heightmap(name, &fixture(name), None).unwrap().real_size().unwrap();
    assert_near(real("other/web-mercator.tif").depth, real("packbits.tif").depth, 100.0);
    for name in ["other/utm-alpha.tif", "other/sparse.tif", "other/unmarked-corners.tif"] {
        assert!(load(name, &fixture(name)).warnings[0].contains("no data"), "{name}");
        assert_near(real(name).rise, real("packbits.tif").rise, 30.0);
    }
}

#[test]
fn four_bytes_are_a_square_of_bytes_even_if_they_spell_one_float() {
    assert_eq!(load("a.raw", &76.75f32.to_le_bytes()).level.map.terrain().columns(), 2);
}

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
fn every_picture_format_gives_the_same_terrain_in_eight_bits() {
    for side in [33, 64] {
        let grey = GrayImage::from_fn(side, side, |x, y| Luma([(20 + x * 2 + y * y / 40) as u8]));
        let expected = heights("a.png", &encoded(&grey.clone().into(), ImageFormat::Png));
        assert_eq!(heights("a.raw", &grey), expected);
        let grey = DynamicImage::from(grey);
        for (name, format) in
            [("a.bmp", ImageFormat::Bmp), ("A.TGA", ImageFormat::Tga), ("a.webp", ImageFormat::WebP)]
        {
            for picture in [grey.clone(), grey.to_rgb8().into(), grey.to_rgba8().into()] {
                assert_eq!(
                    heights(name, &encoded(&picture, format)),
                    expected,
                    "{name} in {:?}",
                    picture.color()
                );
            }
        }
    }
}

#[test]
fn an_ascii_grid_is_read_however_it_was_saved() {
    let ground = Ground::hills(200);
    let (clean, expected) = (ground.ascii_grid(METRES), heights("a.png", &ground.png()));
    let (header, body) = clean.split_at(clean.find("-32768\n").unwrap() + 7);
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}\n{}\u{1a}", clean.to_uppercase().replace(' ', " \t")).into_bytes(),
        clean.trim_end().replace("corner", "center").replace("cellsize 30", "dx 30\ndy 30").into_bytes(),
        format!("{header}{}", body.replace(' ', ",0 ")).into_bytes(),
        format!("{header}{}", body.replace(' ', ".00e+0\n")).into_bytes(),
        clean.replace("NODATA_value -32768\n", "").into_bytes(),
        utf16(&clean),
    ];
    for (index, file) in variants.iter().enumerate() {
        assert_eq!(heights("grid.txt", file), expected, "variant {index}");
    }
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

#[test]
fn a_doubtful_tile_names_the_flag_that_settles_it_and_a_picture_is_never_taken_for_one() {
    // All of it lies between two steps of red.
    let lowland = Ground::new(65, 65, |x, y| (x + y) as i16);
    let file = encoded(&lowland.terrarium(), ImageFormat::Png);
    assert!(load("a.png", &file).warnings[0].contains("--map-encoding terrarium"));
    let settled = Import::from_heightmap("a.png", &file, Some(Encoding::Terrarium)).unwrap();
    let settled = settled.loaded(ImageScale::default()).unwrap();
    assert_eq!(
        (settled.level.terrain_hash(), settled.warnings),
        (heights("a.png", &lowland.png()), Vec::new())
    );

    let sepia = RgbImage::from_fn(65, 65, |x, y| Rgb([(100 + x / 2) as u8, (70 + y) as u8, (40 + x) as u8]));
    let brightness = Ground::new(65, 65, |x, y| (2 * (100 + x / 2) + 7 * (70 + y) + 40 + x) as i16);
    let Loaded { level, warnings } = load("a.png", &encoded(&sepia.into(), ImageFormat::Png));
    assert!(warnings[0].contains("brightness is used"));
    assert!(largest_difference(&level, &load("a.png", &brightness.png()).level, |_, _| false) < 0.01);

    let sandbox = Sandbox::new();
    sandbox.write("a.raw", &Ground::hills(65).hgt());
    assert!(sandbox.run("map check a.raw").expect(0).errors.contains("--map-encoding big-endian"));
    let hash = antics_rollback::hex(heights("a.png", &Ground::hills(65).png()));
    assert!(
        sandbox
            .run("map check a.raw --map-encoding big-endian")
            .expect(0)
            .output
            .ends_with(&format!("{hash}\n"))
    );
    assert!(
        sandbox
            .run("map check a.raw --map-encoding terrarium")
            .expect(2)
            .errors
            .contains("not for such a file")
    );
}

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
fn a_jpeg_is_turned_as_a_viewer_shows_it() {
    // Stored with its high side to the east.
    let stored = GrayImage::from_fn(64, 32, |x, _| Luma([x as u8 * 4]));
    for (orientation, high_side, width) in
        [(1, (1.0, 0.0), 300.0), (3, (-1.0, 0.0), 300.0), (6, (0.0, -1.0), 147.6), (8, (0.0, 1.0), 147.6)]
    {
        let mut file = Vec::new();
        let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut file);
        let exif =
            [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation], &[0; 6]].concat();
        encoder.set_exif_metadata(exif).unwrap();
        encoder.write_image(&stored, 64, 32, image::ExtendedColorType::L8).unwrap();
        let terrain = load("a.jpg", &file).level.map.terrain().clone();
        assert_near(terrain.size().x.to_num::<f64>(), width, 0.1);
        assert_near(
            terrain.height(point(high_side.0 * 150.0, high_side.1 * 150.0)).to_num::<f64>(),
            40.0,
            1.0,
        );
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
