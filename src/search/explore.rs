//! What a search needs of a family, beyond EM.

use super::{Support, Verdict};
use crate::Result;
use crate::em::{Family, Parameters, Run};

pub trait Explore: Family + Sized {
    /// How many kinds of view there are.
    const VIEWS: usize = 1;

    /// How many iterations it takes to see which starts are the good ones.
    const FIRST_ITERATIONS: usize;

    /// Whether the components have shapes that [`Hold::tied`](crate::em::Hold) can keep equal.
    const CAN_TIE: bool = false;

    fn column_count(&self) -> usize;

    /// The same rows in other coordinates, for k-means to find groups in, or `None` for the rows as they are.
    fn view(&self, _view: usize) -> Option<Self> {
        None
    }

    /// The free parameters of K components, without the weights.
    fn parameter_count(&self, k: usize) -> usize;

    /// The same family on some of the rows. Components mean the same in both.
    fn subset(&self, rows: &[usize]) -> Self;

    /// Each component as a list of numbers, so that a search can rearrange components and extrapolate them.
    fn numbers(&self, components: &Self::Components) -> Vec<Vec<f64>>;

    /// The valid components that are nearest to these numbers, for a mixture with these weights.
    fn components(&self, numbers: &[Vec<f64>], weights: &[f64]) -> Result<Self::Components>;

    /// The valid mixture that is nearest to these numbers and weights.
    fn mixture(&self, numbers: &[Vec<f64>], weights: &[f64]) -> Option<Parameters<Self::Components>> {
        let total: f64 = weights.iter().sum();
        let weights: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        let components = (total > 0.0).then(|| self.components(numbers, &weights))?.ok()?;
        Some(Parameters { weights, components })
    }

    /// What each component earns without the rows' support. By default, nothing.
    fn judge(&self, run: &Run<Self>) -> Vec<Verdict> {
        let verdict =
            |&rows: &f64| Verdict { rows, support: Some(Support::default()), loss_on_new_rows: 0.0 };
        run.expectation().counts.iter().map(verdict).collect()
    }
}
