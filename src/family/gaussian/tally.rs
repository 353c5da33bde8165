//! The sums from which the M step takes each Gaussian's mean and covariance.
//!
//! The new mean is not known until all rows are in, so the sums are taken about the old one:
//! with d = x − centre and δ = E[d], the mean is centre + δ and the covariance is E[d dᵀ] − δ δᵀ.

use super::spread::Form;
use crate::math::Lanes;
use crate::math::moments::{Moments, Products};

/// When δ² is this many times the variance, the subtraction has cost too many digits.
const MOST_CANCELLATION: f64 = 1e4;

pub struct Tally {
    components: Vec<Moments>,
    differences: Vec<Lanes>,
}

impl Tally {
    pub fn new(centres: Vec<Vec<f64>>, products: Products) -> Self {
        let differences = vec![Lanes::ZERO; centres[0].len()];
        Self {
            components: centres.into_iter().map(|centre| Moments::new(centre, products)).collect(),
            differences,
        }
    }

    pub fn add(&mut self, block: &[Lanes], responsibilities: &[Lanes]) {
        for (moments, shares) in self.components.iter_mut().zip(responsibilities) {
            moments.add(block, shares, &mut self.differences);
        }
    }

    pub fn mean(&self, component: usize, count: f64) -> Vec<f64> {
        let moments = &self.components[component];
        moments.centre.iter().enumerate().map(|(i, centre)| centre + moments.first(i) / count).collect()
    }

    /// The covariance about the mean, or about another point if the mean is held there.
    pub fn covariance(&self, component: usize, count: f64, form: Form, about: Option<&[f64]>) -> Vec<f64> {
        let moments = &self.components[component];
        let shift = |i: usize| moments.first(i) / count;
        let offset = |i: usize| about.map_or(0.0, |point| moments.centre[i] + shift(i) - point[i]);
        let entry = |i, j| moments.second(i, j) / count - shift(i) * shift(j) + offset(i) * offset(j);
        form.build(moments.centre.len(), &entry)
    }

    /// An empty tally about the new means, if one of them moved so far that its covariance is in doubt.
    pub fn recentred(&self, counts: &[f64], least_variance: f64) -> Option<Self> {
        let products = self.components[0].products();
        let in_doubt = |(moments, &count): (&Moments, &f64)| {
            moments.centre.iter().enumerate().any(|(i, centre)| {
                let shift = moments.first(i) / count;
                let variance = moments.second(i, i) / count - shift * shift;
                let resolution = (f64::EPSILON * centre).powi(2);
                shift * shift > MOST_CANCELLATION * variance.max(least_variance).max(resolution)
            })
        };
        if products == Products::None || !self.components.iter().zip(counts).any(in_doubt) {
            return None;
        }
        let centre = |(k, &count): (usize, &f64)| match count > 0.0 {
            true => self.mean(k, count),
            false => self.components[k].centre.clone(),
        };
        Some(Self::new(counts.iter().enumerate().map(centre).collect(), products))
    }
}
