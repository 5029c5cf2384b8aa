use core::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::root::square_root;
use super::{Angle, Fx, times};

/// A point or a velocity seen from above: +X is east and +Z is north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vec2 {
    /// East.
    pub x: Fx,
    /// North.
    pub z: Fx,
}

impl Vec2 {
    /// The origin, or rest.
    pub const ZERO: Self = Self::new(Fx::ZERO, Fx::ZERO);

    /// East and north.
    pub const fn new(x: Fx, z: Fx) -> Self {
        Self { x, z }
    }

    /// Rounded down, and without overflow.
    pub fn length(self) -> Fx {
        let square = |value: Fx| i128::from(value.to_bits()).wrapping_mul(value.to_bits().into()) as u128;
        Fx::from_bits(square_root(square(self.x) + square(self.z)) as i64)
    }

    /// Compares lengths without taking a square root.
    #[inline]
    pub fn is_within(self, radius: Fx) -> bool {
        self.x.abs() < radius && self.z.abs() < radius && self.dot(self) < times(radius, radius)
    }

    /// Clockwise from north.
    pub fn heading(self) -> Angle {
        Angle::of_slope(self.x, self.z)
    }

    pub(crate) fn distance(self, other: Self) -> Fx {
        (self - other).length()
    }

    pub(crate) fn unit(self) -> Self {
        self.polar().1
    }

    pub(crate) fn dot(self, other: Self) -> Fx {
        times(self.x, other.x) + times(self.z, other.z)
    }

    /// The length and the unit vector. The zero vector points north.
    pub(crate) fn polar(self) -> (Fx, Self) {
        // Straight ahead is what keys mostly ask for, and needs no root or division.
        if self.x == Fx::ZERO {
            return (self.z.abs(), Self::new(Fx::ZERO, if self.z < Fx::ZERO { -Fx::ONE } else { Fx::ONE }));
        }
        let length = self.length();
        (length, Self::new(self.x / length, self.z / length))
    }

    pub(crate) fn capped(self, limit: Fx) -> Self {
        if self.is_within(limit) { self } else { self.polar().1 * limit }
    }

    /// A quarter turn clockwise: from "ahead" to "right".
    pub(crate) fn rightward(self) -> Self {
        Self::new(self.z, -self.x)
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

impl Mul<Fx> for Vec2 {
    type Output = Self;
    fn mul(self, factor: Fx) -> Self {
        Self::new(times(self.x, factor), times(self.z, factor))
    }
}
