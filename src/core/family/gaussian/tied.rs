//! Tied covariance: all components share Σ = Σₖ Nₖ Σₖ / N.

use super::shape::Shape;
use super::spread::Form;
use crate::math::moments::triangle;

pub struct Tied;

impl Shape for Tied {
    fn form(&self) -> Form {
        Form::Matrix
    }

    fn parameter_count(&self, _k: usize, columns: usize) -> usize {
        triangle(columns)
    }

    fn constrain(&self, covariances: &mut [Vec<f64>], counts: &[f64]) {
        let shared = pool(covariances, counts);
        covariances.fill(shared);
    }

    fn layout(&self, _k: usize, columns: usize) -> Vec<usize> {
        vec![columns, columns]
    }

    fn pack(&self, covariances: &[Vec<f64>]) -> Vec<f64> {
        covariances[0].clone()
    }

    fn unpack(&self, entries: &[f64], k: usize, _columns: usize) -> Vec<Vec<f64>> {
        vec![entries.to_vec(); k]
    }
}

pub fn pool(covariances: &[Vec<f64>], counts: &[f64]) -> Vec<f64> {
    let rows: f64 = counts.iter().sum();
    let mut shared = vec![0.0; covariances[0].len()];
    for (covariance, count) in covariances.iter().zip(counts) {
        shared.iter_mut().zip(covariance).for_each(|(shared, own)| *shared += count / rows * own);
    }
    shared
}
