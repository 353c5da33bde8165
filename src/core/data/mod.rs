//! Rows as callers give them, and rows checked and laid out for the kernels.

pub mod array;
pub mod bits;
pub mod categories;
mod cells;
mod condensed;
mod input;
pub mod limits;
mod lists;
mod location;
mod merged;
pub mod patterns;
pub mod points;
pub mod reader;
pub mod regions;
pub mod resolution;
pub mod set;
pub mod table;
pub mod units;
mod values;
mod weights;

pub use array::Array;
pub use bits::Bits;
pub use cells::{Cell, Cells};
pub use input::{Gaps, Input};
pub use points::Points;
pub use set::{DataSet, Layout};
pub use table::{Flat, Table};
pub use units::Units;
pub use values::Values;
pub use weights::Weights;
