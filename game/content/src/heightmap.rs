//! Images and raw files to a grid of samples, in integers, so one relief gives one terrain.

use std::io::Cursor;

use antics_sim::Terrain;
use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::ContentError;

const MAX_SOURCE_SIDE: usize = 8193;
/// The largest source as 16-bit RGBA, uncompressed, with room for headers.
pub(crate) const MAX_FILE_BYTES: u64 = 520 << 20;

/// Samples stretched to the full 16-bit range, at most [`Terrain::MAX_SIDE`] a side.
pub(crate) struct Relief {
    pub columns: usize,
    pub samples: Vec<u16>,
    /// The source's width and height in cells, which fix the map's shape.
    pub shape: (usize, usize),
    pub warnings: Vec<String>,
}

impl Relief {
    /// The name only tells raw files, which have no header, from images.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, ContentError> {
        let name = name.to_lowercase();
        let mut warnings = Vec::new();
        let (columns, mut samples) = match name.ends_with(".r16") || name.ends_with(".raw") {
            true => raw_square(bytes, &mut warnings)?,
            false => picture(bytes, &mut warnings)?,
        };
        let shape = (columns - 1, samples.len() / columns - 1);
        stretch(&mut samples);
        let (columns, mut samples) = shrink(columns, samples);
        stretch(&mut samples);
        Ok(Self { columns, samples, shape, warnings })
    }
}

fn check_sides(columns: usize, rows: usize) -> Result<(), ContentError> {
    if columns.min(rows) >= 2 && columns.max(rows) <= MAX_SOURCE_SIDE {
        return Ok(());
    }
    Err(ContentError(format!(
        "it is {columns}×{rows}; a heightmap has 2 to {MAX_SOURCE_SIDE} samples a side"
    )))
}

fn picture(bytes: &[u8], warnings: &mut Vec<String>) -> Result<(usize, Vec<u16>), ContentError> {
    let unreadable = |error| ContentError(format!("not a readable PNG or JPEG image ({error})"));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ContentError::of)?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_FILE_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (columns, rows) = decoder.dimensions();
    check_sides(columns as usize, rows as usize)?;

    let image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    let channels = usize::from(image.color().channel_count());
    let (samples, coloured) = match image.as_flat_samples_u16() {
        Some(deep) => greys(deep.samples, channels, 1),
        None => greys(image.as_bytes(), channels, 257),
    };
    if coloured > samples.len() / 100 {
        warnings.push(
            "This is a coloured picture. Its brightness is used as height; a heightmap is usually grey."
                .into(),
        );
    }
    Ok((columns as usize, samples))
}

/// Each pixel's brightness, exact for grey, and how many pixels were far from grey.
fn greys<T: Copy + Into<u32>>(values: &[T], channels: usize, scale: u32) -> (Vec<u16>, usize) {
    let mut coloured = 0;
    let brightness = |pixel: &[T]| match *pixel {
        [red, green, blue, ..] => {
            let [red, green, blue] = [red, green, blue].map(|value| value.into() * scale);
            coloured += usize::from(red.max(green).max(blue) - red.min(green).min(blue) > 2048);
            ((2 * red + 7 * green + blue) / 10) as u16
        }
        _ => (pixel[0].into() * scale) as u16,
    };
    (values.chunks_exact(channels).map(brightness).collect(), coloured)
}

fn raw_square(bytes: &[u8], warnings: &mut Vec<String>) -> Result<(usize, Vec<u16>), ContentError> {
    let side = (bytes.len() / 2).isqrt();
    if side * side * 2 != bytes.len() {
        return Err(ContentError(format!("{} bytes are not a square of 16-bit samples", bytes.len())));
    }
    check_sides(side, side)?;
    let samples: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
    // Against its own range, so that a file using only a few low values does not mislead.
    let roughness = |order: fn(u16) -> u16| {
        let (low, high) = extremes(samples.iter().copied().map(order));
        let steps = samples.windows(2).map(|pair| u64::from(order(pair[0]).abs_diff(order(pair[1]))));
        steps.sum::<u64>() / u64::from(high - low).max(1)
    };
    if roughness(u16::swap_bytes) * 4 < roughness(|sample| sample) {
        warnings.push(
            "The other byte order is far smoother. Export this file as little-endian (Intel, Windows)."
                .into(),
        );
    }
    Ok((side, samples))
}

fn extremes(samples: impl Iterator<Item = u16>) -> (u16, u16) {
    samples.fold((u16::MAX, 0), |(low, high), sample| (low.min(sample), high.max(sample)))
}

fn stretch(samples: &mut [u16]) {
    let (low, high) = extremes(samples.iter().copied());
    let range = u64::from(high - low).max(1);
    for sample in samples {
        *sample = ((u64::from(*sample - low) * 65535 * 2 + range) / (range * 2)) as u16;
    }
}

/// Averages a box round each new sample. Boxes stay centred, so edges and even slopes stay put.
fn shrink(columns: usize, samples: Vec<u16>) -> (usize, Vec<u16>) {
    let rows = samples.len() / columns;
    let longest = columns.max(rows);
    if longest <= Terrain::MAX_SIDE {
        return (columns, samples);
    }
    let boxes = |side: usize| -> Vec<_> {
        let cells = ((side - 1) * (Terrain::MAX_SIDE - 1) / (longest - 1)).max(1);
        let around = |index: usize| {
            // In 1/256 of a source cell, with a tent of weights as wide as a new cell.
            let centre = index * (side - 1) * 256 / cells;
            let reach = ((side - 1) * 256 / cells).min(centre).min((side - 1) * 256 - centre).max(256);
            let sources = centre.saturating_sub(reach).div_ceil(256)..=((centre + reach) / 256).min(side - 1);
            sources.map(|source| (source, (reach - centre.abs_diff(source * 256)) as u64)).collect::<Vec<_>>()
        };
        (0..=cells).map(around).collect()
    };
    let (across, down) = (boxes(columns), boxes(rows));
    let mut shrunk = Vec::with_capacity(across.len() * down.len());
    for source_rows in &down {
        for source_columns in &across {
            let (mut sum, mut weights) = (0, 0);
            for &(row, row_weight) in source_rows {
                for &(column, weight) in source_columns {
                    sum += u64::from(samples[row * columns + column]) * weight * row_weight;
                    weights += weight * row_weight;
                }
            }
            shrunk.push(((sum + weights / 2) / weights) as u16);
        }
    }
    (across.len(), shrunk)
}
