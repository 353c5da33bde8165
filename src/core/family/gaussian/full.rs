//! Full covariance: each component keeps the covariance of its own rows.

use super::shape::Shape;
use super::spread::Form;
use crate::math::moments::triangle;

pub struct Full;

impl Shape for Full {
    fn form(&self) -> Form {
        Form::Matrix
    }

    fn parameter_count(&self, k: usize, columns: usize) -> usize {
        k * triangle(columns)
    }

    fn layout(&self, k: usize, columns: usize) -> Vec<usize> {
        vec![k, columns, columns]
    }
}
