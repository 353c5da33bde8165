//! What EM needs to know about a kind of component.

use super::{Hold, Start};
use crate::math::Lanes;
use crate::math::random::Random;
use crate::{Error, Result};

/// Everything that EM learns.
#[derive(Clone)]
pub struct Parameters<C> {
    /// πₖ, the chance that a row comes from component k.
    pub weights: Vec<f64>,
    pub components: C,
}

impl<C> Parameters<C> {
    pub fn equally_weighted(k: usize, components: C) -> Self {
        Self { weights: vec![1.0 / k as f64; k], components }
    }
}

/// Components that are ready to be evaluated on particular rows.
pub trait Scorer {
    /// Writes ln pₖ(xₙ) to `out[k]`, for the rows of one block. Every result is finite.
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]);
}

/// A kind of component, together with the rows that it is being fitted to.
pub trait Family {
    /// The parameters of all K components.
    type Components: Clone;
    /// Sums over the rows, weighted by responsibility: all that the M step needs to know of the data.
    type Tally;

    fn row_count(&self) -> usize;

    /// Roughly how many operations one component spends on one row.
    fn cost(&self) -> usize;

    // The E and M steps.

    fn scorer<'a>(&'a self, components: &'a Self::Components) -> Box<dyn Scorer + 'a>;

    fn empty_tally(&self, components: &Self::Components, hold: &Hold) -> Self::Tally;

    /// Adds one block of rows to the tally, with one `Lanes` of responsibilities per component.
    fn add(&self, tally: &mut Self::Tally, block: usize, responsibilities: &[Lanes]);

    /// Called after the last block, for a tally that puts some of its work off.
    fn complete(&self, _tally: &mut Self::Tally) {}

    /// If rounding spoilt the tally, an empty one that will do better on the same responsibilities.
    fn better_tally(&self, _tally: &Self::Tally, _counts: &[f64]) -> Option<Self::Tally> {
        None
    }

    /// The components that fit the weighted rows best. `counts` holds Nₖ.
    fn refit(
        &self,
        old: &Self::Components,
        tally: &Self::Tally,
        counts: &[f64],
        hold: &Hold,
    ) -> Result<Self::Components>;

    /// Whether the rows span so many digits that rounding can spoil an M step.
    fn is_short_of_digits(&self) -> bool {
        false
    }

    /// What smoothing adds to the log-likelihood, to make the objective that EM raises.
    fn log_prior(&self, _components: &Self::Components) -> f64 {
        0.0
    }

    /// What turns a log-likelihood in the family's working units into one in the user's.
    fn log_likelihood_offset(&self) -> f64 {
        0.0
    }

    // Starts.

    fn same_rows(&self, a: usize, b: usize) -> bool;

    /// Equal, round components centred on these rows: log density falls with squared distance.
    fn centred_on(&self, rows: &[usize]) -> Self::Components;

    fn random_start(&self, k: usize, random: &mut Random) -> Result<Self::Components>;

    fn book_start(&self, _k: usize, _random: &mut Random) -> Result<Self::Components> {
        Err(Error::option("init", "can be \"book\" only for the Bernoulli family"))
    }

    fn given_start(&self, k: usize, start: &Start) -> Result<Self::Components>;
}
