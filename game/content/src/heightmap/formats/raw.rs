//! Squares of samples with no header, as terrain tools export them. The length tells 8 bits from 16.

use super::{Encoding, Source, read_all, roughness, some_rows};
use crate::ContentError;
use crate::heightmap::raster::{Raster, check_sides, elevation};

const ORDERS: [Encoding; 2] = [Encoding::LittleEndian, Encoding::BigEndian];
/// A reading that is this many times smoother than another is the right one.
const FAR_SMOOTHER: f64 = 4.0;
/// No 8-bit terrain has steps this large everywhere.
const CLIFF_LEVELS: usize = 16;

pub(super) fn decode(
    extension: &str,
    source: &mut dyn Source,
    length: usize,
    encoding: Option<Encoding>,
) -> Result<Raster, ContentError> {
    let (widths, words): (&[usize], _) = match extension {
        "r8" => (&[1], "8-bit"),
        "r16" => (&[2], "16-bit"),
        "r32" => (&[4], "32-bit"),
        _ => (&[2, 1], "8-bit or 16-bit"),
    };
    let side_at = |width: usize| (length / width).isqrt();
    let Some(&width) = widths.iter().find(|&&width| side_at(width).pow(2) * width == length) else {
        return Err(ContentError(format!(
            "{length} bytes are not a square of {words} samples. A raw file has no header and one channel: \
             export a square, or a 16-bit PNG"
        )));
    };
    let side = side_at(width);
    check_sides(side, side)?;
    let bytes = read_all(source, length)?;
    let is_swapped = encoding == Some(Encoding::BigEndian);
    let mut raster = match width {
        1 if extension == "raw" && are_floats(&bytes, side) => floats(bytes, side / 2, is_swapped),
        1 => return Ok(Raster::of(side, bytes, f32::from)),
        2 => words_of_16_bits(bytes, side, encoding),
        _ => floats(bytes, side, is_swapped),
    };
    raster.encodings = ORDERS[usize::from(is_swapped)].ahead_of(&ORDERS);
    Ok(raster)
}

/// A square of floats is as long as a square of bytes with twice the side.
fn are_floats(bytes: &[u8], side: usize) -> bool {
    if !side.is_multiple_of(2) || side == 2 {
        return false;
    }
    let mut floats = some_rows(bytes.as_chunks::<4>().0, side / 2).flatten();
    // Read as bytes, a float's exponent would be far from its neighbour.
    let steps: usize = floats.clone().map(|float| usize::from(float[3].abs_diff(float[2]))).sum();
    let is_a_height = |value: f32| value == 0.0 || (1e-12..1e6).contains(&value.abs());
    steps > floats.clone().count() * CLIFF_LEVELS
        && floats.all(|&float| is_a_height(f32::from_le_bytes(float)))
}

fn floats(bytes: Vec<u8>, side: usize, is_swapped: bool) -> Raster {
    let read = if is_swapped { f32::from_be_bytes } else { f32::from_le_bytes };
    Raster::of_bytes(side, bytes, move |float| elevation(read(float), f32::NAN))
}

fn words_of_16_bits(bytes: Vec<u8>, side: usize, encoding: Option<Encoding>) -> Raster {
    let roughness_as = |read: fn([u8; 2]) -> u16| {
        roughness(some_rows(bytes.as_chunks().0, side).flatten().map(|&word| read(word).into()))
    };
    let seems_swapped = roughness_as(u16::from_be_bytes) * FAR_SMOOTHER < roughness_as(u16::from_le_bytes);
    let mut raster = match encoding {
        Some(Encoding::BigEndian) => Raster::of_bytes(side, bytes, |word| u16::from_be_bytes(word).into()),
        _ => Raster::of_bytes(side, bytes, |word| u16::from_le_bytes(word).into()),
    };
    if seems_swapped && encoding.is_none() {
        let warning = "The other byte order is far smoother. `--map-encoding big-endian` reads it that way.";
        raster.warnings.push(warning.into());
    }
    raster
}
