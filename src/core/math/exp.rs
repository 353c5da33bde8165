//! The exponential function, for the only arguments that a softmax has: 0 and below.
//!
//! A general vector `exp` spends most of its time on overflow, NaN and subnormal results. This one takes a
//! fifth of that time, and it is the largest cost of EM on few columns.

use std::f64::consts::{LN_2, LOG2_E};

use wide::u64x2;

use super::{Pair, both};

/// Results below e⁻³⁰⁰ become 0. They cannot change a sum that has a 1 in it, and on their way to
/// underflow they would pass through the subnormal numbers, which are very slow to multiply.
const NEGLIGIBLE: f64 = -300.0;

/// Adding this rounds a number to a whole one, and leaves that in the lowest bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// eˣ for x ≤ 0, with a relative error below (4 + |x|) × 4e-16: about what rounding x itself causes.
#[inline(always)]
pub fn exp_nonpositive(x: Pair) -> Pair {
    // eˣ = 2ⁿ eᵗ, with n whole and |t| ≤ ½ ln 2.
    let rounded = x * both(LOG2_E) + both(ROUNDER);
    let t = x - (rounded - both(ROUNDER)) * both(LN_2);
    // Padé's fifth-degree fraction for eᵗ.
    let square = t * t;
    let even = (square * both(30.0) + both(3360.0)) * square + both(30240.0);
    let odd = ((square + both(420.0)) * square + both(15120.0)) * t;
    let fraction = (even + odd) / (even - odd);
    // Multiplying by 2ⁿ is adding n to the exponent's bits.
    let bits: u64x2 = fraction.to_bits() + (rounded.to_bits() << 52);
    Pair::from_bits(bits) & x.simd_gt(both(NEGLIGIBLE))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exp(x: f64) -> f64 {
        exp_nonpositive(both(x)).to_array()[0]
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
