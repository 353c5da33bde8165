//! Vector kernels and small linear algebra. Nothing here knows what a mixture is.

pub mod bands;
pub mod distance;
pub mod eigen;
pub mod exp;
pub mod gather;
pub mod jacobi;
pub mod lanes;
pub mod linear;
pub mod lookup;
pub mod low_rank;
pub mod lumpiness;
pub mod moments;
pub mod orthogonal;
pub mod random;
pub mod softmax;

pub use lanes::{BLOCK, Lanes, Pair, both};

/// The sine and cosine of an everyday angle. The lesson's generated points depend on its last digits.
pub fn sin_cos(radians: f64) -> (f64, f64) {
    let (sin, cos) = both(radians).sin_cos();
    (sin.to_array()[0], cos.to_array()[0])
}

/// A key for `sort_by_cached_key` that puts the largest first. Sorts that share a type of key also share their code.
pub fn largest_first(value: f64) -> i64 {
    let bits = value.to_bits() as i64;
    !(bits ^ ((bits >> 63) & i64::MAX))
}
