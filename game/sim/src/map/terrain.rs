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
        Ok(Self { columns, rows, samples, size, rise, cells_per_metre })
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
        let (column, east) = locate(self.size.x / 2 + point.x, self.cells_per_metre.x, self.columns);
        let (row, south) = locate(self.size.z / 2 - point.z, self.cells_per_metre.z, self.rows);
        let cell = &self.samples[row * self.columns + column..][..self.columns + 2];
        let (first, last) = (i64::from(cell[0]), i64::from(cell[self.columns + 1]));
        let (along, across, corner) = match east >= south {
            true => (east, south, i64::from(cell[1])),
            false => (south, east, i64::from(cell[self.columns])),
        };
        let sample = (first << Fx::FRAC_NBITS) + along * (corner - first) + across * (last - corner);
        Fx::from_bits(product(sample, self.rise.to_bits()) as i64 / i64::from(u16::MAX))
    }

    /// Rise over run along X and along Z.
    pub fn gradient(&self, point: Vec2) -> Vec2 {
        let along = |offset: Vec2| (self.height(point + offset) - self.height(point - offset)) * 2;
        Vec2::new(along(Vec2::new(Self::PROBE_M, Fx::ZERO)), along(Vec2::new(Fx::ZERO, Self::PROBE_M)))
    }

    /// The nearest point that is at least `margin` inside the edge.
    pub fn clamp(&self, point: Vec2, margin: Fx) -> Vec2 {
        let within = |value: Fx, size: Fx| {
            let reach = (size / 2 - margin).max(Fx::ZERO);
            value.clamp(-reach, reach)
        };
        Vec2::new(within(point.x, self.size.x), within(point.z, self.size.z))
    }
}

/// The cell, and the bits of how far across it.
fn locate(metres: Fx, cells_per_metre: Fx, samples: usize) -> (usize, i64) {
    let edge = (samples as i128 - 1) << Fx::FRAC_NBITS;
    let cells = product(metres.to_bits(), cells_per_metre.to_bits()).clamp(0, edge) as i64;
    let index = (cells >> Fx::FRAC_NBITS).min(samples as i64 - 2);
    (index as usize, cells - (index << Fx::FRAC_NBITS))
}

/// As [`Fx`] multiplies, on its bits. Heights are looked up too often to pay for its checks.
fn product(one: i64, other: i64) -> i128 {
    (i128::from(one) * i128::from(other)) >> Fx::FRAC_NBITS
}
