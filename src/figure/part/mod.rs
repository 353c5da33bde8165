//! Data and panels that several figures share.

pub mod clusters;
pub mod example;
pub mod images;
pub mod likelihood;
pub mod plane;
pub mod start;
pub mod table;
