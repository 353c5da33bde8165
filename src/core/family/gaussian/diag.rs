//! Diagonal covariance: each component keeps the variances of its own rows, and no correlations.

use super::shape::Shape;
use super::spread::Form;

pub struct Diag;

impl Shape for Diag {
    fn form(&self) -> Form {
        Form::Diagonal
    }

    fn parameter_count(&self, k: usize, columns: usize) -> usize {
        k * columns
    }

    fn layout(&self, k: usize, columns: usize) -> Vec<usize> {
        vec![k, columns]
    }
}
