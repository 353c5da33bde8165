//! ln pₖ(x) = −½ ln |2πΣₖ| − ½ (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::gaps::Completion;
use super::spread::{Form, Spread};
use super::tied::Tied;
use crate::WHOLE_TABLES;
use crate::data::Points;
use crate::em::Scorer;
use crate::math::lanes::{for_its_length, unrolled};
use crate::math::{Lanes, both, distance};

/// Squared distances stop here, so that a row absurdly far away overflows nothing and still gets shares.
const FARTHEST: f64 = 1e290;

/// The means and covariances of K Gaussians.
#[derive(Serialize, Deserialize)]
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
            false => {
                let (density, tied) =
                    (Density::new(self.clone()), WHOLE_TABLES.then(|| Tied::of(self)).flatten());
                Box::new(WholeRows { near: (0..self.means.len()).collect(), density, tied, points })
            }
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
        for (k, out) in out.iter_mut().enumerate() {
            *out = self.squared_distances(k, &blocks[k * stride..][..self.differences.len()]) * -0.5
                + self.log_peaks[k];
        }
    }

    /// (x − μₖ)ᵀ Σₖ⁻¹ (x − μₖ).
    #[inline(always)]
    pub fn squared_distances(&mut self, k: usize, block: &[Lanes]) -> Lanes {
        let (mean, spread) = (&self.gaussians.means[k][..block.len()], &self.gaussians.spreads[k]);
        bounded(match spread.form {
            _ if self.are_round => distance::plain(block, mean),
            Form::Matrix => distance::whitened(block, mean, &spread.whitener, &mut self.differences),
            Form::Diagonal => distance::scaled(block, mean, &spread.whitener[..block.len()]),
        })
    }
}

/// Written with a comparison, so that the NaN from ∞ − ∞ is caught too.
#[inline(always)]
fn bounded(squared: Lanes) -> Lanes {
    let farthest = both(FARTHEST);
    Lanes(unrolled!(|i| squared.0[i].simd_lt(farthest).select(squared.0[i], farthest)))
}

struct WholeRows {
    density: Density,
    tied: Option<Tied>,
    points: Arc<Points>,
    near: Vec<usize>,
}

impl Scorer for WholeRows {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        let (block, density) = (self.points.block(block), &mut self.density);
        if let Some(tied) = self.tied.as_mut().filter(|_| WHOLE_TABLES) {
            tied.whiten(&density.gaussians, block);
            for (out, &k) in out.iter_mut().zip(&self.near) {
                *out = bounded(tied.squared_distances(k)) * -0.5 + density.log_peaks[k];
            }
        } else if WHOLE_TABLES {
            for_its_length!(block in [1, 2, 3, 4], for (out, &k) in out.iter_mut().zip(&self.near) {
                *out = density.squared_distances(k, block) * -0.5 + density.log_peaks[k];
            })
        } else {
            density.write(block, 0, out);
        }
    }

    fn narrow(&mut self, near: &[usize]) {
        near.clone_into(&mut self.near);
    }
}
