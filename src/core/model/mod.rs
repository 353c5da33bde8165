//! The public face of the crate: options in, fitted mixtures out, whatever the family.

mod contest;
mod given;
mod impute;
mod k_means;
mod mixture;
mod options;
mod prepared;
pub mod record;
pub mod select;
mod separation;
pub mod steps;

pub use k_means::KMeans;
pub use mixture::{Mixture, Sample};
pub use options::Em;
pub use select::Candidate;
pub use steps::{Phase, Step, Steps};
