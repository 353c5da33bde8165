//! A Gaussian of which only some columns are seen.

use super::density::FARTHEST;
use super::spread::{Form, Spread, log_peak_of_column};
use crate::math::linear::{dot, upper_triangle};

/// A whitener, rearranged so that the hidden columns come first and it is upper triangular.
///
/// Its last rows then involve only seen columns, and give their density. Its first rows are 0 exactly
/// when the hidden columns take their expected values.
pub struct Split {
    form: Form,
    triangle: Vec<f64>,
    hidden_count: usize,
    log_peak: f64,
}

impl Split {
    /// `order` lists the hidden columns and then the seen ones.
    pub fn new(spread: &Spread, order: &[usize], hidden_count: usize) -> Self {
        let (form, size) = (spread.form, order.len());
        let triangle = match form {
            Form::Matrix if size > 0 => upper_triangle(size, &|i, j| spread.whitener[i * size + order[j]]),
            _ => order.iter().map(|&column| spread.whitener[column]).collect(),
        };
        let log_peak =
            (hidden_count..size).map(|i| log_peak_of_column(form.entry(&triangle, size, i, i))).sum();
        Self { form, triangle, hidden_count, log_peak }
    }

    /// Takes x − μ, in the split's order. Fills in the hidden part and returns the seen part's log density.
    pub fn complete(&self, differences: &mut [f64]) -> f64 {
        let size = differences.len();
        let mut squared = 0.0;
        for i in (0..size).rev() {
            let pivot = self.form.entry(&self.triangle, size, i, i);
            let later = match self.form {
                Form::Matrix => dot(&self.triangle[i * size + i + 1..], &differences[i + 1..]),
                Form::Diagonal => 0.0,
            };
            if i < self.hidden_count {
                differences[i] = -later / pivot;
            } else {
                squared += (pivot * differences[i] + later).powi(2);
            }
        }
        self.log_peak - 0.5 * squared.min(FARTHEST)
    }
}
