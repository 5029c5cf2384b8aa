//! How far apart a real place's samples are.

/// Of latitude, on a sphere of the Earth's mean radius.
const METRES_PER_DEGREE: f64 = 111_195.0;
const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub east_m: f64,
    pub north_m: f64,
    /// What one unit of a sample is.
    pub up_m: f64,
}

impl Spacing {
    /// Of a projected grid, whose heights are taken to be in the unit of its ground.
    pub fn projected([east, north]: [f64; 2], unit_m: f64) -> Self {
        Self { east_m: east * unit_m, north_m: north * unit_m, up_m: unit_m }
    }

    /// Of a grid in degrees. Meridians draw together toward the poles.
    pub fn geographic([east, north]: [f64; 2], latitude: f64) -> Self {
        let east_m = east * METRES_PER_DEGREE * latitude.to_radians().cos();
        Self { east_m, north_m: north * METRES_PER_DEGREE, up_m: 1.0 }
    }

    /// Of a web map's grid, whose metres are true only at the equator.
    pub fn mercator(cell: [f64; 2], northing: f64) -> Self {
        Self { up_m: 1.0, ..Self::projected(cell, 1.0 / (northing / EQUATORIAL_RADIUS_M).cosh()) }
    }

    /// Of a grid that names no unit. No survey in metres is both this fine and this near to its origin.
    pub fn unnamed(cell: [f64; 2], [x, y]: [f64; 2]) -> Self {
        let is_in_degrees = cell[1] < 0.1 && x.abs() <= 360.0 && y.abs() < 90.0;
        if is_in_degrees { Self::geographic(cell, y) } else { Self::projected(cell, 1.0) }
    }

    /// `None` unless it makes sense.
    pub fn checked(self) -> Option<Self> {
        let is_sound = |metres: &f64| (1e-9..1e9).contains(metres);
        [self.east_m, self.north_m, self.up_m].iter().all(is_sound).then_some(self)
    }
}
