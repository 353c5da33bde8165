//! Mixtures whose parameters are given, not fitted, and the terms of Bayes' rule. Figures need both.

use std::sync::Arc;

use super::Mixture;
use crate::Result;
use crate::data::Table;
use crate::family::gaussian::GaussianModel;
use crate::math::{BLOCK, Lanes};

impl Mixture {
    /// A Gaussian mixture that has seen no rows, if the covariances are positive definite.
    pub(crate) fn of_gaussians(
        weights: Vec<f64>,
        means: Vec<Vec<f64>>,
        covariances: &[Vec<f64>],
    ) -> Option<Self> {
        let model = Arc::new(GaussianModel::from_moments(means, covariances)?);
        let (log_likelihood, objective) = (0.0, 0.0);
        Some(Self {
            weights,
            model,
            row_count: 0,
            log_likelihood,
            objective,
            iterations: 0,
            converged: false,
            warnings: vec![],
        })
    }

    /// ln pₖ(xₙ): K numbers for each row, one row after another.
    pub(crate) fn log_densities(&self, rows: &dyn Table) -> Result<Vec<f64>> {
        self.check_columns(rows)?;
        let (mut scorer, mut scores) = (self.model.scorer(rows)?, vec![Lanes::ZERO; self.k()]);
        let mut densities = vec![];
        for row in 0..rows.row_count() {
            if row % BLOCK == 0 {
                scorer.log_densities(row / BLOCK, &mut scores);
            }
            densities.extend(scores.iter().map(|lanes| lanes.rows()[row % BLOCK]));
        }
        Ok(densities)
    }
}
