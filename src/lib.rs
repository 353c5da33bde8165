//! Gaussian and Bernoulli mixtures, fitted by the EM algorithm.
//!
//! Describe a fit with [`Em`], give it any [`Table`] of rows, and get a [`Mixture`] back.
//!
//! ```
//! use mixscope::{Covariance, Em};
//!
//! let eruptions = [[1.8, 54.0], [2.3, 62.0], [1.9, 51.0], [2.0, 47.0], [4.5, 85.0], [4.7, 88.0], [3.6, 79.0], [4.3, 74.0]];
//! let model = Em::gaussian(2).covariance(Covariance::Tied).fit(&eruptions)?;
//!
//! assert!((model.weights()[0] - 0.5).abs() < 1e-6);
//! println!("a 4-minute eruption belongs to {:?}", model.predict(&[[4.0, 80.0]])?);
//! # Ok::<(), mixscope::Error>(())
//! ```
//!
//! The same seed gives the same fit. Bad input gives an [`Error`] that names the cause, never a panic.

mod data;
mod em;
mod error;
mod family;
mod math;
mod model;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use data::{Array, Flat, Table};
pub use em::{Init, Job, Progress, Start};
pub use error::{Error, Result};
pub use family::Covariance;
pub use model::{Candidate, Em, KMeans, Mixture, Phase, Sample, Step, Steps, Warning};
