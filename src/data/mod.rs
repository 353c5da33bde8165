//! Rows as callers give them, and rows checked and laid out for the kernels.

pub mod array;
pub mod bits;
pub mod generate;
pub mod handwriting;
pub mod limits;
mod location;
pub mod points;
pub mod reader;
pub mod resolution;
pub mod table;
pub mod units;

pub use array::Array;
pub use bits::Bits;
pub use points::Points;
pub use table::{Flat, Table};
pub use units::Units;
