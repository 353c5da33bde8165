//! Seeded random numbers that are the same on every platform.

use rand::distr::Distribution;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The only source of chance in mixscope.
pub struct Random {
    bits: Xoshiro256PlusPlus,
    /// Normal numbers are made in pairs.
    spare: Option<f64>,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { bits: Xoshiro256PlusPlus::seed_from_u64(seed), spare: None }
    }

    /// One of many independent streams for a seed. Stream 0 is `new(seed)`.
    pub fn of_stream(seed: u64, stream: u64) -> Self {
        Self::new(if stream == 0 { seed } else { seed ^ Self::new(stream).bits.random::<u64>() })
    }

    /// Uniform on [0, 1).
    pub fn uniform(&mut self) -> f64 {
        self.bits.random()
    }

    /// Normal, with mean 0 and variance 1. Released seeds draw by this method, Marsaglia's polar one.
    pub fn normal(&mut self) -> f64 {
        loop {
            if let Some(spare) = self.spare.take() {
                return spare;
            }
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let squared = x * x + y * y;
            if squared > 0.0 && squared < 1.0 {
                let scale = (-2.0 * squared.ln() / squared).sqrt();
                self.spare = Some(y * scale);
                return x * scale;
            }
        }
    }

    /// The same distribution by the ziggurat method, which is several times faster and draws other numbers.
    #[inline(never)]
    pub fn fill_normal(&mut self, values: &mut [f64]) {
        // A copy of the generator stays in registers.
        let mut bits = self.bits.clone();
        values.fill_with(|| bits.sample(rand_distr::StandardNormal));
        self.bits = bits;
    }

    /// Uniform on 0..count.
    pub fn index(&mut self, count: usize) -> usize {
        self.bits.random_range(0..count)
    }

    /// All of 0..count, or `most` of them if there are more. One is drawn from each of `most` equal stretches: every
    /// nth row would miss a group in a file that takes its groups in turn.
    pub fn spread_sample(&mut self, count: usize, most: usize) -> Vec<usize> {
        if count <= most {
            return (0..count).collect();
        }
        let edge = |stretch: usize| (stretch as u64 * count as u64 / most as u64) as usize;
        (0..most).map(|at| edge(at) + self.index(edge(at + 1) - edge(at))).collect()
    }

    /// The same, as if each index were repeated by its weight, given the [`running_totals`] of the weights.
    pub fn spread_sample_by_weight(&mut self, totals: &[f64], most: usize) -> Vec<usize> {
        let total = totals[totals.len() - 1];
        let count = total.round().clamp(1.0, 1e9);
        let covering =
            |copy: usize| totals.partition_point(|&sum| sum <= (copy as f64 + 0.5) * total / count);
        self.spread_sample(count as usize, most).into_iter().map(covering).collect()
    }

    pub fn draw(&mut self, distribution: impl Distribution<f64>) -> f64 {
        self.bits.sample(distribution)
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
