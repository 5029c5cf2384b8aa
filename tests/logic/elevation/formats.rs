//! Each format gives the same terrain.

use antics_content::{Encoding, ImageScale, Import, Level, Loaded};
use antics_tests::elevation::{Cells, Ground, encoded};
use antics_tests::system::Sandbox;
use antics_tests::worlds::{point, repository};
use exr::image::Encoding as ExrEncoding;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage};

use super::{METRES, fixture, heights, largest_difference, load};
use crate::assert_near;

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
fn a_coloured_picture_is_told_of_tile_encodings_only_if_it_could_take_one() {
    let colours = DynamicImage::from(RgbImage::from_fn(65, 65, |x, y| Rgb([x as u8 * 3, y as u8 * 3, 40])));
    let warning = |name, image: &DynamicImage, format| load(name, &encoded(image, format)).warnings.concat();
    assert!(warning("a.png", &colours, ImageFormat::Png).contains("--map-encoding"));
    let deep = warning("a.png", &colours.to_rgb16().into(), ImageFormat::Png);
    for warning in [deep, warning("a.jpg", &colours, ImageFormat::Jpeg)] {
        assert!(warning.contains("coloured") && !warning.contains("--map-encoding"), "{warning}");
    }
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
