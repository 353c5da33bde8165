//! Rows as callers give them, and rows checked and laid out for the kernels.

pub mod array;
pub mod bits;
pub mod limits;
mod location;
pub mod points;
pub mod reader;
pub mod resolution;
pub mod set;
pub mod table;
pub mod units;

pub use array::Array;
pub use bits::Bits;
pub use points::Points;
pub use set::DataSet;
pub use table::{Flat, Table};
pub use units::Units;
