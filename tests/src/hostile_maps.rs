//! Feeds damaged elevation files to their readers. The only failure is a panic.

use std::sync::LazyLock;

use antics_content::{Encoding, ImageScale, Import};
use image::ImageFormat;

use crate::elevation::{Cells, Ground, NO_DATA, encoded};
use crate::hostile::edited;
use crate::worlds::fixture;

/// One of every kind, by name.
static SAMPLES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let ground = Ground::hills(17).with(NO_DATA, |x, y| x + y < 4).with(30_000, |x, y| (x, y) == (9, 9));
    let made = [
        ("N44W072.hgt", ground.hgt()),
        ("a.raw", ground.hgt()),
        ("a.raw", ground.floats().iter().flat_map(|height| height.to_le_bytes()).collect()),
        ("a.asc", ground.ascii_grid("xllcorner 7\nyllcorner 46\ncellsize 0.001").into_bytes()),
        ("a.tif", ground.geotiff(Cells::Degrees(0.001, 46.0))),
        ("a.exr", ground.exr(&["Y"], exr::image::Encoding::UNCOMPRESSED)),
        ("a.exr", ground.exr(&["R", "A"], exr::image::Encoding::FAST_LOSSLESS)),
        ("a.png", ground.png()),
        ("a.bmp", encoded(&ground.terrarium(), ImageFormat::Bmp)),
        ("a.tga", encoded(&ground.terrain_rgb().to_rgba8().into(), ImageFormat::Tga)),
        ("a.webp", encoded(&ground.terrarium(), ImageFormat::WebP)),
    ];
    let stored = [
        "lzw-tiles",
        "lzw-floats-big-endian",
        "zstd-doubles",
        "three-planes",
        "other/sparse",
        "other/utm-alpha",
    ];
    let read = |name| fixture(&format!("elevation/{name}.tif"));
    made.into_iter()
        .chain(stored.map(|name| ("a.tif", read(name))))
        .map(|(name, file)| (name.into(), file))
        .collect()
});

/// The first byte chooses a sample, and the second how it is read. The rest are edits to it, or a whole file.
pub fn heightmap(data: &[u8]) {
    let [which, how, data @ ..] = data else { return };
    let (name, sample) = &SAMPLES[usize::from(*which) % SAMPLES.len()];
    let file = match how % 8 {
        0 => data.to_vec(),
        1 => edited(sample, data)[..sample.len() * usize::from(*how) / 256].to_vec(),
        _ => edited(sample, data),
    };
    let encoding = [Encoding::Terrarium, Encoding::BigEndian].get(usize::from(how / 8)).copied();
    let Ok(import) = Import::from_heightmap(name, &file, encoding) else { return };
    // Finding sites takes far longer than reading, so only some get that far.
    if *how >= 240 {
        let size = (i32::from(how - 239).pow(3) + 9).into();
        drop(import.level(ImageScale { size, height: import.true_height(size).unwrap_or(size) }));
    }
}
