//! The crate, tested natively through its public API.

mod hard;
mod naive;
mod properties;
mod reader;
mod reference;
mod refusals;
mod search;
mod support;
