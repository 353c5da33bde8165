//! The sums from which the M step takes each Gaussian's mean and covariance.
//!
//! The new mean is not known until all rows are in, so the sums are taken about the old one:
//! with d = x − centre and `δ = E[d]`, the mean is centre + δ and the covariance is `E[d dᵀ] − δ δᵀ`.

use super::density::Gaussians;
use super::spread::{COLLAPSED, Form};
use crate::WHOLE_TABLES;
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
    /// Where the components share one matrix, it needs only Σ x xᵀ over all the rows, and each one's Σ x.
    pooled: Option<Moments>,
    /// The components that the responsibilities belong to, unless they belong to all.
    near: Vec<usize>,
}

impl Sums {
    pub fn new(Gaussians { means, spreads }: &Gaussians, products: Products, is_pooled: bool) -> Self {
        let is_near = |k: usize| {
            spreads[k].diagonal().zip(&means[k]).all(|(scale, mean)| (scale * mean).abs() < NEAR_ORIGIN)
        };
        let is_pooled = WHOLE_TABLES && is_pooled && products == Products::Outer && means.len() > 1;
        if !((is_pooled || products == Products::Squares) && (0..means.len()).all(is_near)) {
            return Self::about(means.clone(), products);
        }
        let origins = |count: usize| vec![vec![0.0; means[0].len()]; count];
        let pooled = is_pooled.then(|| Moments::new(origins(1), products));
        Self {
            pooled,
            ..Self::about(origins(means.len()), if is_pooled { Products::None } else { products })
        }
    }

    fn about(centres: Vec<Vec<f64>>, products: Products) -> Self {
        let moments = Moments::new(centres, products);
        Self { gatherer: Gatherer::new(&moments), moments, pooled: None, near: vec![] }
    }

    pub fn narrow(&mut self, near: &[usize]) {
        (if near.len() < self.moments.centres.len() { near } else { &[] }).clone_into(&mut self.near);
    }

    pub fn add(&mut self, block: &[Lanes], responsibilities: &[Lanes]) {
        if let Some(pooled) = self.pooled.as_mut().filter(|_| WHOLE_TABLES) {
            pooled.add(0, block, &[responsibilities.iter().fold(Lanes::ZERO, |sum, &own| sum + own)]);
        }
        if !WHOLE_TABLES || self.near.is_empty() {
            return self.gatherer.add(&mut self.moments, block, responsibilities);
        }
        for (&k, own) in self.near.iter().zip(responsibilities.chunks(1)) {
            self.moments.add(k, block, own);
        }
    }

    pub fn all(&mut self) -> impl Iterator<Item = &mut [f64]> {
        self.pooled.iter_mut().chain([&mut self.moments]).map(Moments::sums_mut)
    }

    /// Σ = (Σₙ xₙ xₙᵀ − Σₖ Nₖ μₖ μₖᵀ) / N, if the sums are pooled.
    pub fn pooled_covariance(&self, counts: &[f64]) -> Option<Vec<f64>> {
        let (pooled, rows) = (self.pooled.as_ref().filter(|_| WHOLE_TABLES)?, counts.iter().sum::<f64>());
        let used = counts.iter().enumerate().filter(|own| *own.1 > 0.0);
        let means: Vec<_> = used.map(|(k, &count)| (count, self.mean(k, count))).collect();
        let between =
            |i: usize, j: usize| means.iter().map(|(count, mean)| count * mean[i] * mean[j]).sum::<f64>();
        Some(Form::Matrix.build_symmetric(pooled.centres[0].len(), &|i, j| {
            (pooled.second(0, i, j) - between(i, j)) / rows
        }))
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
        let (centres, pooled) = (&self.moments.centres, self.pooled_covariance(counts));
        let products = if pooled.is_some() { Products::Outer } else { self.moments.products };
        let in_doubt = |(k, &count): (usize, &f64)| {
            centres[k].iter().enumerate().any(|(i, centre)| {
                let shift = self.moments.first(k, i) / count;
                let own = || self.moments.second(k, i, i) / count - shift * shift;
                let variance = pooled.as_ref().map_or_else(own, |pooled| pooled[i * floors.len() + i]);
                let resolution = (f64::EPSILON * centre).powi(2);
                shift * shift > MOST_CANCELLATION * variance.max(floors[i]).max(COLLAPSED).max(resolution)
            })
        };
        if products == Products::None || !counts.iter().enumerate().any(in_doubt) {
            return None;
        }
        let centre =
            |(k, &count): (usize, &f64)| if count > 0.0 { self.mean(k, count) } else { centres[k].clone() };
        Some(Self::about(counts.iter().enumerate().map(centre).collect(), products))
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
