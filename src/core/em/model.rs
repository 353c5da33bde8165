//! What a fit leaves behind.

use std::any::Any;

use super::Scorer;
use crate::Result;
use crate::data::Table;
use crate::math::random::Random;

/// Given a component and a row, fills the row's hidden entries with their expected values under that
/// component, and returns the log density of the entries that were seen.
pub type Completion<'a> = Box<dyn Fn(usize, &mut [f64]) -> f64 + 'a>;

/// K fitted components, in the user's units.
pub trait Model: Any + Send + Sync {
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
}
