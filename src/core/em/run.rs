//! The EM loop, as in section 9.2.2 of Bishop, *Pattern Recognition and Machine Learning* (2006).
//!
//! His four steps are: initialise, E step, M step, and evaluate the log-likelihood to check for convergence. That
//! last one needs the same densities as the next E step, so here the two share one pass over the rows.

use super::steps::{Expectation, e_step, m_step};
use super::{JobContext, Parameters, Rules, Stop, Verdict};
use crate::Result;
use crate::data::DataSet;

/// One run, from a start towards a local maximum of the objective.
pub struct Run<'a> {
    pub data: &'a DataSet,
    rules: Rules,
    stop: Stop,
    context: &'a JobContext,
    pub parameters: Parameters,
    /// The E step for `parameters`, so the log-likelihood is always theirs and never lags a step.
    expectation: Expectation,
    pub iterations: usize,
    pub converged: bool,
}

impl<'a> Run<'a> {
    /// Takes the first E step.
    pub async fn begin(
        data: &'a DataSet,
        parameters: Parameters,
        rules: Rules,
        stop: Stop,
        context: &'a JobContext,
    ) -> Self {
        let expectation = e_step(data, &parameters, &rules, context).await;
        Self { data, rules, stop, context, parameters, expectation, iterations: 0, converged: false }
    }

    /// Iterates until the run ends.
    pub async fn finish(&mut self) -> Result<()> {
        while !self.has_ended() {
            self.iterate().await?;
        }
        Ok(())
    }

    /// The M step for the latest E step, the next E step, and whether the run has converged.
    pub async fn iterate(&mut self) -> Result<()> {
        let parameters = self.maximize()?;
        let expectation = self.expect(&parameters).await;
        self.check_convergence(parameters, expectation);
        Ok(())
    }

    /// E step: how much each component is responsible for each row.
    pub async fn expect(&self, parameters: &Parameters) -> Expectation {
        e_step(self.data, parameters, &self.rules, self.context).await
    }

    /// M step: refit each component to the rows, weighted by its responsibilities.
    pub fn maximize(&self) -> Result<Parameters> {
        m_step(self.data, &self.expectation, &self.parameters, &self.rules.hold)
    }

    /// Ends an iteration with its new parameters and their E step.
    pub fn check_convergence(&mut self, parameters: Parameters, expectation: Expectation) {
        let gain = expectation.objective - self.objective();
        // EM never goes downhill, so a step that does is rounding error.
        if !(gain < 0.0 && self.data.has_far_values()) {
            (self.parameters, self.expectation) = (parameters, expectation);
        }
        self.converged = self.stop.is_met(gain / self.data.total());
        self.iterations += 1;
        self.context.note_iteration(self.iterations);
    }

    pub fn has_ended(&self) -> bool {
        self.converged || self.iterations >= self.stop.max_iterations
    }

    /// Σₙ ln p(xₙ), in the family's working units.
    pub fn log_likelihood(&self) -> f64 {
        self.expectation.log_likelihood
    }

    pub fn objective(&self) -> f64 {
        self.expectation.objective
    }

    /// Nₖ.
    pub fn counts(&self) -> &[f64] {
        &self.expectation.counts
    }

    /// The same run, as if its next iteration had led to these parameters.
    pub async fn moved_to(&self, parameters: Parameters) -> Self {
        let moved = Self::begin(self.data, parameters, self.rules.clone(), self.stop, self.context).await;
        Self { iterations: self.iterations + 1, ..moved }
    }

    /// The most responsible component for each row.
    pub async fn labels(&self) -> Vec<usize> {
        self.parameters
            .likeliest(self.data, self.context)
            .await
            .iter()
            .map(|[first, _]| usize::from(*first))
            .collect()
    }

    /// How far the rows support each component.
    pub fn verdicts(&self) -> Vec<Verdict> {
        self.expectation.tally.judge(&self.expectation.counts)
    }
}
