//! Kinds of component. Each implements [`Family`], to be fitted, and [`Model`], to be used.

pub mod bernoulli;
pub mod gaussian;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::data::{Array, Table};
use crate::em::{Family, Scorer};
use crate::math::random::Random;
pub use bernoulli::Bernoulli;
pub use gaussian::{Covariance, Gaussian};

/// The name of a kind of component.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FamilyName {
    /// Bell curves over real numbers.
    #[default]
    Gaussian,
    /// Independent coin flips, one per column.
    Bernoulli,
}

/// A family whose components can leave the fit that made them.
pub trait Publish: Family {
    fn publish(&self, components: &Self::Components) -> Arc<dyn Model>;
}

/// Given a component and a row, fills the row's hidden entries with their expected values under that
/// component, and returns the log density of the entries that were seen.
pub type Completion<'a> = Box<dyn Fn(usize, &mut [f64]) -> f64 + 'a>;

/// K fitted components, in the user's units.
pub trait Model: Send + Sync {
    fn means(&self) -> &[Vec<f64>];

    /// One component's covariance, as a row-major square over all columns.
    fn covariance(&self, component: usize) -> Vec<f64>;

    /// The number of free parameters, without the weights.
    fn parameter_count(&self) -> usize;

    fn ignored_columns(&self) -> Vec<usize> {
        vec![]
    }

    /// Checks new rows, which have the right number of columns, and prepares to score them.
    fn scorer(&self, table: &dyn Table) -> Result<Box<dyn Scorer + '_>>;

    /// Refuses a value that the family cannot have produced.
    fn check_value(&self, row: usize, column: usize, value: f64) -> Result<()>;

    fn completion(&self, hidden: Vec<bool>) -> Completion<'_>;

    /// Draws one row from one component.
    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]);

    fn store(&self) -> Stored;
}

/// Components as they are saved, in scikit-learn's layouts.
pub struct Stored {
    pub family: FamilyName,
    pub means: Array,
    pub covariance: Option<Covariance>,
    pub covariances: Option<Array>,
    pub precisions_cholesky: Option<Array>,
    pub ignored_columns: Vec<usize>,
}

impl Stored {
    /// The K components, or what is wrong with them.
    pub fn restore(&self, k: usize) -> std::result::Result<Arc<dyn Model>, String> {
        let columns = self.means.items().first().map_or(0, |mean| mean.items().len()).max(1);
        let means = read_means(&self.means, k, columns).map_err(|problem| format!("\"means\" {problem}"))?;
        Ok(match self.family {
            FamilyName::Gaussian => Arc::new(gaussian::GaussianModel::restore(means, self)?),
            FamilyName::Bernoulli => Arc::new(bernoulli::Masters::restore(means, self)?),
        })
    }
}

fn read_means(given: &Array, k: usize, columns: usize) -> std::result::Result<Vec<Vec<f64>>, String> {
    Ok(given.expect_sizes(&[k, columns])?.chunks(columns).map(<[f64]>::to_vec).collect())
}
