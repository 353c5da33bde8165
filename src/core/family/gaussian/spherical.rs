//! Spherical, or isotropic, covariance: each component has the mean of its columns' variances.

use super::shape::Shape;
use super::spread::Form;

pub struct Spherical;

impl Shape for Spherical {
    fn form(&self) -> Form {
        Form::Diagonal
    }

    fn parameter_count(&self, k: usize, columns: usize) -> usize {
        k * columns.min(1)
    }

    fn constrain(&self, covariances: &mut [Vec<f64>], _counts: &[f64]) {
        for variances in covariances {
            let mean = variances.iter().sum::<f64>() / variances.len() as f64;
            variances.fill(mean);
        }
    }

    fn needs_one_scale(&self) -> bool {
        true
    }

    fn layout(&self, k: usize, _columns: usize) -> Vec<usize> {
        vec![k]
    }

    /// A component's entries are all equal, except for the zeros of ignored columns.
    fn pack(&self, covariances: &[Vec<f64>]) -> Vec<f64> {
        covariances.iter().map(|variances| variances.iter().copied().fold(0.0, f64::max)).collect()
    }

    fn unpack(&self, entries: &[f64], _k: usize, columns: usize) -> Vec<Vec<f64>> {
        entries.iter().map(|&variance| vec![variance; columns]).collect()
    }
}
