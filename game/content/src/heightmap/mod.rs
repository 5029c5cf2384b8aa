//! Elevation files and pictures to a grid of samples. One relief gives one terrain, in whatever format it comes.

mod extent;
mod fill;
mod formats;
mod raster;
mod resample;
mod spacing;

pub use formats::Encoding;
pub(crate) use formats::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize};

use self::extent::Extent;
use self::formats::Source;
use crate::ContentError;

/// The longer side of a shape that is not a whole number of cells.
const SHAPE_UNITS: f64 = 1_000_000.0;

/// Samples stretched to the full 16-bit range, at most [`Terrain::MAX_SIDE`](antics_sim::Terrain::MAX_SIDE) a side.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Relief {
    pub columns: usize,
    pub samples: Vec<u16>,
    /// By sample, whether it had no data.
    pub voids: Vec<bool>,
    /// Width to depth, which fix the map's shape.
    pub shape: (usize, usize),
    pub real: Option<RealSize>,
    /// The encodings that it could be in, if there is a choice, with the one that was taken first.
    pub encodings: Vec<Encoding>,
    pub warnings: Vec<String>,
}

/// Of the place that a file shows, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RealSize {
    /// From west to east.
    pub width: f64,
    /// From north to south.
    pub depth: f64,
    /// From the lowest sample to the highest.
    pub rise: f64,
}

impl Relief {
    /// The name tells the formats that have no header, and where on Earth an `.hgt` lies.
    pub fn decode(
        name: &str,
        source: &mut dyn Source,
        encoding: Option<Encoding>,
    ) -> Result<Self, ContentError> {
        Self::of(formats::decode(name, source, encoding)?)
    }

    /// For the shipped maps, so that a browser needs no other decoder to play them.
    pub fn decode_own_png(bytes: &[u8]) -> Result<Self, ContentError> {
        Self::of(formats::decode_own_png(bytes)?)
    }

    fn of(raster: raster::Raster) -> Result<Self, ContentError> {
        // Whatever a reader made of its header, all that follows needs cells.
        raster::check_sides(raster.columns, raster.rows)?;
        let extent =
            Extent::of(&raster).ok_or_else(|| ContentError::of("every sample is marked as no data"))?;
        let (columns, mut heights) = resample::shrink(&raster, &extent);
        let voids = heights.iter().map(|height| height.is_nan()).collect();
        fill::fill(columns, &mut heights);
        let mut samples: Vec<u16> = heights.iter().map(|&height| (height + 0.5) as u16).collect();
        let share_kept = resample::stretch(&mut samples);

        let cells = (raster.columns - 1, raster.rows - 1);
        let real = raster.spacing.map(|spacing| RealSize {
            width: spacing.east_m * cells.0 as f64,
            depth: spacing.north_m * cells.1 as f64,
            rise: spacing.up_m * (f64::from(extent.high) - f64::from(extent.low)) * share_kept,
        });
        let shape = real.map_or(cells, |RealSize { width, depth, .. }| {
            let units = |side: f64| (side / width.max(depth) * SHAPE_UNITS).round() as usize;
            (units(width), units(depth))
        });
        let mut warnings = raster.warnings;
        warnings.extend(extent.warnings(raster.columns * raster.rows));
        Ok(Self { columns, samples, voids, shape, real, encodings: raster.encodings, warnings })
    }
}
