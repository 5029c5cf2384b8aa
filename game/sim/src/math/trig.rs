//! `fixed_analytics`' sine, cosine and arctangent, to the last bit and several times faster.
//!
//! That library rounds to the nearest. A table and a cubic give ten more bits than an [`Fx`] has, which
//! settles the rounding unless the result is all but halfway. Only then is the library asked.

use super::Fx;

/// The tables have a row at every 2⁻⁹.
const ROW_BITS: u32 = 9;
/// How many fractional bits the tables' values have, and how many the terms within a row's cubic.
const VALUE_BITS: u32 = 62;
const TERM_BITS: u32 = 40;
const ONE: i128 = 1 << VALUE_BITS;
/// More than a cubic is ever out by.
const DOUBT: i64 = 1 << (VALUE_BITS - 41);

/// The sine and cosine, from 0 to a quarter turn.
static CIRCLE: [[i64; 2]; 805] = circle();
/// The coefficients of the arctangent's series about each row, from 0 to 1.
static ARCTANGENTS: [[i64; 4]; 513] = arctangents();

/// Of up to a quarter turn.
pub(super) fn sin_cos(radians: Fx) -> (Fx, Fx) {
    let (row, offset) = nearest_row(radians);
    let [sin, cos] = CIRCLE[row];
    // Each is the other's derivative, but for the sign.
    let sine = cubic([sin, cos, -sin / 2, -cos / 6], offset);
    let cosine = cubic([cos, -sin, -cos / 2, sin / 6], offset);
    sine.zip(cosine).unwrap_or_else(|| fixed_analytics::sin_cos(radians))
}

/// Of −1 to 1.
pub(super) fn atan(ratio: Fx) -> Fx {
    let (row, offset) = nearest_row(ratio.abs());
    match cubic(ARCTANGENTS[row], offset) {
        Some(angle) if ratio < Fx::ZERO => -angle,
        Some(angle) => angle,
        None => fixed_analytics::atan(ratio),
    }
}

/// And the bits of how far from it.
fn nearest_row(value: Fx) -> (usize, i64) {
    let shift = Fx::FRAC_NBITS - ROW_BITS;
    let row = (value.to_bits() + (1 << (shift - 1))) >> shift;
    (row as usize, value.to_bits() - (row << shift))
}

/// `None` if it is too near halfway to round. No product passes 63 bits, and WebAssembly would need 128 to check that.
#[inline(always)]
fn cubic([value, first, second, third]: [i64; 4], offset: i64) -> Option<Fx> {
    let term = |coefficient: i64| coefficient >> (VALUE_BITS - TERM_BITS);
    let curvature = term(second) + (term(third).wrapping_mul(offset) >> Fx::FRAC_NBITS);
    let slope = term(first) + (curvature.wrapping_mul(offset) >> Fx::FRAC_NBITS);
    let estimate = value + (slope.wrapping_mul(offset) >> (TERM_BITS + Fx::FRAC_NBITS - VALUE_BITS));
    let spare_bits = VALUE_BITS - Fx::FRAC_NBITS;
    let rounded = |estimate: i64| (estimate + (1 << (spare_bits - 1))) >> spare_bits;
    let least = rounded(estimate - DOUBT);
    (least == rounded(estimate + DOUBT)).then_some(Fx::from_bits(least))
}

const fn circle<const ROWS: usize>() -> [[i64; 2]; ROWS] {
    let (mut table, mut row) = ([[0; 2]; ROWS], 0);
    while row < ROWS {
        // The power series. Its terms go to the cosine and the sine in turn, and each pair has the other sign.
        let (mut term, mut power) = (ONE, 0);
        while term > 0 {
            table[row][1 - power % 2] += if power % 4 < 2 { term as i64 } else { -term as i64 };
            power += 1;
            term = ((term * row as i128) >> ROW_BITS) / power as i128;
        }
        row += 1;
    }
    table
}

const fn arctangents<const ROWS: usize>() -> [[i64; 4]; ROWS] {
    let (mut table, mut row) = ([[0; 4]; ROWS], 0);
    while row < ROWS {
        let x = (row as i128) << (VALUE_BITS - ROW_BITS);
        let slope = ONE * ONE / (ONE + x * x / ONE);
        // Euler's series, which converges at 1 too.
        let (mut angle, mut term, mut count) = (0, x * slope / ONE, 1);
        while term > 0 {
            angle += term;
            term = term * (ONE - slope) / ONE * (2 * count) / (2 * count + 1);
            count += 1;
        }
        let squared = slope * slope / ONE;
        let third = (x * x / ONE - ONE / 3) * (squared * slope / ONE) / ONE;
        table[row] = [angle as i64, slope as i64, (-x * squared / ONE) as i64, third as i64];
        row += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every angle and slope that the rules can ask about, if `step` is 1.
    fn compare_every(step: usize) {
        for turns in (0..1 << 30).step_by(step).chain([(1 << 30) - 1]) {
            let radians = Fx::from_bits(turns) * Fx::TAU;
            assert_eq!(sin_cos(radians), fixed_analytics::sin_cos(radians), "{radians}");
        }
        for ratio in (-1 << 32..1 << 32).step_by(step).map(Fx::from_bits).chain([Fx::ZERO, Fx::ONE]) {
            assert_eq!(atan(ratio), fixed_analytics::atan(ratio), "{ratio}");
        }
    }

    #[test]
    fn a_million_results_are_the_librarys() {
        compare_every(7919);
    }

    #[test]
    #[ignore = "takes a quarter of an hour"]
    fn every_result_is_the_librarys() {
        compare_every(1);
    }
}
