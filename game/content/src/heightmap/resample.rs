//! From a raster of any size and unit to 16 bits and at most [`Terrain::MAX_SIDE`] samples a side.
//!
//! Stored maps and pinned results depend on every rounding here.

use antics_sim::Terrain;

use super::extent::Extent;
use super::raster::Raster;

const TOP: u64 = u16::MAX as u64;
/// Positions are in this many parts of a source cell.
const PARTS: usize = 256;

/// The weights of a run of source samples, for one new sample.
struct Tent {
    first: usize,
    weights: Vec<u32>,
}

impl Tent {
    /// Each as wide as a new cell. They stay centred, so edges and even slopes stay put.
    fn along(side: usize, longest: usize) -> Vec<Self> {
        let cells = ((side - 1) * (longest.min(Terrain::MAX_SIDE) - 1) / (longest - 1)).max(1);
        let length = (side - 1) * PARTS;
        let around = |index: usize| {
            let centre = index * length / cells;
            let reach = (length / cells).min(centre).min(length - centre).max(PARTS);
            let sources =
                centre.saturating_sub(reach).div_ceil(PARTS)..=((centre + reach) / PARTS).min(side - 1);
            let weight = |source: usize| (reach - centre.abs_diff(source * PARTS)) as u32;
            Self { first: *sources.start(), weights: sources.map(weight).collect() }
        };
        (0..=cells).map(around).collect()
    }

    fn sum(&self, values: &[u64]) -> u64 {
        self.weights.iter().zip(&values[self.first..]).map(|(&weight, value)| u64::from(weight) * value).sum()
    }

    fn total(&self) -> u64 {
        self.weights.iter().copied().map(u64::from).sum()
    }
}

/// A source row, stretched over 16 bits.
struct Row {
    /// 0 where there is no data.
    levels: Vec<u32>,
    /// 1 there. Empty if the row is whole.
    missing: Vec<u32>,
}

impl Row {
    fn stretch(heights: &[f32], &Extent { low, high, .. }: &Extent, is_whole: bool) -> Self {
        /// Adding this leaves the nearest whole number in the low bits, far faster than a cast does.
        const WHOLE: f64 = (1u64 << 52) as f64;
        /// So that halves go up.
        const NUDGE: f64 = 1e-9;
        let scale = if high > low { TOP as f64 / (f64::from(high) - f64::from(low)) } else { 0.0 };
        let level =
            |&height: &f32| ((f64::from(height) - f64::from(low)) * scale + NUDGE + WHOLE).to_bits() as u32;
        if is_whole {
            return Self { levels: heights.iter().map(level).collect(), missing: Vec::new() };
        }
        let has_data = |&height: &f32| (height >= low) & (height <= high);
        Self {
            levels: heights.iter().map(|height| if has_data(height) { level(height) } else { 0 }).collect(),
            missing: heights.iter().map(|height| u32::from(!has_data(height))).collect(),
        }
    }
}

/// The columns, and whole numbers from 0 to 65,535. One is NaN if none of its sources has data.
pub(super) fn shrink(raster: &Raster, extent: &Extent) -> (usize, Vec<f32>) {
    let longest = raster.columns.max(raster.rows);
    let (across, down) = (Tent::along(raster.columns, longest), Tent::along(raster.rows, longest));
    let totals: Vec<u64> = across.iter().map(Tent::total).collect();
    let mut shrunk = Vec::with_capacity(across.len() * down.len());
    let mut heights = vec![0.0; raster.columns];
    let (mut sums, mut missing) = (vec![0; raster.columns], vec![0; raster.columns]);
    // Those that the tent in hand covers. The next shares half of them.
    let mut rows: Vec<(usize, Row)> = Vec::new();
    for tent in &down {
        rows.retain(|(number, _)| *number >= tent.first);
        for number in tent.first + rows.len()..tent.first + tent.weights.len() {
            (raster.read_row)(number, &mut heights);
            rows.push((number, Row::stretch(&heights, extent, extent.is_whole(number))));
        }
        sums.fill(0);
        let weighted: Vec<_> = rows.iter().map(|(_, row)| row).zip(tent.weights.iter().copied()).collect();
        add_levels(&mut sums, &weighted);
        let (has_holes, down_total) = (rows.iter().any(|(_, row)| !row.missing.is_empty()), tent.total());
        if has_holes {
            missing.fill(0);
            weighted.iter().for_each(|(row, weight)| add_weighted(&mut missing, &row.missing, *weight));
        }
        for (tent, total) in across.iter().zip(&totals) {
            let weights = total * down_total - if has_holes { tent.sum(&missing) } else { 0 };
            let mean = (tent.sum(&sums) + weights / 2).checked_div(weights);
            shrunk.push(mean.map_or(f32::NAN, |mean| f32::from(mean as u16)));
        }
    }
    (across.len(), shrunk)
}

/// Four rows at a time, because going over the sums costs more than multiplying.
fn add_levels(sums: &mut [u64], weighted: &[(&Row, u32)]) {
    let (fours, rest) = weighted.as_chunks::<4>();
    for four in fours {
        let four = four.map(|(row, weight)| (&row.levels[..sums.len()], u64::from(weight)));
        for (column, sum) in sums.iter_mut().enumerate() {
            *sum += four.iter().map(|(levels, weight)| u64::from(levels[column]) * weight).sum::<u64>();
        }
    }
    rest.iter().for_each(|(row, weight)| add_weighted(sums, &row.levels, *weight));
}

fn add_weighted(sums: &mut [u64], values: &[u32], weight: u32) {
    for (sum, &value) in sums.iter_mut().zip(values) {
        *sum += u64::from(value) * u64::from(weight);
    }
}

/// Over the whole range again, since averaging lowers peaks. Returns the share of it that they had.
pub(super) fn stretch(samples: &mut [u16]) -> f64 {
    let (low, high) =
        samples.iter().fold((u16::MAX, 0), |(low, high), &sample| (low.min(sample), high.max(sample)));
    let range = u32::from(high - low);
    for sample in samples {
        *sample = ((u32::from(*sample - low) * TOP as u32 + range / 2) / range.max(1)) as u16;
    }
    f64::from(range) / TOP as f64
}
