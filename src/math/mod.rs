//! Vector kernels and small linear algebra. Nothing here knows what a mixture is.

pub mod distance;
pub mod exp;
pub mod lanes;
pub mod linear;
pub mod lookup;
pub mod moments;
pub mod random;
pub mod softmax;

pub use lanes::{BLOCK, Lanes, Pair};
