//! Mixtures fitted by the EM algorithm, to measurements, bits, categories and counts, with gaps and row weights.
//!
//! Describe a fit with [`Em`], give it any [`Table`] of rows, and get a [`Mixture`] back.
//!
//! ```
//! use mixscope::Em;
//!
//! let minutes = [[1.8], [2.3], [1.9], [2.0], [4.5], [4.7], [3.6], [4.3]];
//! let model = Em::gaussian(2).fit(&minutes)?;
//!
//! assert!((model.weights()[0] - 0.5).abs() < 1e-3);
//! println!("a 4-minute eruption belongs to {:?}", model.predict(&[[4.0]])?);
//! # Ok::<(), mixscope::Error>(())
//! ```
//!
//! The same seed gives the same fit. Bad input gives an [`Error`] that names the cause, never a panic.

#![warn(missing_docs)]

// The hidden modules are public only for mixscope's own WebAssembly modules, and change freely.
#[doc(hidden)]
#[macro_use]
pub mod text;
#[doc(hidden)]
pub mod data;
#[doc(hidden)]
pub mod em;
mod error;
#[doc(hidden)]
pub mod family;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod model;
mod search;
mod warning;

pub use data::reader::{ColumnKey, Decimal, ReadTable, Reading, Separator, TextColumn, read_table};
pub use data::{Array, Cell, Cells, Flat, Table};
pub use em::{Init, Job, Progress, Start};
pub use error::{Error, Result};
pub use family::{Covariance, Details, FamilyName as Family};
pub use model::{Candidate, Em, KMeans, Mixture, Phase, Sample, Step, Steps};
pub use text::Message;
pub use warning::Warning;

/// Whether the search, gaps in points, row weights and mclust's ten further structures are compiled in. No figure asks
/// for them, but the linker cannot know that, and every post would wait for 50 kB more.
const WHOLE_TABLES: bool = !cfg!(feature = "figures-only");
