//! Data and panels that several figures share.

pub mod clusters;
pub mod course;
pub mod example;
pub mod generate;
pub mod handwriting;
pub mod history;
pub mod images;
pub mod likelihood;
pub mod plane;
pub mod run;
pub mod shared;
pub mod start;
pub mod table;
pub mod worksheet;
