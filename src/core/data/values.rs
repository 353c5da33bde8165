//! The values that one column has, each with the weight of its row.

use super::Weights;
use crate::math::random::{Random, running_totals};

#[derive(Clone)]
pub struct Values {
    pub values: Vec<f64>,
    /// Empty if every row counts once.
    weights: Vec<f64>,
}

impl Values {
    pub fn new(values: Vec<f64>, weights: Option<&Weights>) -> Self {
        Self { values, weights: weights.map_or(vec![], |weights| weights.rows().to_vec()) }
    }

    #[inline(always)]
    fn is_weighted(&self) -> bool {
        crate::WHOLE_TABLES && !self.weights.is_empty()
    }

    /// Only those that pass a test.
    pub fn only(mut self, keep: &dyn Fn(f64) -> bool) -> Self {
        let mut values = self.values.iter();
        self.weights.retain(|_| values.next().is_some_and(|&value| keep(value)));
        self.values.retain(|&value| keep(value));
        self
    }

    /// Σₙ wₙ term(xₙ).
    pub fn sum(&self, term: &dyn Fn(f64) -> f64) -> f64 {
        let weighted = |(at, &value): (usize, &f64)| self.weights.get(at).unwrap_or(&1.0) * term(value);
        self.values.iter().enumerate().map(weighted).sum()
    }

    /// Σₙ wₙ.
    pub fn total(&self) -> f64 {
        if self.is_weighted() { self.weights.iter().sum() } else { self.values.len() as f64 }
    }

    /// At most `most` of them, as if each were repeated by its weight.
    pub fn sample(&self, most: usize) -> Vec<f64> {
        let rows = match self.is_weighted() {
            false => Random::new(0).spread_sample(self.values.len(), most),
            true => Random::new(0).spread_sample_by_weight(&running_totals(&self.weights), most),
        };
        rows.iter().map(|&row| self.values[row]).collect()
    }

    /// There must be a value. It may reorder them.
    pub fn median(&mut self) -> f64 {
        if self.is_weighted() {
            return self.clone().weighted_median();
        }
        let count = self.values.len();
        let upper = middle(&mut self.values);
        let lower = self.values[..count / 2].iter().copied().max_by(f64::total_cmp);
        lower.filter(|_| count.is_multiple_of(2)).map_or(upper, |lower| lower.midpoint(upper))
    }

    /// Halves the values until it finds the one at which their weights pass one half.
    fn weighted_median(mut self) -> f64 {
        let (mut wanted, mut next) = (self.total() / 2.0, f64::INFINITY);
        loop {
            let pivot = middle(&mut self.values.clone());
            let lower = self.clone().only(&|value| value < pivot);
            if lower.total() >= wanted && !lower.values.is_empty() {
                (self, next) = (lower, pivot);
                continue;
            }
            wanted -= self.sum(&|value| f64::from(value <= pivot));
            self = self.only(&|value| value > pivot);
            if wanted <= 0.0 || self.values.is_empty() {
                let next = self.values.into_iter().fold(next, f64::min);
                return if wanted == 0.0 && next.is_finite() { pivot.midpoint(next) } else { pivot };
            }
        }
    }
}

/// Moves the lower half of the values to the front, and gives the next one.
fn middle(values: &mut [f64]) -> f64 {
    *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weighted_median_is_that_of_the_repeated_values() {
        let mut random = Random::new(1);
        for count in (1..30).cycle().take(1000) {
            let mut draw = |most: usize| Vec::from_iter((0..count).map(|_| 1.0 + random.index(most) as f64));
            let (values, weights) = (draw(12), draw(3));
            let repeated =
                values.iter().zip(&weights).flat_map(|(&value, &times)| vec![value; times as usize]);
            assert_eq!(Values::new(repeated.collect(), None).median(), Values { values, weights }.median());
        }
    }
}
