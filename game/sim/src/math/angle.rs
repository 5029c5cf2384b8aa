use core::ops::{Add, AddAssign, Neg, Sub};

use serde::{Deserialize, Serialize};

use super::{Fx, Vec2, times, trig};

/// A wrapping angle: a full turn is 2³², so 270° and −90° are one value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle(pub u32);

impl Angle {
    /// North, or level.
    pub const ZERO: Self = Self(0);
    /// 90°.
    pub const QUARTER: Self = Self(1 << 30);
    /// 180°.
    pub const HALF: Self = Self(1 << 31);

    /// Of any size or sign.
    pub fn from_degrees(degrees: Fx) -> Self {
        // The fractional bits of a number of turns are the angle.
        Self((degrees / 360).to_bits() as u32)
    }

    /// In [0, 360).
    pub fn degrees(self) -> Fx {
        Fx::from_bits(i64::from(self.0) * 360)
    }

    /// In [−180, 180).
    pub fn signed_degrees(self) -> Fx {
        Fx::from_bits(i64::from(self.0 as i32) * 360)
    }

    /// The unit vector along this heading: 0 is +Z, and headings grow clockwise toward +X.
    pub fn direction(self) -> Vec2 {
        // Whole quarters are swapped exactly, so a body walking along an axis never drifts off it.
        let within_quarter = self.0 % Self::QUARTER.0;
        let (sin, cos) = match within_quarter {
            0 => (Fx::ZERO, Fx::ONE),
            _ => trig::sin_cos(times(Fx::from_bits(within_quarter.into()), Fx::TAU)),
        };
        match self.0 / Self::QUARTER.0 {
            0 => Vec2::new(sin, cos),
            1 => Vec2::new(cos, -sin),
            2 => Vec2::new(-sin, -cos),
            _ => Vec2::new(-cos, sin),
        }
    }

    /// The angle of a slope that rises by `rise` over `run`.
    pub fn of_slope(rise: Fx, run: Fx) -> Self {
        // A ratio of at most one cannot overflow, however small the run is.
        if rise == Fx::ZERO && run >= Fx::ZERO {
            Self::ZERO
        } else if rise.abs() > run.abs() {
            let upright = if rise > Fx::ZERO { Self::QUARTER } else { -Self::QUARTER };
            upright - Self::arctangent(run / rise)
        } else if run < Fx::ZERO {
            Self::HALF + Self::arctangent(rise / run)
        } else {
            Self::arctangent(rise / run)
        }
    }

    fn arctangent(ratio: Fx) -> Self {
        Self(times(trig::atan(ratio), Fx::FRAC_1_TAU).to_bits() as u32)
    }

    /// Rise over run. Only for angles well short of a right angle.
    pub(crate) fn gradient(self) -> Fx {
        let direction = self.direction();
        direction.x / direction.z
    }

    /// Limits the signed form to ±`limit`, which is less than a half turn.
    pub(crate) fn within(self, limit: Self) -> Self {
        let limit = limit.0 as i32;
        Self((self.0 as i32).clamp(-limit, limit) as u32)
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}
