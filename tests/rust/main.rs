//! The crate, tested natively through its public API.

mod hard;
mod naive;
#[cfg(all(feature = "lesson", feature = "studio"))]
mod pictures;
mod properties;
mod reader;
mod reference;
mod refusals;
mod search;
mod support;
