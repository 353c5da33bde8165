//! Kinds of component. Each implements [`Family`], to be fitted, and [`Model`], to be used.

pub mod bernoulli;
pub mod gaussian;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::data::{Array, Table};
use crate::em::{Parameters, Scorer, Start};
use crate::math::random::Random;
use crate::search::Explore;
use crate::{Result, Warning};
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
pub trait Publish: Explore {
    fn publish(&self, components: &Self::Components) -> Arc<dyn Model>;

    /// What a finished run shows to be wrong with the rows.
    fn warnings(&self, _parameters: &Parameters<Self::Components>) -> Vec<Warning> {
        vec![]
    }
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

/// Components with exactly the means and covariances of `given`, or the name of the part at fault and its problem.
pub fn from_parameters(
    family: FamilyName,
    shape: Covariance,
    given: &Start,
    k: usize,
    columns: usize,
    ignored: &[usize],
) -> std::result::Result<Arc<dyn Model>, (&'static str, String)> {
    let means = read_means(&given.means, k, columns).map_err(|problem| ("means", problem))?;
    Ok(match (family, &given.covariances) {
        (FamilyName::Gaussian, Some(covariances)) => {
            Arc::new(gaussian::GaussianModel::given(shape, means, covariances, ignored)?)
        }
        (FamilyName::Gaussian, None) => return Err(("covariances", "is required".into())),
        (FamilyName::Bernoulli, Some(_)) => {
            return Err(("covariances", "has no meaning for the Bernoulli family".into()));
        }
        (FamilyName::Bernoulli, None) if !ignored.is_empty() => {
            return Err(("ignoredColumns", "has no meaning for the Bernoulli family".into()));
        }
        (FamilyName::Bernoulli, None) => {
            Arc::new(bernoulli::Masters::checked(means).map_err(|problem| ("means", problem))?)
        }
    })
}

fn read_means(given: &Array, k: usize, columns: usize) -> std::result::Result<Vec<Vec<f64>>, String> {
    Ok(given.expect_sizes(&[k, columns])?.chunks(columns).map(<[f64]>::to_vec).collect())
}
