//! ln pₖ(x) = −½ ln |2πΣₖ| − ½ (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ).

use std::borrow::Cow;

use super::spread::{Form, Spread};
use crate::data::Points;
use crate::em::Scorer;
use crate::math::lanes::unrolled;
use crate::math::{Lanes, both, distance};

/// Squared distances stop here, so that a row absurdly far away overflows nothing and still gets shares.
pub const FARTHEST: f64 = 1e290;

/// The means and covariances of K Gaussians.
#[derive(Clone)]
pub struct Gaussians {
    pub means: Vec<Vec<f64>>,
    pub spreads: Vec<Spread>,
}

impl Gaussians {
    /// Gaussians with variance 1 in every direction.
    pub fn round(means: Vec<Vec<f64>>) -> Self {
        Self { spreads: vec![Spread::unit(means[0].len()); means.len()], means }
    }
}

pub struct GaussianScorer<'a> {
    gaussians: &'a Gaussians,
    points: Cow<'a, Points>,
    log_peaks: Vec<f64>,
    /// Whether every variance is 1, as in k-means.
    are_round: bool,
    differences: Vec<Lanes>,
}

impl<'a> GaussianScorer<'a> {
    pub fn new(gaussians: &'a Gaussians, points: Cow<'a, Points>) -> Self {
        let log_peaks = gaussians.spreads.iter().map(Spread::log_peak).collect();
        let are_round = gaussians.spreads.iter().all(Spread::is_unit);
        Self {
            gaussians,
            log_peaks,
            are_round,
            differences: vec![Lanes::ZERO; points.column_count()],
            points,
        }
    }
}

impl Scorer for GaussianScorer<'_> {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        let block = self.points.block(block);
        let components = self.gaussians.means.iter().zip(&self.gaussians.spreads).zip(&self.log_peaks);
        for (out, ((mean, spread), &log_peak)) in out.iter_mut().zip(components) {
            let squared = match spread.form {
                _ if self.are_round => distance::plain(block, mean),
                Form::Matrix => distance::whitened(block, mean, &spread.whitener, &mut self.differences),
                Form::Diagonal => distance::scaled(block, mean, &spread.whitener),
            };
            // Written with a comparison, so that the NaN from ∞ − ∞ is caught too.
            let farthest = both(FARTHEST);
            let squared = Lanes(unrolled!(|i| squared.0[i].simd_lt(farthest).select(squared.0[i], farthest)));
            *out = squared * -0.5 + log_peak;
        }
    }
}
