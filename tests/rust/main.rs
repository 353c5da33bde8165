//! The crate, tested natively through its public API.

mod cores;
mod formulas;
mod hard;
mod matrices;
mod naive;
mod planted;
mod properties;
mod reader;
mod reference;
mod refusals;
mod search;
mod support;
mod tables;
