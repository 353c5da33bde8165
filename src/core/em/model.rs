//! What a fit leaves behind.

use std::any::Any;

use super::Scorer;
use crate::Result;
use crate::data::{Array, Cell, Input};
use crate::math::Lanes;
use crate::math::random::Random;

/// K fitted components, in the user's units. In a categorical column, a number is the index of a category.
pub trait Model: Any + Send + Sync {
    fn means(&self) -> &[Vec<f64>];

    /// One component's variance in each column. That of categories is 0.
    fn variances(&self, component: usize) -> Vec<f64>;

    /// One component's covariance, as a row-major square over some columns.
    fn covariance_among(&self, component: usize, columns: &[usize]) -> Vec<f64> {
        let variances = self.variances(component);
        crate::math::linear::square(columns.len(), &|i, j| if i == j { variances[columns[i]] } else { 0.0 })
    }

    /// The columns of real numbers that vary.
    fn measured_columns(&self) -> Vec<usize> {
        vec![]
    }

    /// The covariances that are parameters, in the layout of their shape.
    fn covariances(&self) -> Option<Array> {
        None
    }

    /// Those of a categorical column, and one component's chances of them.
    fn categories(&self, _component: usize, _column: usize) -> Option<(&[Cell], &[f64])> {
        None
    }

    /// ν, if a column has heavy tails.
    fn degrees_of_freedom(&self, _component: usize, _column: usize) -> Option<f64> {
        None
    }

    /// The number of free parameters, without the weights.
    fn parameter_count(&self) -> usize;

    fn ignored_columns(&self) -> Vec<usize> {
        vec![]
    }

    /// Whether version 1 of the saved form can express it.
    fn is_in_first_format(&self) -> bool {
        false
    }

    /// Checks new rows, which have the right number of columns, and prepares to score them.
    fn scorer(&self, input: Input) -> Result<Box<dyn Scorer>>;

    /// Draws one row from one component.
    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]);
}

/// A scorer that sees only some columns of a table.
pub struct Placed {
    pub scorer: Box<dyn Scorer>,
    pub columns: Vec<usize>,
}

impl Scorer for Placed {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        self.scorer.log_densities(block, out);
    }

    fn guess(&mut self, responsibilities: &[Lanes], put: &mut dyn FnMut(usize, Lanes)) {
        self.scorer.guess(responsibilities, &mut |column, guess| put(self.columns[column], guess));
    }
}
