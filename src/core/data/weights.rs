//! How often each row counts.

use std::sync::Arc;

use crate::error::counted;
use crate::math::random::running_totals;
use crate::math::{BLOCK, Lanes};
use crate::{Error, Result};

/// The weights must add up to something between these. Up to the second, whole numbers are exact.
const TOTALS: [f64; 2] = [1e-100, 1e15];

/// The weights wₙ of the rows that have any. A row with weight 0 takes no part in a fit.
pub struct Weights {
    lanes: Vec<Lanes>,
    /// The sum up to and with each row.
    pub totals: Vec<f64>,
    /// What the caller's weights were multiplied by. The search asks how many rows support a component, and weights
    /// that were scaled to sum to 1 would say none. So a typical row counts at least once.
    pub boost: f64,
    /// The caller's weights, with their zeros, and their sum.
    pub given: Arc<[f64]>,
    pub given_total: f64,
}

impl Weights {
    /// Refuses what cannot be the weights of `row_count` rows.
    pub fn check(given: &[f64], row_count: usize) -> Result<()> {
        let total: f64 = given.iter().sum();
        let [least, most] = TOTALS;
        let problem = match given.iter().position(|weight| !(0.0..f64::INFINITY).contains(weight)) {
            _ if given.len() != row_count => text!(option::weight_count, found = given.len(), row_count),
            Some(index) => text!(option::bad_weight, row = counted(index), found = given[index]),
            None if total == 0.0 => text!(option::no_weight),
            None if !(least..=most).contains(&total) => text!(option::weight_total, least, most),
            None => return Ok(()),
        };
        Err(Error::option("rowWeights", problem))
    }

    /// Of weights that passed [`Weights::check`].
    pub fn new(given: Arc<[f64]>) -> Self {
        let (total, squares) = given.iter().fold((0.0, 0.0), |sums, w| (sums.0 + w, sums.1 + w * w));
        let boost = (total / squares).max(1.0);
        let kept: Vec<f64> =
            given.iter().filter(|&&weight| weight > 0.0).map(|weight| weight * boost).collect();
        Self { lanes: vec![], totals: vec![], boost, given, given_total: total }.with(&kept)
    }

    /// Of rows that stand for others. They are not the caller's, and have no `origin`.
    pub fn standing_in(weights: &[f64], boost: f64) -> Self {
        Self { lanes: vec![], totals: vec![], boost, given: Arc::default(), given_total: 0.0 }.with(weights)
    }

    fn with(&self, weights: &[f64]) -> Self {
        let mut lanes = vec![Lanes::ZERO; weights.len().div_ceil(BLOCK)];
        bytemuck::cast_slice_mut(&mut lanes)[..weights.len()].copy_from_slice(weights);
        Self { lanes, totals: running_totals(weights), given: self.given.clone(), ..*self }
    }

    pub fn subset(&self, rows: &[usize]) -> Self {
        let weights: Vec<f64> = rows.iter().map(|&row| self.rows()[row]).collect();
        self.with(&weights)
    }

    pub fn rows(&self) -> &[f64] {
        &bytemuck::cast_slice(&self.lanes)[..self.totals.len()]
    }

    /// They are 0 past the last row.
    pub fn block(&self, block: usize) -> Lanes {
        self.lanes[block]
    }

    /// The caller's index of one of all the rows.
    pub fn origin(&self, row: usize) -> usize {
        (0..self.given.len()).filter(|&at| self.given[at] > 0.0).nth(row).unwrap_or(row)
    }
}
