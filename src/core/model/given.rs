//! Mixtures whose parameters are given, not fitted.

use super::{Em, Mixture};
use crate::data::{Gaps, Input, Table};
use crate::em::{Assignment, Init, Start};
use crate::family::{Shared, gaussian};
use crate::math::{BLOCK, Lanes};
use crate::{Array, Error, Result, Warning};

impl Em {
    /// The mixture with these very parameters, in the options' K, family and covariance shape. It has seen no rows,
    /// so its log-likelihood is 0.
    ///
    /// ```
    /// use mixscope::{Covariance, Em, Start};
    ///
    /// let parameters = Start { weights: None, means: [[0.0, 0.0], [5.0, 0.0]].into(), covariances: Some([1.0, 2.0].into()) };
    /// let model = Em::gaussian(2).covariance(Covariance::Spherical).from_parameters(&parameters)?;
    /// assert_eq!(model.predict(&[[4.0, 1.0]])?, [1]);
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn from_parameters(&self, parameters: &Start) -> Result<Mixture> {
        self.plan()?;
        self.check_uses(Some(parameters), "")?;
        self.given(parameters, parameters.means.row_length())
    }

    /// A given start that is to be returned as it is, and needs nothing from the rows.
    pub(crate) fn whole_start(&self) -> Option<&Start> {
        let Init::Given(start) = &self.init else { return None };
        (self.max_iterations == 0
            && start.covariances.is_some()
            && std::ptr::eq(self.family, &gaussian::KIND))
        .then_some(start)
    }

    /// That start, with its log-likelihood on the rows.
    pub(crate) fn scored(&self, start: &Start, rows: &dyn Table) -> Result<Mixture> {
        let mixture = self.given(start, rows.column_count()).map_err(|error| match error {
            Error::BadOption { name, problem } => Error::BadOption { name: format!("init.{name}"), problem },
            other => other,
        })?;
        let (log_likelihood, total_weight) = self.with_input(rows, |input| {
            let (mut posterior, weights) = (mixture.posterior(input, Assignment::Soft)?, input.weights());
            let sum: f64 =
                (0..posterior.block_count()).map(|block| posterior.weighted(block, weights).0).sum();
            Ok((sum / input.boost(), weights.map_or(rows.row_count() as f64, |weights| weights.given_total)))
        })?;
        let warnings = vec![Warning::NotConverged];
        Ok(Mixture { total_weight, log_likelihood, objective: log_likelihood, warnings, ..mixture })
    }

    fn given(&self, parameters: &Start, columns: usize) -> Result<Mixture> {
        self.check_columns(columns)?;
        let means = parameters.means.expect_rows(self.k, columns).map_err(Error::of_option("means"))?;
        let shared = Shared { means, ignored_columns: &self.ignored_columns };
        let model = (self.family.given)(&self.for_family(), shared, parameters.covariances.as_ref())?;
        let weights = parameters.weights(self.k).map_err(Error::of_option("weights"))?;
        let (log_likelihood, objective) = (0.0, 0.0);
        Ok(Mixture {
            weights,
            model,
            allows_missing: self.allow_missing,
            total_weight: 0.0,
            log_likelihood,
            objective,
            iterations: 0,
            converged: false,
            warnings: vec![],
        })
    }
}

impl Mixture {
    /// Gaussians with these flat, full covariances, if they are positive definite. The weights are taken as they are.
    #[doc(hidden)]
    pub fn of_gaussians(weights: Vec<f64>, means: Vec<Vec<f64>>, covariances: &[Vec<f64>]) -> Option<Self> {
        let (k, columns) = (means.len(), means.first()?.len());
        let covariances = Some(Array::nest(&covariances.concat(), &[k, columns, columns]));
        let mixture =
            Em::gaussian(k).given(&Start { weights: None, means: means.into(), covariances }, columns);
        Some(Self { weights, ..mixture.ok()? })
    }

    /// ln pₖ(xₙ): K numbers for each row, one row after another.
    #[doc(hidden)]
    pub fn log_densities(&self, rows: &dyn Table) -> Result<Vec<f64>> {
        self.check_columns(rows)?;
        let (mut scorer, mut scores) =
            (self.model.scorer(Input::new(rows, Gaps::Refused))?, vec![Lanes::ZERO; self.k()]);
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
