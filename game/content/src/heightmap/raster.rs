//! What every format is decoded to.

use super::Encoding;
use super::spacing::Spacing;
use crate::ContentError;

const MAX_SIDE: usize = 8193;

/// A file's samples, in its own unit. They stay as compact as the file has them, and are read a row at a time.
pub(super) struct Raster {
    pub columns: usize,
    pub rows: usize,
    /// Fills in a row, counted from the north. No data is NaN.
    pub read_row: Box<dyn Fn(usize, &mut [f32])>,
    pub spacing: Option<Spacing>,
    pub encodings: Vec<Encoding>,
    pub warnings: Vec<String>,
}

impl Raster {
    pub fn new(columns: usize, rows: usize, read_row: impl Fn(usize, &mut [f32]) + 'static) -> Self {
        let read_row = Box::new(read_row);
        Self { columns, rows, read_row, spacing: None, encodings: Vec::new(), warnings: Vec::new() }
    }

    /// From `samples`, which run row by row.
    pub fn of<T: Copy + 'static>(
        columns: usize,
        samples: Vec<T>,
        height: impl Fn(T) -> f32 + 'static,
    ) -> Self {
        Self::new(columns, samples.len() / columns, move |row, heights| {
            for (place, &sample) in heights.iter_mut().zip(&samples[row * columns..]) {
                *place = height(sample);
            }
        })
    }

    /// Likewise, from samples of so many bytes each.
    pub fn of_bytes<const WIDTH: usize>(
        columns: usize,
        bytes: Vec<u8>,
        height: impl Fn([u8; WIDTH]) -> f32 + 'static,
    ) -> Self {
        Self::new(columns, bytes.len() / WIDTH / columns, move |row, heights| {
            for (place, &sample) in heights.iter_mut().zip(&bytes.as_chunks().0[row * columns..]) {
                *place = height(sample);
            }
        })
    }

    /// Gives `visit` each row's number and heights.
    pub fn for_each_row(&self, mut visit: impl FnMut(usize, &[f32])) {
        let mut heights = vec![0.0; self.columns];
        for row in 0..self.rows {
            (self.read_row)(row, &mut heights);
            visit(row, &heights);
        }
    }
}

/// Call it as soon as a header gives them, before anything of that size is made.
pub(super) fn check_sides(columns: usize, rows: usize) -> Result<(), ContentError> {
    if columns.min(rows) >= 2 && columns.max(rows) <= MAX_SIDE {
        return Ok(());
    }
    let advice = match columns.max(rows) > MAX_SIDE {
        true => ". Crop it, or shrink it with `gdal_translate -outsize 2049 0 FILE small.tif`",
        false => "",
    };
    Err(ContentError(format!(
        "it is {columns}×{rows}; a heightmap has 2 to {MAX_SIDE} samples a side{advice}"
    )))
}

/// NaN for the file's own mark of no data, and for those that writers use without saying so.
pub(super) fn elevation(value: f32, no_data: f32) -> f32 {
    let is_usual_mark = (value == -9999.0) | (value == -32767.0) | (value == -32768.0) | (value == -99999.0);
    if is_usual_mark | (value == no_data) | (value.abs() > 1e30) { f32::NAN } else { value }
}
