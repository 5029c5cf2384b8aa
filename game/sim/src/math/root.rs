//! `u128::isqrt`, to the last bit, with two divisions of 64 bits for any length on a map.

/// The root of each top byte, and of the one after the last.
static ROOTS: [u64; 257] = {
    let (mut table, mut row) = ([0; 257], 0);
    while row < table.len() {
        table[row] = ((row as u128) << 56).isqrt() as u64;
        row += 1;
    }
    table
};

pub(super) fn square_root(value: u128) -> u128 {
    let shift = (64u32.saturating_sub(value.leading_zeros())).div_ceil(2);
    if shift > 30 || value == 0 {
        return value.isqrt();
    }
    // The root of the top 64 bits, and one step of Newton's method for the rest. That may be one too many.
    let top = narrow_root((value >> (2 * shift)) as u64);
    let remainder = ((value >> shift) as u64).wrapping_sub(top.wrapping_mul(top) << shift);
    let root = u128::from((top << shift) + remainder / (top << 1));
    root - u128::from(root.wrapping_mul(root) > value)
}

/// Of more than 0. A line between two rows has 17 bits right, and a step of Newton's method doubles them.
fn narrow_root(value: u64) -> u64 {
    let shift = value.leading_zeros() / 2;
    let scaled = value << (2 * shift);
    let (row, along) = ((scaled >> 56) as usize, (scaled >> 32) & 0xff_ffff);
    let estimate = ROOTS[row] + (((ROOTS[row + 1] - ROOTS[row]) * along) >> 24);
    let root = ((estimate + scaled / estimate) / 2).min(u32::MAX.into());
    (root - u64::from(root * root > scaled)) >> shift
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_square_root_is_exact_at_every_size_and_on_both_sides_of_a_square() {
        let mut rng = Rng(1);
        for bits in (1..=64).cycle().take(200_000) {
            let roots = [rng.bits() >> (64 - bits), 1 << (bits - 1), u64::MAX >> (64 - bits)].map(u128::from);
            for root in roots {
                let between = u128::from(rng.bits()) % (2 * root + 1);
                for value in [
                    (root * root).saturating_sub(1),
                    root * root,
                    root * root + between,
                    root * root + 2 * root,
                ] {
                    assert_eq!(square_root(value), value.isqrt(), "{value}");
                }
            }
        }
    }
}
