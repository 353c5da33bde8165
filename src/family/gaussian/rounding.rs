//! Comparing Gaussians fairly on rounded data.
//!
//! Rounded rows lie on a lattice, and a narrow component that sits on one of its points or lines has a
//! density as high as it likes. These two corrections take that advantage away. Neither changes a
//! component that is several gaps wide.

use std::f64::consts::PI;

use super::spread::Spread;
use crate::math::linear::dot;

/// The covariance, with the variance that rounding hides added to each column: gap² / 12.
pub fn widen(spread: &Spread, gaps: &[f64]) -> Vec<f64> {
    let (form, size, covariance) = (spread.form, gaps.len(), spread.covariance());
    let hidden = |i: usize, j: usize| if i == j { gaps[i] * gaps[i] / 12.0 } else { 0.0 };
    form.build(size, &|i, j| form.entry(&covariance, size, i, j) + hidden(i, j))
}

/// The most that a widened component's density, times a cell's volume, can add up to over the lattice.
///
/// A fair component has 1. One on a single value still has 1.39 per column, which over many rows would
/// pay for a component on every value. For a column whose deviation, given the earlier columns, is s gaps,
/// Poisson's summation formula gives at most 1 + 2q + 2q⁴ + …, where q = exp(−2π²s²).
pub fn most_mass(spread: &Spread, gaps: &[f64]) -> f64 {
    let column = |(inverse_deviation, gap): (f64, &f64)| {
        let q = (-2.0 * (PI / (inverse_deviation * gap)).powi(2)).exp();
        1.0 + 2.0 * (q + q.powi(4))
    };
    spread.diagonal().zip(gaps).map(column).product()
}

/// Whether the gaps are so fine that the corrections could not change a row's log density by 1e-9.
pub fn is_negligible(spread: &Spread, gaps: &[f64]) -> bool {
    let widest = gaps.iter().copied().fold(0.0, f64::max);
    widest * widest * dot(&spread.whitener, &spread.whitener) < 1e-9
}
