use alloc::vec::Vec;

use super::MapError;
use crate::math::{ratio, whole};
use crate::{Fx, Vec2};

/// A height grid centred on the origin. Row 0 is north and column 0 is west.
///
/// Each cell is two triangles that meet along its north-west to south-east diagonal. Whatever
/// draws the terrain must cut its cells the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    columns: usize,
    rows: usize,
    samples: Vec<u16>,
    size: Vec2,
    half_size: Vec2,
    rise: Fx,
    cells_per_metre: Vec2,
}

impl Terrain {
    /// In samples.
    pub const MAX_SIDE: usize = 513;
    /// Of each side.
    pub const MIN_SIZE_M: i32 = 10;
    /// Of each side.
    pub const MAX_SIZE_M: i32 = 4000;
    /// From the lowest sample to the highest.
    pub const MAX_RISE_M: i32 = 2000;
    /// How far to either side of a body its slope is measured.
    const PROBE_M: Fx = ratio(1, 4);

    /// `samples` runs row by row, with 0 at height 0 and 65,535 at `rise`.
    pub fn new(columns: usize, samples: Vec<u16>, size: Vec2, rise: Fx) -> Result<Self, MapError> {
        let rows = samples.len() / columns.max(1);
        let sides = 2..=Self::MAX_SIDE;
        if !sides.contains(&columns) || !sides.contains(&rows) || rows * columns != samples.len() {
            return Err(MapError::Grid);
        }
        let sizes = whole(Self::MIN_SIZE_M)..=whole(Self::MAX_SIZE_M);
        if !sizes.contains(&size.x) || !sizes.contains(&size.z) {
            return Err(MapError::Size);
        }
        if !(Fx::ZERO..=whole(Self::MAX_RISE_M)).contains(&rise) {
            return Err(MapError::Rise);
        }
        let cells_per_metre = Vec2::new(Fx::from_num(columns - 1) / size.x, Fx::from_num(rows - 1) / size.z);
        let half_size = Vec2::new(size.x / 2, size.z / 2);
        Ok(Self { columns, rows, samples, size, half_size, rise, cells_per_metre })
    }

    /// From west to east.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// From north to south.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Row by row, with 0 at height 0 and 65,535 at [`Terrain::rise`].
    pub fn samples(&self) -> &[u16] {
        &self.samples
    }

    /// In metres, from edge to edge.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The height of the highest possible sample, in metres.
    pub fn rise(&self) -> Fx {
        self.rise
    }

    /// The height of the drawn surface. Beyond the edge it is the edge's.
    pub fn height(&self, point: Vec2) -> Fx {
        let (column, east) =
            locate(self.half_size.x + point.x, self.size.x, self.cells_per_metre.x, self.columns);
        let (row, south) = locate(self.half_size.z - point.z, self.size.z, self.cells_per_metre.z, self.rows);
        let cell = &self.samples[row * self.columns + column..][..self.columns + 2];
        let (first, last) = (i64::from(cell[0]), i64::from(cell[self.columns + 1]));
        let (along, across, corner) = match east >= south {
            true => (east, south, i64::from(cell[1])),
            false => (south, east, i64::from(cell[self.columns])),
        };
        let sample = (first << Fx::FRAC_NBITS)
            + along.wrapping_mul(corner - first)
            + across.wrapping_mul(last - corner);
        Fx::from_bits((product(sample, self.rise.to_bits()) / u64::from(u16::MAX)) as i64)
    }

    /// Rise over run along X and along Z.
    pub fn gradient(&self, point: Vec2) -> Vec2 {
        let along = |offset: Vec2| (self.height(point + offset) - self.height(point - offset)) * 2;
        Vec2::new(along(Vec2::new(Self::PROBE_M, Fx::ZERO)), along(Vec2::new(Fx::ZERO, Self::PROBE_M)))
    }

    /// The nearest point that is at least `margin` inside the edge.
    pub fn clamp(&self, point: Vec2, margin: Fx) -> Vec2 {
        let within = |value: Fx, half: Fx| {
            let reach = (half - margin).max(Fx::ZERO);
            value.clamp(-reach, reach)
        };
        Vec2::new(within(point.x, self.half_size.x), within(point.z, self.half_size.z))
    }
}

/// The cell, and the bits of how far across it.
#[inline(always)]
fn locate(metres: Fx, size: Fx, cells_per_metre: Fx, samples: usize) -> (usize, i64) {
    // A metre past the edge, since `cells_per_metre` is rounded down.
    let metres = metres.to_bits().max(0).min(size.to_bits() + Fx::ONE.to_bits());
    let last = samples as u64 - 1;
    let cells = product(metres, cells_per_metre.to_bits()).min(last << Fx::FRAC_NBITS);
    let index = (cells >> Fx::FRAC_NBITS).min(last - 1);
    (index as usize, (cells - (index << Fx::FRAC_NBITS)) as i64)
}

/// As [`Fx`] multiplies, on the bits of two that are not negative and whose product fits.
/// Heights are looked up too often to pay for its checks, or in WebAssembly for 128 bits.
#[inline(always)]
fn product(one: i64, other: i64) -> u64 {
    let (one, other, fraction) = (one as u64, other as u64, u64::from(u32::MAX));
    let of_the_fractions = (one & fraction).wrapping_mul(other & fraction) >> Fx::FRAC_NBITS;
    let of_the_wholes = (one >> Fx::FRAC_NBITS).wrapping_mul(other);
    of_the_wholes
        .wrapping_add((one & fraction).wrapping_mul(other >> Fx::FRAC_NBITS))
        .wrapping_add(of_the_fractions)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_quick_arithmetic_is_that_of_the_type_on_and_off_the_map() {
        let mut rng = Rng(1);
        for (size, samples) in [(10, 513), (220, 129), (4000, 2), (4000, 513)] {
            let (size, last) = (whole(size), Fx::from_num(samples - 1));
            for _ in 0..10_000 {
                let metres = size / 2 + rng.signed_unit() * size;
                let (index, across) = locate(metres, size, last / size, samples);
                assert_eq!(
                    Fx::from_num(index) + Fx::from_bits(across),
                    (metres * (last / size)).clamp(Fx::ZERO, last)
                );
                let (sample, rise) = (rng.signed_unit().abs() * 65_535, rng.signed_unit().abs() * 2000);
                assert_eq!(product(sample.to_bits(), rise.to_bits()) as i64, (sample * rise).to_bits());
            }
        }
    }
}
