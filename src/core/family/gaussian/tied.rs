//! Distances from Gaussians that share one matrix. The rows are whitened once, and are then measured as in k-means.

use super::density::Gaussians;
use super::spread::Form;
use crate::math::{Lanes, distance};

/// Whitening before subtracting loses digits in proportion to the distance between the means. This costs three.
const MOST_APART: f64 = 1e3;

pub struct Tied {
    /// W (μₖ − μ₁).
    means: Vec<Vec<f64>>,
    /// W (x − μ₁), for the latest block.
    rows: Vec<Lanes>,
}

impl Tied {
    /// `None` unless they share their matrix, and it is safe to use that.
    pub fn of(Gaussians { means, spreads }: &Gaussians) -> Option<Self> {
        let (first, size) = (&spreads[0], means[0].len());
        if first.form != Form::Matrix
            || means.len() < 2
            || size < 2
            || spreads.iter().any(|own| own.whitener != first.whitener)
        {
            return None;
        }
        let whitened = |mean: &Vec<f64>| {
            let differences: Vec<f64> = mean.iter().zip(&means[0]).map(|(own, first)| own - first).collect();
            let entry = |(i, row): (usize, &[f64])| {
                let terms =
                    row[..=i].iter().zip(&differences).map(|(weight, difference)| weight * difference);
                let (sum, size) = terms.fold((0.0, 0.0), |(sum, size), term| (sum + term, size + term.abs()));
                (size < MOST_APART).then_some(sum)
            };
            first.whitener.chunks(size).enumerate().map(entry).collect()
        };
        Some(Self {
            means: means.iter().map(whitened).collect::<Option<_>>()?,
            rows: vec![Lanes::ZERO; size],
        })
    }

    pub fn whiten(&mut self, gaussians: &Gaussians, block: &[Lanes]) {
        distance::whiten(block, &gaussians.means[0], &gaussians.spreads[0].whitener, &mut self.rows);
    }

    #[inline(always)]
    pub fn squared_distances(&self, k: usize) -> Lanes {
        distance::plain(&self.rows, &self.means[k])
    }
}
