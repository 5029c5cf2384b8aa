//! SRTM tiles: one degree each way, in big-endian metres, named after their south-west corner.

use super::{Source, read_all};
use crate::ContentError;
use crate::heightmap::raster::{Raster, check_sides};
use crate::heightmap::spacing::Spacing;

/// Far from the equator, some tiles have half as many columns.
const NARROW_TILE: (usize, usize) = (1801, 3601);
const USUAL_SIDES: [usize; 2] = [1201, 3601];
/// No data is −32,768, and some writers use the extremes beside it.
const ON_EARTH_M: std::ops::RangeInclusive<i16> = -12_000..=12_000;

pub(super) fn decode(name: &str, source: &mut dyn Source, length: usize) -> Result<Raster, ContentError> {
    let side = (length / 2).isqrt();
    let Some((columns, rows)) =
        [(side, side), NARROW_TILE].into_iter().find(|(columns, rows)| columns * rows * 2 == length)
    else {
        return Err(ContentError(format!(
            "{length} bytes are not a square of 16-bit samples, as an .hgt tile is. Its download may be cut short"
        )));
    };
    check_sides(columns, rows)?;
    let bytes = read_all(source, length)?;
    if let Some(side) =
        USUAL_SIDES.into_iter().find(|&side| side > columns && is_cut_from(side, columns, &bytes))
    {
        return Err(ContentError(format!(
            "it is the start of a tile of {side}×{side} samples. Its download is cut short"
        )));
    }
    let mut raster = Raster::of_bytes(columns, bytes, |word| {
        let metres = i16::from_be_bytes(word);
        if ON_EARTH_M.contains(&metres) { metres.into() } else { f32::NAN }
    });
    let cell = [columns, rows].map(|samples| 1.0 / (samples - 1) as f64);
    raster.spacing = southern_edge(name).map(|latitude| Spacing::geographic(cell, latitude + 0.5));
    if raster.spacing.is_none() {
        let warning = "Its name does not say where it lies, so it is taken as square. A tile has a name like N44W072.hgt.";
        raster.warnings.push(warning.into());
    }
    Ok(raster)
}

/// A tile that is cut short may happen to be a square. Each sample is then most like the one that lies a real row on.
fn is_cut_from(side: usize, columns: usize, bytes: &[u8]) -> bool {
    let words = bytes.as_chunks().0;
    let steps = |row_length: usize| -> u64 {
        let pairs = words[..words.len() - side].iter().zip(&words[row_length..]).step_by(97);
        pairs
            .map(|(&one, &other)| u64::from(i16::from_be_bytes(one).abs_diff(i16::from_be_bytes(other))))
            .sum()
    };
    words.len() > side * 20 && steps(side) * 4 < steps(columns)
}

/// The latitude in a name that has `N44W072` or the like anywhere in it.
fn southern_edge(name: &str) -> Option<f64> {
    let file = name.rsplit(['/', '\\']).next()?.to_ascii_uppercase().replace('_', "");
    file.as_bytes().windows(7).find_map(|corner| match *corner {
        [side @ (b'N' | b'S'), tens @ b'0'..=b'8', units @ b'0'..=b'9', b'E' | b'W', ref longitude @ ..]
            if longitude.iter().all(u8::is_ascii_digit) =>
        {
            let degrees = f64::from((tens - b'0') * 10 + (units - b'0'));
            Some(if side == b'N' { degrees } else { -degrees })
        }
        _ => None,
    })
}
