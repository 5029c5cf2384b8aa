//! Every form of heightmap that people export.

use antics_content::{ImageScale, Level, Loaded};
use antics_sim::SiteKind;
use antics_tests::elevation::encoded;
use antics_tests::worlds::{point, repository};
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma};

use crate::assert_near;

fn relief(width: u32, height: u32, sample: impl Fn(u32, u32) -> u32) -> DynamicImage {
    ImageBuffer::from_fn(width, height, |x, y| Luma([sample(x, y) as u16])).into()
}

fn load(name: &str, bytes: &[u8]) -> Loaded {
    Level::from_image(name, bytes, ImageScale::default()).unwrap()
}

fn png(image: &DynamicImage) -> Loaded {
    load("a.png", &encoded(image, ImageFormat::Png))
}

/// The relief of the files in fixtures/heightmaps, in sixteen steps.
fn steps(x: u32, y: u32) -> u32 {
    (x * 3 + y * y / 4) % 16
}

#[test]
fn the_same_relief_gives_the_same_terrain_in_every_form() {
    let deep = relief(33, 33, |x, y| steps(x, y) * 4369);
    let expected = png(&deep).level.terrain_hash();
    let forms: [DynamicImage; 7] = [
        deep.to_luma8().into(),
        deep.to_rgb8().into(),
        deep.to_rgba8().into(),
        deep.to_luma_alpha8().into(),
        deep.to_rgb16().into(),
        deep.to_luma_alpha16().into(),
        relief(33, 33, |x, y| 30_000 + steps(x, y)),
    ];
    let raw: Vec<u8> = deep.as_luma16().unwrap().iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let files = ["palette.png", "interlaced.png", "gamma.PNG", "4-bit.png"].map(|name| {
        load(name, &std::fs::read(repository().join("tests/fixtures/heightmaps").join(name)).unwrap())
    });
    for (index, loaded) in
        forms.iter().map(png).chain([load("a.r16", &raw), load("A.RAW", &raw)]).chain(files).enumerate()
    {
        assert_eq!((loaded.level.terrain_hash(), loaded.warnings), (expected, Vec::new()), "form {index}");
    }
    for (name, divisor) in [("2-bit.png", 4), ("1-bit.png", 8)] {
        let file = std::fs::read(repository().join("tests/fixtures/heightmaps").join(name)).unwrap();
        assert_eq!(
            load(name, &file).level.terrain_hash(),
            png(&relief(33, 33, |x, y| steps(x, y) / divisor)).level.terrain_hash()
        );
    }
    assert_ne!(png(&relief(33, 33, |x, y| steps(y, x))).level.terrain_hash(), expected);
}

#[test]
fn the_top_row_is_north_and_the_outer_samples_lie_on_the_edges() {
    for (width, height) in [(33, 17), (1009, 505), (4097, 2049)] {
        let level = png(&relief(width, height, |x, y| 100 + x + 2 * (height - 1 - y) * 3)).level;
        let terrain = level.map.terrain();
        assert_eq!(terrain.size(), point(300.0, 150.0));
        for (x, z, expected) in [
            (-150.0, -75.0, 0.0),
            (150.0, -75.0, 10.0),
            (-150.0, 75.0, 30.0),
            (150.0, 75.0, 40.0),
            (0.0, 0.0, 20.0),
            (-140.0, 70.0, 29.333),
        ] {
            assert_near(terrain.height(point(x, z)).to_num::<f64>(), expected, 0.01);
        }
    }
}

#[test]
fn a_uniform_image_is_level_and_a_jpeg_loads() {
    assert!(png(&relief(9, 9, |_, _| 777)).level.map.terrain().samples().iter().all(|&sample| sample == 0));
    let ramp = relief(65, 65, |x, _| x * 1000).to_luma8().into();
    assert_near(
        load("a.jpg", &encoded(&ramp, ImageFormat::Jpeg))
            .level
            .map
            .terrain()
            .height(point(0.0, 0.0))
            .to_num::<f64>(),
        20.0,
        0.5,
    );
}

#[test]
fn colour_and_the_wrong_byte_order_get_warnings() {
    let photograph =
        image::RgbImage::from_fn(9, 9, |x, y| image::Rgb([x as u8 * 20, y as u8 * 20, 200])).into();
    assert!(png(&photograph).warnings[0].contains("coloured"));
    let smooth = |order: fn(u16) -> [u8; 2]| {
        (0..65 * 65).flat_map(|index: u16| order(index % 65 * 397 + index / 65 * 411)).collect::<Vec<_>>()
    };
    assert!(load("a.r16", &smooth(u16::to_be_bytes)).warnings[0].contains("byte order"));
    assert!(load("a.r16", &smooth(u16::to_le_bytes)).warnings.is_empty());
}

#[test]
fn what_is_no_heightmap_is_refused_and_an_oversized_one_from_its_header() {
    let refusal =
        |name, bytes: &[u8]| Level::from_image(name, bytes, ImageScale::default()).unwrap_err().to_string();
    let wide = encoded(&relief(8194, 200, |x, y| x * y), ImageFormat::Png);
    assert!(refusal("a.png", &wide[..200]).contains("8194×200"));
    assert!(refusal("a.png", &encoded(&relief(1, 9, |_, y| y), ImageFormat::Png)).contains("2 to 8193"));
    assert!(
        refusal("a.png", b"hello").contains("not a readable")
            && refusal("a.r16", &[0; 10]).contains("not a square")
    );
    assert_eq!(png(&relief(8193, 300, |x, _| x)).level.map.terrain().columns(), 513);
}

#[test]
fn sites_and_spawns_are_found_on_level_ground_at_the_right_heights() {
    let terraces = png(&relief(129, 129, |x, _| (x / 43) * 1000)).level;
    let terrain = terraces.map.terrain();
    for site in terraces.map.sites() {
        let expected = [(SiteKind::Valley, 0.0), (SiteKind::Plateau, 20.0), (SiteKind::Peak, 40.0)]
            .into_iter()
            .find(|(kind, _)| *kind == site.kind)
            .unwrap()
            .1;
        assert_near(terrain.height(site.position).to_num::<f64>(), expected, 0.01);
    }
    assert!(
        terraces.map.sites().len() == 6
            && terraces.map.spawns().iter().all(|&spawn| terrain.gradient(spawn).length() < 0.1)
    );
}
