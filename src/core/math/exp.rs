//! The exponential function, for the only arguments that a softmax has: 0 and below.
//!
//! A general vector `exp` spends most of its time on overflow, NaN and subnormal results. This one takes a
//! fifth of that time, and it is the largest cost of EM on few columns.

use std::f64::consts::{LN_2, LOG2_E};

use super::{Pair, both};

/// Results below e⁻³⁰⁰ become 0. They cannot change a sum that has a 1 in it, and on their way to
/// underflow they would pass through the subnormal numbers, which are very slow to multiply.
const NEGLIGIBLE: f64 = -300.0;

/// Adding this rounds a number to a whole n, and leaves the exponent of 2ⁿ in the lowest bits.
const ROUNDER: f64 = ((3u64 << 51) + 1023) as f64;

/// For x ≤ 0, eˣ = 2ᵗ × 2ⁿ with n whole and |t| ≤ ½. Gives t and 2ⁿ.
///
/// This and [`exp_of_halves`] are apart so that they can be run in two loops. One long chain of steps, each waiting for
/// the last, would leave the processor idle.
#[inline(always)]
pub fn halves(x: Pair) -> (Pair, Pair) {
    let (power, matters) = (x * both(LOG2_E), x.simd_gt(both(NEGLIGIBLE)));
    let rounded = power + both(ROUNDER);
    ((power - (rounded - both(ROUNDER))) & matters, Pair::from_bits(rounded.to_bits() << 52) & matters)
}

/// eˣ, with a relative error below (4 + |x|) × 4e-16: about what rounding x itself causes.
#[inline(always)]
pub fn exp_of_halves(t: Pair, whole: Pair) -> Pair {
    // Padé's fifth-degree fraction for e^(t ln 2).
    const L: f64 = 1.0 / LN_2;
    let square = t * t;
    let even =
        (square * both(30.0 * L) + both(3360.0 * L * L * L)) * square + both(30240.0 * L * L * L * L * L);
    let odd = ((square + both(420.0 * L * L)) * square + both(15120.0 * L * L * L * L)) * t;
    (even + odd) * whole / (even - odd)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exp(x: f64) -> f64 {
        let (t, whole) = halves(both(x));
        exp_of_halves(t, whole).to_array()[0]
    }

    #[test]
    fn agrees_with_the_standard_library() {
        for x in (0..300_000).map(|step| f64::from(step) * -0.000_999_7) {
            assert!((exp(x) / x.exp() - 1.0).abs() < (4.0 - x) * 4e-16, "at {x}");
        }
    }

    #[test]
    fn is_exact_at_both_ends() {
        assert_eq!(exp(0.0), 1.0);
        for x in [-300.0, -745.0, -1e18, -1e300, f64::NEG_INFINITY] {
            assert_eq!(exp(x), 0.0, "at {x}");
        }
    }
}
