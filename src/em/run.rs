//! The EM loop, as in section 9.2.2 of Bishop, *Pattern Recognition and Machine Learning* (2006).
//!
//! His four steps are: initialise, E step, M step, and evaluate the log-likelihood to check for convergence. That
//! last one needs the same densities as the next E step, so here the two share one pass over the rows.

use super::steps::{Expectation, e_step, posterior};
use super::{Assignment, Family, JobContext, Parameters};
use crate::Result;
use crate::math::BLOCK;

/// Parameters that the M step leaves as they are.
#[derive(Clone, Default)]
pub struct Hold {
    pub weights: bool,
    pub covariances: bool,
    /// Whether the covariances stay equal to one another.
    pub tied: bool,
    /// The components whose means stay. The covariances must then stay too.
    pub means: Vec<usize>,
}

/// Variations on EM. The default is EM itself.
#[derive(Clone, Default)]
pub struct Rules {
    pub assignment: Assignment,
    pub hold: Hold,
}

impl Rules {
    /// From equal weights and equal round components, these rules make EM into k-means.
    pub const K_MEANS: Self = Self {
        assignment: Assignment::Hard,
        hold: Hold { weights: true, covariances: true, tied: false, means: vec![] },
    };
}

/// When a run ends.
#[derive(Clone, Copy)]
pub struct Stop {
    pub max_iterations: usize,
    /// The least gain in the objective, per row, that is worth another iteration. 0 never stops early.
    pub tolerance: f64,
}

impl Stop {
    /// For a caller that decides for itself.
    pub const NEVER: Self = Self { max_iterations: usize::MAX, tolerance: 0.0 };

    fn is_met(self, gain_per_row: f64) -> bool {
        self.tolerance > 0.0 && gain_per_row < self.tolerance
    }
}

/// One run, from a start towards a local maximum of the objective.
pub struct Run<'a, F: Family> {
    pub family: &'a F,
    rules: Rules,
    stop: Stop,
    context: &'a JobContext,
    pub parameters: Parameters<F::Components>,
    /// The E step for `parameters`, so the log-likelihood is always theirs and never lags a step.
    expectation: Expectation<F::Tally>,
    pub objective: f64,
    pub iterations: usize,
    pub converged: bool,
}

impl<'a, F: Family> Run<'a, F> {
    /// Takes the first E step.
    pub async fn begin(
        family: &'a F,
        parameters: Parameters<F::Components>,
        rules: Rules,
        stop: Stop,
        context: &'a JobContext,
    ) -> Self {
        let expectation = e_step(family, &parameters, &rules, context).await;
        let objective = expectation.log_likelihood + family.log_prior(&parameters.components);
        Self {
            family,
            rules,
            stop,
            context,
            parameters,
            expectation,
            objective,
            iterations: 0,
            converged: false,
        }
    }

    /// Iterates until the run ends.
    pub async fn finish(&mut self) -> Result<()> {
        while !self.has_ended() {
            self.iterate().await?;
        }
        Ok(())
    }

    /// An M step, and the E step that scores its result.
    pub async fn iterate(&mut self) -> Result<()> {
        let parameters = self.maximize()?;
        self.step_to(parameters).await;
        Ok(())
    }

    /// Takes the E step for the result of an M step, and sees whether the run has converged.
    pub async fn step_to(&mut self, parameters: Parameters<F::Components>) {
        let expectation = e_step(self.family, &parameters, &self.rules, self.context).await;

        let objective = expectation.log_likelihood + self.family.log_prior(&parameters.components);
        let gain = objective - self.objective;
        // EM never goes downhill, so a step that does is rounding error.
        if !(gain < 0.0 && self.family.is_short_of_digits()) {
            (self.parameters, self.expectation, self.objective) = (parameters, expectation, objective);
        }
        self.converged = self.stop.is_met(gain / self.family.row_count() as f64);
        self.iterations += 1;
        self.context.note_iteration(self.iterations);
    }

    /// The same run, as if its next iteration had led to these parameters.
    pub async fn moved_to(&self, parameters: Parameters<F::Components>) -> Self {
        let moved = Self::begin(self.family, parameters, self.rules.clone(), self.stop, self.context).await;
        Self { iterations: self.iterations + 1, ..moved }
    }

    /// The result of the next M step.
    pub fn maximize(&self) -> Result<Parameters<F::Components>> {
        self.expectation.maximize(self.family, &self.parameters, &self.rules.hold)
    }

    /// The most responsible component for each row.
    pub async fn labels(&self) -> Vec<usize> {
        let mut posterior = posterior(self.family, &self.parameters, Assignment::Hard);
        let mut labels = Vec::with_capacity(self.family.row_count());
        for block in 0..posterior.block_count() {
            labels.extend(posterior.block(block).labels());
            self.context.spend(BLOCK * self.parameters.weights.len() * self.family.cost()).await;
        }
        labels
    }

    pub fn has_ended(&self) -> bool {
        self.converged || self.iterations >= self.stop.max_iterations
    }

    /// Σₙ ln p(xₙ), in the family's working units.
    pub fn log_likelihood(&self) -> f64 {
        self.expectation.log_likelihood
    }

    pub fn expectation(&self) -> &Expectation<F::Tally> {
        &self.expectation
    }
}
