//! The shapes that a map's ground is made of.

use std::f64::consts::TAU;

use antics_sim::Rng;

pub const SIZE_M: f64 = 220.0;
pub const FURROW_M: f64 = 20.0;
/// The middle of an open map is kept level and clear this far, for the pitch.
pub const CLEARING_M: f64 = 33.0;
const TABLE_RADIUS_M: f64 = 11.0;
const RIM_WIDTH_M: f64 = 10.0;
const RIM_GRADIENT: f64 = 2.4;
/// Above this the rim flattens out, or each corner would be a spike.
const RIM_SHOULDER_M: f64 = 27.0;

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub enum Land {
    /// Rolling, within a rim that is too steep for any form.
    Pit {
        scattered_props: u32,
    },
    Blanket,
    Furrows,
    /// Its water is level, at height 0.
    Shore,
}

impl Land {
    /// Before the tables.
    pub fn ground(
        self,
        seed: u64,
        (amplitude, wavelength): (f64, f64),
        spawns: impl Iterator<Item = Point>,
        (x, z): Point,
    ) -> f64 {
        let waves = |wavelength: f64| noise(seed, (x / wavelength, z / wavelength));
        let rolling = amplitude * (waves(wavelength) + 0.25 * waves(wavelength / 2.7));
        let beyond_the_clearing = smoothstep((x.hypot(z) - CLEARING_M + 3.0) / 10.0);
        match self {
            Self::Pit { .. } => spawns.fold(rolling, |ground, spawn| {
                ground * (0.4 + 0.6 * smoothstep((x - spawn.0).hypot(z - spawn.1) / 16.0))
            }),
            Self::Blanket => {
                let within_the_hem = smoothstep((SIZE_M / 2.0 - x.abs().max(z.abs())) / 14.0);
                rolling * (0.2 + 0.8 * beyond_the_clearing) * within_the_hem
            }
            Self::Furrows => (rolling + 0.85 * (x / FURROW_M * TAU).cos()) * beyond_the_clearing,
            Self::Shore => {
                // A bay reaches in as far as the middle.
                let shore = -14.0 + 52.0 * (-(x / 44.0).powi(2)).exp() + 5.0 * waves(23.0);
                let inland = (z - shore).max(0.0);
                5.5 * (1.0 - (-inland / 22.0).exp()) + rolling * smoothstep(inland / 35.0)
            }
        }
    }

    /// After them.
    pub fn enclose(self, seed: u64, (x, z): Point, ground: f64) -> f64 {
        let Self::Pit { .. } = self else { return ground };
        // The two rims add up in the corners, where either alone would leave a climbable crease.
        let rim = |across: f64, along: f64| {
            let width = RIM_WIDTH_M + 1.5 * (1.0 + noise(seed + 9, (along / 17.0, across.signum() * 5.0)));
            (across.abs() - (SIZE_M / 2.0 - width)).max(0.0) * RIM_GRADIENT
        };
        let rise = rim(x, z) + rim(z, x);
        ground + rise - (rise - RIM_SHOULDER_M).max(0.0) * 0.8
    }
}

/// Level ground, raised or sunk.
#[derive(Clone, Copy)]
pub struct Table {
    /// A kind of site, or "" for scenery.
    pub kind: &'static str,
    pub at: Point,
    height_m: f64,
    flank_deg: f64,
    /// Compass bearings along which a car can drive up.
    ramps_deg: &'static [f64],
    outline: Outline,
}

#[derive(Clone, Copy)]
enum Outline {
    Ragged,
    Round { radius_m: f64 },
    Square { half_side_m: f64 },
    Fluted { flutes: f64, depth_m: f64 },
}

pub const fn table(
    kind: &'static str,
    at: Point,
    height_m: f64,
    flank_deg: f64,
    ramps_deg: &'static [f64],
) -> Table {
    Table { kind, at, height_m, flank_deg, ramps_deg, outline: Outline::Ragged }
}

impl Table {
    pub const fn round(self, radius_m: f64) -> Self {
        Self { outline: Outline::Round { radius_m }, ..self }
    }

    pub const fn square(self, half_side_m: f64) -> Self {
        Self { outline: Outline::Square { half_side_m }, ..self }
    }

    pub const fn fluted(self, flutes: f64, depth_m: f64) -> Self {
        Self { outline: Outline::Fluted { flutes, depth_m }, ..self }
    }

    /// The height at a point, where the ground was at `ground`.
    pub fn cut(&self, seed: u64, (x, z): Point, ground: f64) -> f64 {
        let (east, north) = (x - self.at.0, z - self.at.1);
        let distance = east.hypot(north);
        let beyond = match self.outline {
            Outline::Ragged => distance - TABLE_RADIUS_M - 1.5 * (1.0 + noise(seed, (x / 11.0, z / 11.0))),
            Outline::Round { radius_m } => distance - radius_m,
            Outline::Square { half_side_m } => east.abs().max(north.abs()) - half_side_m,
            Outline::Fluted { flutes, depth_m } => {
                distance - TABLE_RADIUS_M - depth_m * (1.0 + (east.atan2(north) * flutes).cos())
            }
        };
        let mut drop = beyond.max(0.0) * self.flank_deg.to_radians().tan();
        for bearing in self.ramps_deg {
            let (sin, cos) = bearing.to_radians().sin_cos();
            let (along, across) = (east * sin + north * cos, (east * cos - north * sin).abs());
            if along > 0.0 {
                drop = drop.min((along - TABLE_RADIUS_M).max(0.0) * 0.3 + (across - 5.5).max(0.0) * 1.6);
            }
        }
        let gap = self.height_m - ground;
        self.height_m - gap.signum() * drop.min(gap.abs())
    }
}

/// Smooth value noise in −1..1.
fn noise(seed: u64, (x, z): Point) -> f64 {
    let corner = |east: f64, north: f64| {
        let cell = ((x.floor() + east) as i64 * 7919 + (z.floor() + north) as i64) as u64;
        Rng(cell.wrapping_mul(0x2545_f491) ^ seed << 48).signed_unit().to_num::<f64>()
    };
    let mix = |from: f64, to: f64, share: f64| from + (to - from) * smoothstep(share);
    let (east, north) = (x - x.floor(), z - z.floor());
    mix(mix(corner(0.0, 0.0), corner(1.0, 0.0), east), mix(corner(0.0, 1.0), corner(1.0, 1.0), east), north)
}

fn smoothstep(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
