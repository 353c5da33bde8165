//! Vector kernels and small linear algebra. Nothing here knows what a mixture is.

pub mod contour;
pub mod distance;
pub mod exp;
pub mod gather;
pub mod lanes;
pub mod linear;
pub mod lookup;
pub mod lumpiness;
pub mod moments;
pub mod random;
pub mod softmax;

pub use lanes::{BLOCK, Lanes, Pair};

/// The sine and cosine of an everyday angle. The standard library's can take any, and is 3 kB larger for it.
pub fn sin_cos(radians: f64) -> (f64, f64) {
    let (sin, cos) = Pair::splat(radians).sin_cos();
    (sin.to_array()[0], cos.to_array()[0])
}
