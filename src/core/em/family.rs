//! What EM needs to know about a kind of component.
//!
//! A [`Family`] makes [`Components`] to start from. They score rows in the E step, and begin a [`Tally`] of the
//! weighted rows, from which the M step takes the next components.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Hold, Init, Model, Verdict};
use crate::data::DataSet;
use crate::math::Lanes;
use crate::math::random::Random;
use crate::{Result, Warning};

/// Everything that EM learns.
#[derive(Clone)]
pub struct Parameters {
    /// πₖ, the chance that a row comes from component k.
    pub weights: Vec<f64>,
    pub components: Arc<dyn Components>,
}

impl Parameters {
    pub fn equally_weighted(k: usize, components: Arc<dyn Components>) -> Self {
        Self { weights: vec![1.0 / k as f64; k], components }
    }

    /// The valid mixture of the same family that is nearest to these [`Components::numbers`] and weights.
    pub fn with_numbers(&self, data: &DataSet, numbers: &[Vec<f64>], weights: &[f64]) -> Option<Self> {
        let total: f64 = weights.iter().sum();
        let weights: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        let components =
            (total > 0.0).then(|| self.components.with_numbers(data, numbers, &weights))?.ok()?;
        Some(Self { weights, components })
    }
}

/// [`Parameters`] on their way to another worker.
#[derive(Serialize, Deserialize)]
pub struct Packed(Vec<f64>, Vec<u8>);

impl Packed {
    pub fn of(parameters: Parameters) -> Self {
        Self(parameters.weights, parameters.components.pack())
    }

    pub fn open(self, family: &dyn Family) -> Parameters {
        Parameters { weights: self.0, components: family.unpack(&self.1) }
    }
}

/// Takes a block of boxes, by their middles and reaches, and each ln πₖ. For each component it writes at least the
/// most by which ln πₖ pₖ(x) leads that of any component, itself included, anywhere in the box.
pub type Bounds = Box<dyn FnMut([&[Lanes]; 2], &[f64], &mut [Lanes])>;

/// Rows that are ready to be fitted, and their family.
#[derive(Clone)]
pub struct Problem {
    pub family: Arc<dyn Family>,
    pub data: Arc<DataSet>,
}

/// Gives rows in other coordinates, one way for each number from 1, for k-means to find groups in.
pub type Views = Box<dyn Fn(usize, &DataSet) -> Problem + Send + Sync>;

/// The views come in rounds of this many. The first of each is the rows as they are.
pub const VIEWS_IN_ROUND: usize = 5;

/// A kind of component, with its options, for one table.
pub trait Family: Send + Sync {
    /// The free parameters of K components, without the weights.
    fn parameter_count(&self, k: usize) -> usize;

    /// Refuses a K that is past a limit which only the rows could tell.
    fn check(&self, _k: usize) -> Result<()> {
        Ok(())
    }

    /// Equal, round components centred on these rows: log density falls with squared distance.
    fn centred_on(&self, data: &DataSet, rows: &[usize]) -> Arc<dyn Components>;

    /// Components for any start but k-means++.
    fn start(
        &self,
        data: &DataSet,
        k: usize,
        init: &Init,
        random: &mut Random,
    ) -> Result<Arc<dyn Components>>;

    /// The reverse of [`Components::pack`].
    fn unpack(&self, packed: &[u8]) -> Arc<dyn Components>;

    /// How many iterations it takes to see which starts are the good ones.
    fn first_iterations(&self) -> usize;

    /// Whether one M step fits components to groups that are known. It does not if more is hidden than the groups.
    fn fits_at_once(&self) -> bool {
        true
    }

    /// Whether every component can take in wild rows, so that they need none of their own.
    fn has_heavy_tails(&self) -> bool {
        false
    }

    /// Whether the components have shapes that [`Hold::tied`] can keep equal.
    fn can_tie(&self) -> bool {
        false
    }

    fn views(&self, _data: &DataSet) -> Option<Views> {
        None
    }
}

/// The parameters of all K components, in the family's working units.
pub trait Components: Send + Sync {
    fn scorer(&self, data: &DataSet) -> Box<dyn Scorer>;

    /// An empty tally, for the components that will follow these.
    fn tally(self: Arc<Self>, data: &DataSet, hold: &Hold) -> Box<dyn Tally>;

    /// What smoothing adds to the log-likelihood, to make the objective that EM raises.
    fn log_prior(&self) -> f64 {
        0.0
    }

    /// Roughly how many operations one component spends on one row.
    fn cost(&self) -> usize;

    /// Each component as a list of numbers, so that a search can rearrange components and extrapolate them.
    fn numbers(&self) -> Vec<Vec<f64>>;

    /// The valid components that are nearest to such numbers, for a mixture with these weights.
    fn with_numbers(
        &self,
        data: &DataSet,
        numbers: &[Vec<f64>],
        weights: &[f64],
    ) -> Result<Arc<dyn Components>>;

    /// Its parameters to the last bit, for another worker.
    fn pack(&self) -> Vec<u8>;

    /// The fewest rows that are worth a tally of their own.
    fn least_part(&self, data: &DataSet) -> usize;

    /// For components that can tell where they do not matter. Their scorer and tally must be able to `narrow`.
    fn bounds(&self, _data: &DataSet) -> Option<Bounds> {
        None
    }

    /// The components in the user's units, to outlive the fit.
    fn publish(&self) -> Arc<dyn Model>;

    /// What the components of a finished run show to be wrong with the rows.
    fn warnings(&self, _weights: &[f64]) -> Vec<Warning> {
        vec![]
    }
}

/// Components that are ready to be evaluated on particular rows.
pub trait Scorer {
    /// Writes ln pₖ(xₙ) to `out[k]`, for the rows of one block. Every result is finite.
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]);

    /// From now on, the lanes are those of only these components.
    fn narrow(&mut self, _near: &[usize]) {}

    /// Gives `put` the columns of the latest block in which a gap's best guess is not Σₖ γₙₖ μₖ, with those guesses.
    fn guess(&mut self, _responsibilities: &[Lanes], _put: &mut dyn FnMut(usize, Lanes)) {}
}

/// A scorer whose working a tally reads.
impl<S: Scorer> Scorer for Rc<RefCell<S>> {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        self.borrow_mut().log_densities(block, out);
    }
}

/// Sums over the rows, weighted by responsibility: all that the M step needs to know of the data. `counts` holds Nₖ.
pub trait Tally {
    /// The scorer to use, if `add` would otherwise repeat its work.
    fn scorer(&self, _data: &DataSet) -> Option<Box<dyn Scorer>> {
        None
    }

    /// Adds one block of rows, with one `Lanes` per component of responsibilities times row weights.
    fn add(&mut self, data: &DataSet, block: usize, responsibilities: &[Lanes]);

    /// See [`Scorer::narrow`].
    fn narrow(&mut self, _near: &[usize]) {}

    /// All that it has added up. Those of two tallies add up to the sums over the rows of both.
    fn sums(&mut self) -> Vec<&mut [f64]>;

    /// Called after the last block. If rounding spoilt the sums, it empties itself and gives `false`, and will do
    /// better on the same responsibilities.
    fn complete(&mut self, _counts: &[f64]) -> bool {
        true
    }

    /// The components that fit the weighted rows best.
    fn refit(&self, counts: &[f64], hold: &Hold) -> Result<Arc<dyn Components>>;

    /// What each of the components that it began from earns without the rows' support. By default, nothing.
    fn judge(&self, counts: &[f64]) -> Vec<Verdict> {
        counts.iter().map(|&rows| Verdict::sound(rows)).collect()
    }
}
