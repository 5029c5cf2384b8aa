//! Elevation tiles of web maps, which spread one number over red, green and blue.

use std::ops::RangeInclusive;

use image::DynamicImage;

use super::{Encoding, roughness, some_rows};
use crate::heightmap::raster::Raster;

/// The reds of heights on Earth. Terrain-RGB has no sea floor.
const TERRAIN_RGB_REDS: RangeInclusive<u8> = 1..=2;
const TERRARIUM_REDS: RangeInclusive<u8> = 85..=162;
/// A tile's brightness is at least this many times rougher than its heights.
const ROUGHER: f64 = 1.5;

#[derive(Clone, Copy)]
pub(super) enum Guess {
    Surely(Encoding),
    /// Its colours are those of a tile, and nothing else shows that it is one.
    Perhaps(Encoding),
    NoTile,
}

/// Both encodings rise with this number in even steps, and a float holds it exactly.
fn code(pixel: &[u8]) -> f32 {
    u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]) as f32
}

/// Writers mark no data with black, white or no alpha. None is a height on Earth.
fn has_data(pixel: &[u8]) -> bool {
    !matches!(pixel, [0, 0, 0, ..] | [255, 255, 255, ..] | [_, _, _, 0])
}

/// Of a picture in 8-bit colour.
pub(super) fn guess(image: &DynamicImage) -> Guess {
    let channels = usize::from(image.color().channel_count());
    let rows = some_rows(image.as_bytes(), image.width() as usize * channels);
    let pixels: Vec<&[u8]> =
        rows.flat_map(|row| row.chunks(channels)).filter(|pixel| has_data(pixel)).collect();
    let nearly_all = |holds: &dyn Fn(&[u8]) -> bool| {
        pixels.iter().filter(|pixel| !holds(pixel)).count() <= pixels.len() / 100
    };
    let is_grey = |pixel: &[u8]| pixel[0].abs_diff(pixel[1]).max(pixel[1].abs_diff(pixel[2])) <= 2;
    if nearly_all(&is_grey) {
        Guess::NoTile
    } else if nearly_all(&|pixel| TERRAIN_RGB_REDS.contains(&pixel[0])) {
        Guess::Surely(Encoding::TerrainRgb)
    } else if !nearly_all(&|pixel| TERRARIUM_REDS.contains(&pixel[0])) {
        Guess::NoTile
    } else if green_carries_into_red(&pixels) || is_smoother_as_a_number(&pixels) {
        Guess::Surely(Encoding::Terrarium)
    } else {
        Guess::Perhaps(Encoding::Terrarium)
    }
}

/// As one digit of a number does into the next, and as no colour in a picture does.
fn green_carries_into_red(pixels: &[&[u8]]) -> bool {
    let steps = pixels.windows(2).filter(|pair| pair[0][0] != pair[1][0]);
    let carries = steps.clone().filter(|pair| (code(pair[0]) - code(pair[1])).abs() < 32_768.0);
    carries.count() * 3 > steps.count()
}

fn is_smoother_as_a_number(pixels: &[&[u8]]) -> bool {
    let brightness =
        |pixel: &&[u8]| f32::from(pixel[0]) * 2.0 + f32::from(pixel[1]) * 7.0 + f32::from(pixel[2]);
    roughness(pixels.iter().map(|pixel| code(pixel))) * ROUGHER < roughness(pixels.iter().map(brightness))
}

/// The encodings differ only in their unit and their zero, and a map is stretched to its own height.
pub(super) fn decode(image: DynamicImage) -> Raster {
    let (columns, has_alpha) = (image.width() as usize, image.color().has_alpha());
    let height = |pixel: &[u8]| if has_data(pixel) { code(pixel) } else { f32::NAN };
    match has_alpha {
        true => Raster::of_bytes(columns, image.into_bytes(), move |pixel: [u8; 4]| height(&pixel)),
        false => Raster::of_bytes(columns, image.into_bytes(), move |pixel: [u8; 3]| height(&pixel)),
    }
}

/// What one step of the number is.
pub(super) fn unit_m(encoding: Encoding) -> Option<f64> {
    match encoding {
        Encoding::TerrainRgb => Some(0.1),
        Encoding::Terrarium => Some(1.0 / 256.0),
        _ => None,
    }
}
