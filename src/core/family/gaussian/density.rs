//! ln pₖ(x) = −½ ln |2πΣₖ| − ½ (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ).

use std::sync::Arc;

use super::gaps::Completion;
use super::spread::{Form, Spread};
use crate::data::Points;
use crate::em::Scorer;
use crate::math::lanes::unrolled;
use crate::math::{Lanes, both, distance};

/// Squared distances stop here, so that a row absurdly far away overflows nothing and still gets shares.
const FARTHEST: f64 = 1e290;

/// The means and covariances of K Gaussians.
pub struct Gaussians {
    pub means: Vec<Vec<f64>>,
    pub spreads: Vec<Spread>,
}

impl Gaussians {
    /// Gaussians with variance 1 in every direction.
    pub fn round(means: Vec<Vec<f64>>) -> Self {
        Self { spreads: vec![Spread::unit(means[0].len()); means.len()], means }
    }

    pub fn are_round(&self) -> bool {
        self.spreads.iter().all(Spread::is_unit)
    }

    pub fn scorer(self: &Arc<Self>, points: Arc<Points>) -> Box<dyn Scorer> {
        match points.has_gaps() {
            true => Box::new(Completion::new(self.clone(), points)),
            false => Box::new(WholeRows(Density::new(self.clone()), points)),
        }
    }
}

pub struct Density {
    pub gaussians: Arc<Gaussians>,
    pub log_peaks: Vec<f64>,
    /// Whether every variance is 1, as in k-means.
    are_round: bool,
    differences: Vec<Lanes>,
}

impl Density {
    pub fn new(gaussians: Arc<Gaussians>) -> Self {
        let log_peaks = gaussians.spreads.iter().map(Spread::log_peak).collect();
        let differences = vec![Lanes::ZERO; gaussians.means[0].len()];
        Self { log_peaks, are_round: gaussians.are_round(), differences, gaussians }
    }

    /// Writes each component's log density. Component k has the block that begins at `k * stride`.
    pub fn write(&mut self, blocks: &[Lanes], stride: usize, out: &mut [Lanes]) {
        let components = self.gaussians.means.iter().zip(&self.gaussians.spreads).zip(&self.log_peaks);
        for (k, (out, ((mean, spread), &log_peak))) in out.iter_mut().zip(components).enumerate() {
            let block = &blocks[k * stride..][..mean.len()];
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

struct WholeRows(Density, Arc<Points>);

impl Scorer for WholeRows {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        self.0.write(self.1.block(block), 0, out);
    }
}
