//! The lowest and the highest sample, leaving out no-data and wild ones.

use std::collections::HashSet;

use super::raster::Raster;

/// The bulk of a raster is judged from about this many samples.
const POLLED: usize = 1 << 14;
/// No more than one in so many can be wild, at each end.
const BULK_PER_WILD: usize = 100;
/// With fewer samples, or fewer different heights, it is a drawing, in which any sample may be meant.
const FEWEST_SAMPLES: usize = 256;
const FEWEST_HEIGHTS: usize = 8;
/// Lone samples are wild if the gap to the rest is as large as the rest's range. A patch needs this many times that.
const PATCH_GAP: f32 = 8.0;
/// Comparisons that the processor can make at once.
const LANES: usize = 16;

pub(super) struct Extent {
    pub low: f32,
    pub high: f32,
    /// How many samples of each row.
    no_data: Vec<usize>,
    wild: usize,
}

#[derive(Clone, Copy)]
struct Sample {
    height: f32,
    column: u16,
    row: u16,
}

impl Extent {
    /// `None` if it has no data at all.
    pub fn of(raster: &Raster) -> Option<Self> {
        let (mut extent, mut polled) = Self::measure(raster);
        if extent.low > extent.high {
            return None;
        }
        polled.sort_unstable_by(f32::total_cmp);
        let tail = polled.len() / BULK_PER_WILD;
        let bulk = &polled[tail..polled.len() - tail];
        if polled.len() >= FEWEST_SAMPLES && bulk.chunk_by(f32::eq).count() >= FEWEST_HEIGHTS {
            extent.leave_out_the_wild(raster, bulk[0], bulk[bulk.len() - 1]);
        }
        Some(extent)
    }

    /// Whether every sample of this row is known to lie within it.
    pub fn is_whole(&self, row: usize) -> bool {
        self.wild == 0 && self.no_data[row] == 0
    }

    /// Of every sample. Also returns an even spread of them.
    fn measure(raster: &Raster) -> (Self, Vec<f32>) {
        let stride = (raster.columns * raster.rows / POLLED).isqrt().max(1);
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        let (mut no_data, mut polled) = (Vec::new(), Vec::new());
        raster.for_each_row(|row, heights| {
            low = extreme(heights, low, f32::lt);
            high = extreme(heights, high, f32::gt);
            no_data.push(heights.iter().map(|height| u32::from(height.is_nan())).sum::<u32>() as usize);
            if row % stride == 0 {
                polled.extend(heights.iter().step_by(stride).filter(|height| !height.is_nan()));
            }
        });
        (Self { low, high, no_data, wild: 0 }, polled)
    }

    fn leave_out_the_wild(&mut self, raster: &Raster, bulk_low: f32, bulk_high: f32) {
        let bulk = bulk_high - bulk_low;
        if bulk_low - self.low < bulk && self.high - bulk_high < bulk {
            return;
        }
        // Only those far out can be wild. Of the others, the extremes are enough.
        let (mut low, mut high, mut pits, mut spikes) = (bulk_low, bulk_high, Vec::new(), Vec::new());
        raster.for_each_row(|row, heights| {
            let is_outside = |(_, height): &(usize, &f32)| **height < bulk_low || **height > bulk_high;
            for (column, &height) in heights.iter().enumerate().filter(is_outside) {
                let (column, row) = (column as u16, row as u16);
                if height - bulk_high >= bulk {
                    spikes.push(Sample { height, column, row });
                } else if bulk_low - height >= bulk {
                    pits.push(Sample { height: -height, column, row });
                } else {
                    (low, high) = (low.min(height), high.max(height));
                }
            }
        });
        let (top, wild_spikes) = highest_tame(&mut spikes, low, high);
        let (depth, wild_pits) = highest_tame(&mut pits, -top, -low);
        self.low = -depth;
        self.high = top;
        self.wild = wild_spikes + wild_pits;
    }

    pub fn warnings(&self, samples: usize) -> impl Iterator<Item = String> + use<> {
        let count: usize = self.no_data.iter().sum();
        let no_data = match (count, count * 100 / samples) {
            (0, _) => None,
            (1, _) => Some("1 sample has no data, and was filled from the ground round it.".into()),
            (count, 0) => {
                Some(format!("{count} samples have no data, and were filled from the ground round them."))
            }
            (_, percent) => {
                Some(format!("{percent}% of it has no data, and was filled from the ground round it."))
            }
        };
        let wild = match self.wild {
            0 => None,
            1 => Some("1 wild sample, far above or below all the rest, was clipped.".into()),
            count => Some(format!("{count} wild samples, far above or below all the rest, were clipped.")),
        };
        no_data.into_iter().chain(wild)
    }
}

/// The height that beats all others and `so_far`. NaN beats none.
fn extreme(heights: &[f32], so_far: f32, beats: impl Fn(&f32, &f32) -> bool) -> f32 {
    let better = |best: f32, height: &f32| if beats(height, &best) { *height } else { best };
    let (groups, rest) = heights.as_chunks::<LANES>();
    let mut lanes = [so_far; LANES];
    for group in groups {
        lanes = std::array::from_fn(|lane| better(lanes[lane], &group[lane]));
    }
    lanes.iter().chain(rest).fold(so_far, better)
}

/// Climbs from `high` through the outliers to the first great gap. Also returns how many lie beyond it.
fn highest_tame(outliers: &mut [Sample], low: f32, mut high: f32) -> (f32, usize) {
    outliers.sort_unstable_by(|one, other| one.height.total_cmp(&other.height));
    for (index, sample) in outliers.iter().enumerate() {
        let (gap, range, (tame, beyond)) = (sample.height - high, high - low, outliers.split_at(index));
        if gap >= range * PATCH_GAP || gap >= range && are_lone(beyond, tame) {
            return (high, beyond.len());
        }
        high = sample.height;
    }
    (high, 0)
}

/// No four make a square, as those of a tower or a shaft would, and none is the tip of a slope that rises to it.
fn are_lone(samples: &[Sample], slopes: &[Sample]) -> bool {
    let place = |sample: &Sample| (i32::from(sample.column), i32::from(sample.row));
    let [own, slopes]: [HashSet<_>; 2] = [samples, slopes].map(|samples| samples.iter().map(place).collect());
    let is_part_of_something = |&(x, y): &(i32, i32)| {
        let starts_a_square =
            [(x + 1, y), (x, y + 1), (x + 1, y + 1)].iter().all(|place| own.contains(place));
        starts_a_square
            || [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().any(|place| slopes.contains(place))
    };
    !own.iter().any(is_part_of_something)
}
