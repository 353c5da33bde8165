//! Seeded random numbers that are the same on every platform.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The only source of chance in mixscope.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Uniform on [0, 1).
    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    /// Normal, with mean 0 and variance 1.
    pub fn normal(&mut self) -> f64 {
        self.0.sample(rand_distr::StandardNormal)
    }

    /// Uniform on 0..count.
    pub fn index(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    /// An index, with a chance in proportion to its weight, given the [`running_totals`] of the weights.
    pub fn weighted_index(&mut self, totals: &[f64]) -> usize {
        let target = self.uniform() * totals[totals.len() - 1];
        totals.partition_point(|&total| total <= target).min(totals.len() - 1)
    }
}

pub fn running_totals(weights: &[f64]) -> Vec<f64> {
    let mut total = 0.0;
    let add = |weight: &f64| {
        total += weight;
        total
    };
    weights.iter().map(add).collect()
}
