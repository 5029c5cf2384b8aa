//! Fixed-point numbers, angles, vectors and random numbers.

mod angle;
mod rng;
mod root;
mod trig;
mod vec2;

pub use angle::Angle;
pub use rng::Rng;
pub use vec2::Vec2;

use crate::TICKS_PER_SECOND;

/// 32 integer and 32 fractional bits: room for the square of any distance on a map.
pub type Fx = fixed::types::I32F32;

pub(crate) const fn whole(value: i32) -> Fx {
    Fx::from_bits((value as i64) << 32)
}

pub(crate) const fn ratio(numerator: i32, denominator: i32) -> Fx {
    Fx::from_bits(((numerator as i64) << 32) / denominator as i64)
}

/// `one * other` for the busiest places. [`Fx`]'s own needs a checked product of 128 bits, which is slow in WebAssembly.
#[inline(always)]
fn times(one: Fx, other: Fx) -> Fx {
    let product = i128::from(one.to_bits()).wrapping_mul(other.to_bits().into()) >> Fx::FRAC_NBITS;
    Fx::from_bits(product.try_into().expect("overflow"))
}

/// One tick's share of a rate per second.
pub(crate) fn per_tick(rate: Fx) -> Fx {
    rate / i64::from(TICKS_PER_SECOND)
}

/// A duration in whole ticks, at least one so that it is safe to divide by.
pub(crate) fn ticks(seconds: Fx) -> u16 {
    (seconds * i64::from(TICKS_PER_SECOND)).round().saturating_to_num::<u16>().max(1)
}

/// Moves `value` toward `target` by at most `limit`.
pub(crate) fn approach(value: Fx, target: Fx, limit: Fx) -> Fx {
    value + (target - value).clamp(-limit, limit)
}
