//! Tells a file's format, and hands it to that format's reader.

mod ascii_grid;
mod geo_tags;
mod hgt;
mod open_exr;
mod picture;
mod raw;
mod rgb_tile;
mod tiff_chunk;
mod tiff_file;

use std::io::{BufRead, Read, Seek, SeekFrom};
use std::str::FromStr;

use image::ImageFormat;
pub(super) use picture::decode_own_png;
use serde::{Deserialize, Serialize};

use super::raster::Raster;
use crate::ContentError;

/// The largest source as 16-bit RGBA, uncompressed, with room for headers.
pub(crate) const MAX_FILE_BYTES: u64 = 520 << 20;
/// Enough to tell a format by.
const HEAD_BYTES: u64 = 256;

/// A file that is read as it is needed, so that one that is too large is refused from its header.
pub(crate) trait Source: BufRead + Seek {}

impl<T: BufRead + Seek> Source for T {}

/// How a file holds its heights, where it does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Encoding {
    /// A picture in which brighter is higher.
    Brightness,
    /// A Mapbox or MapTiler tile.
    TerrainRgb,
    /// A Mapzen or AWS tile.
    Terrarium,
    /// A raw file from Windows or Intel.
    LittleEndian,
    /// A raw file in the other order.
    BigEndian,
}

impl Encoding {
    const ALL: [Self; 5] =
        [Self::Brightness, Self::TerrainRgb, Self::Terrarium, Self::LittleEndian, Self::BigEndian];

    /// As `--map-encoding` and a map file have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Brightness => "brightness",
            Self::TerrainRgb => "terrain-rgb",
            Self::Terrarium => "terrarium",
            Self::LittleEndian => "little-endian",
            Self::BigEndian => "big-endian",
        }
    }

    /// All of `choices`, with this one first.
    fn ahead_of(self, choices: &[Self]) -> Vec<Self> {
        std::iter::once(self).chain(choices.iter().copied().filter(|&other| other != self)).collect()
    }
}

impl FromStr for Encoding {
    type Err = ContentError;

    fn from_str(name: &str) -> Result<Self, ContentError> {
        let found = Self::ALL.into_iter().find(|encoding| encoding.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| ContentError(format!("choose from {}", Self::ALL.map(Self::name).join(", "))))
    }
}

pub(super) fn decode(
    name: &str,
    source: &mut dyn Source,
    encoding: Option<Encoding>,
) -> Result<Raster, ContentError> {
    let length = source.seek(SeekFrom::End(0)).map_err(ContentError::of)?;
    if length > MAX_FILE_BYTES {
        return Err(ContentError(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let mut head = Vec::new();
    source
        .rewind()
        .and_then(|()| source.take(HEAD_BYTES).read_to_end(&mut head))
        .map_err(ContentError::of)?;
    source.rewind().map_err(ContentError::of)?;

    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_tiff = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|magic| head.starts_with(*magic));
    let raster = match (&extension[..], image::guess_format(&head).ok()) {
        ("raw" | "r8" | "r16" | "r32", _) => raw::decode(&extension, source, length as usize, encoding),
        ("hgt", _) if !is_archive(&head) => hgt::decode(name, source, length as usize),
        _ if is_tiff => tiff_file::decode(source, encoding),
        (_, Some(ImageFormat::OpenExr)) => open_exr::decode(source),
        (_, Some(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Bmp | ImageFormat::WebP))) => {
            picture::decode(source, format, encoding)
        }
        ("tga", _) => picture::decode(source, ImageFormat::Tga, encoding),
        _ if ascii_grid::begins(&head) => ascii_grid::decode(source),
        _ => Err(unknown(&head)),
    }?;
    match encoding
        .filter(|encoding| !raster.encodings.contains(encoding) && *encoding != Encoding::Brightness)
    {
        Some(encoding) => Err(ContentError(format!(
            "the encoding {} is not for such a file. A tile's is for 8-bit colour, and a byte order for a raw file",
            encoding.name()
        ))),
        None => Ok(raster),
    }
}

fn is_archive(head: &[u8]) -> bool {
    [&b"PK\x03\x04"[..], b"\x1f\x8b\x08", b"7z\xbc\xaf", b"Rar!"].iter().any(|magic| head.starts_with(magic))
}

fn unknown(head: &[u8]) -> ContentError {
    let cause = if head.is_empty() {
        "it is empty. Download or export it again"
    } else if is_archive(head) {
        "it is an archive. Unpack it, and give the file inside"
    } else if head.trim_ascii_start().starts_with(b"<") && !head.starts_with(b"<VRTDataset") {
        "it is a web page or XML. Download the elevation file itself"
    } else {
        "the game reads GeoTIFF, .hgt, ESRI ASCII, PNG, JPEG, BMP, TGA, WebP, EXR and raw files. \
         `gdal_translate FILE map.tif` converts most others"
    };
    ContentError(format!("not a readable heightmap: {cause}"))
}

/// All of a file whose length has been checked.
fn read_all(source: &mut dyn Source, length: usize) -> Result<Vec<u8>, ContentError> {
    let mut bytes = vec![0; length];
    source.read_exact(&mut bytes).map_err(ContentError::of)?;
    Ok(bytes)
}

/// The mean step between neighbours, against the range. Of two readings of the same bytes, the wrong one is rougher.
fn roughness(values: impl Iterator<Item = f32>) -> f64 {
    let (mut low, mut high, mut steps, mut count) = (f64::MAX, f64::MIN, 0.0, 0.0);
    let mut last = None;
    for value in values.map(f64::from).filter(|value| value.is_finite()) {
        steps += (value - last.replace(value).unwrap_or(value)).abs();
        (low, high, count) = (low.min(value), high.max(value), count + 1.0);
    }
    if high > low { steps / count / (high - low) } else { 0.0 }
}

/// Rows from all over a grid, few enough to judge it by quickly.
fn some_rows<T>(values: &[T], row_length: usize) -> impl Iterator<Item = &[T]> + Clone {
    const ROWS: usize = 64;
    values.chunks_exact(row_length).step_by((values.len() / row_length / ROWS).max(1))
}
