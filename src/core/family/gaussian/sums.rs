//! The sums from which the M step takes each Gaussian's mean and covariance.
//!
//! The new mean is not known until all rows are in, so the sums are taken about the old one:
//! with d = x − centre and `δ = E[d]`, the mean is centre + δ and the covariance is `E[d dᵀ] − δ δᵀ`.

use super::density::Gaussians;
use super::spread::{COLLAPSED, Form};
use crate::data::DataSet;
use crate::math::gather::Gatherer;
use crate::math::moments::{Moments, Products};
use crate::math::{BLOCK, Lanes};

/// When δ² is this many times the variance, the subtraction has cost too many digits.
const MOST_CANCELLATION: f64 = 1e4;

/// If every mean is within this many of its own deviations of the origin, which is the data's median, then
/// the origin serves as the centre. That is faster, and costs at most three of the sixteen digits.
const NEAR_ORIGIN: f64 = 30.0;

pub struct Sums {
    moments: Moments,
    gatherer: Gatherer,
}

impl Sums {
    pub fn new(Gaussians { means, spreads }: &Gaussians, products: Products) -> Self {
        let is_near = |k: usize| {
            spreads[k].diagonal().zip(&means[k]).all(|(scale, mean)| (scale * mean).abs() < NEAR_ORIGIN)
        };
        let mut centres = means.clone();
        if products == Products::Squares && (0..means.len()).all(is_near) {
            centres.iter_mut().for_each(|centre| centre.fill(0.0));
        }
        Self::about(centres, products)
    }

    fn about(centres: Vec<Vec<f64>>, products: Products) -> Self {
        let moments = Moments::new(centres, products);
        Self { gatherer: Gatherer::new(&moments), moments }
    }

    pub fn add(&mut self, block: &[Lanes], responsibilities: &[Lanes]) {
        self.gatherer.add(&mut self.moments, block, responsibilities);
    }

    /// For a block that only one component has.
    pub fn add_to_one(&mut self, k: usize, block: &[Lanes], weights: Lanes) {
        self.moments.add(k, block, &[weights]);
    }

    pub fn complete(&mut self) {
        self.gatherer.flush(&mut self.moments);
    }

    pub fn mean(&self, k: usize, count: f64) -> Vec<f64> {
        self.moments.centres[k]
            .iter()
            .enumerate()
            .map(|(i, centre)| centre + self.moments.first(k, i) / count)
            .collect()
    }

    pub fn covariance(&self, k: usize, count: f64, form: Form) -> Vec<f64> {
        let shifts: Vec<f64> =
            (0..self.moments.centres[k].len()).map(|i| self.moments.first(k, i) / count).collect();
        form.build_symmetric(shifts.len(), &|i, j| {
            self.moments.second(k, i, j) / count - shifts[i] * shifts[j]
        })
    }

    /// Empty sums about the new means, if one of them is so far from its centre that its covariance is in doubt.
    pub fn recentred(&self, counts: &[f64], floors: &[f64]) -> Option<Self> {
        let Moments { centres, products, .. } = &self.moments;
        let in_doubt = |(k, &count): (usize, &f64)| {
            centres[k].iter().enumerate().any(|(i, centre)| {
                let shift = self.moments.first(k, i) / count;
                let variance = self.moments.second(k, i, i) / count - shift * shift;
                let resolution = (f64::EPSILON * centre).powi(2);
                shift * shift > MOST_CANCELLATION * variance.max(floors[i]).max(COLLAPSED).max(resolution)
            })
        };
        if *products == Products::None || !counts.iter().enumerate().any(in_doubt) {
            return None;
        }
        let centre =
            |(k, &count): (usize, &f64)| if count > 0.0 { self.mean(k, count) } else { centres[k].clone() };
        Some(Self::about(counts.iter().enumerate().map(centre).collect(), *products))
    }
}

/// The covariance of all the rows, with the median in their gaps: an M step for one component that has them all.
pub fn covariance_of(data: &DataSet, form: Form) -> Vec<f64> {
    let (rows, mut room) = (data.row_count(), vec![]);
    let mut sums = Sums::about(vec![vec![0.0; data.column_count()]], form.products());
    for block in 0..rows.div_ceil(BLOCK) {
        let mut shares = Lanes::ZERO;
        shares
            .rows_mut()
            .iter_mut()
            .zip(block * BLOCK..rows)
            .for_each(|(share, row)| *share = data.weight(row));
        sums.add(data.points().filled(block, &mut room), &[shares]);
    }
    sums.complete();
    sums.covariance(0, data.total(), form)
}
