//! A run, kept so that any half-step can be shown again.

use std::task::Poll;

use super::Status;
use crate::em::Rules;
use crate::model::steps::Trace;
use crate::{Em, Error, Mixture, Result, Table};

/// The parameters of every iteration so far. Responsibilities are recomputed from them when they are
/// needed, so going back is exact, and the history does not grow with the number of rows.
pub struct History {
    /// The start, and then the result of each M step.
    pub mixtures: Vec<Mixture>,
    /// Dropped when the run ends, and its working copy of the rows with it.
    trace: Option<Trace>,
    failure: Option<Error>,
}

impl History {
    pub fn new(options: &Em, rules: Rules, rows: &dyn Table) -> Result<Self> {
        Ok(Self { mixtures: vec![], trace: Some(Trace::new(options, rules, rows)?), failure: None })
    }

    /// Works for a moment. A run that fails on the way keeps its steps; one that cannot start is an error.
    pub fn advance(&mut self) -> Result<Status> {
        if let Some(trace) = &mut self.trace {
            match trace.advance() {
                Poll::Ready(Some(Ok(mixture))) => self.mixtures.push(mixture),
                Poll::Ready(Some(Err(error))) if self.mixtures.is_empty() => return Err(error),
                Poll::Ready(Some(Err(error))) => self.failure = Some(error),
                _ => {}
            }
            if trace.has_ended() {
                self.trace = None;
            }
        }
        Ok(Status { last_step: self.last_step(), ended: self.trace.is_none() })
    }

    /// Does all the work, for runs that are known to be small.
    pub fn finished(mut self) -> Result<Self> {
        while !self.advance()?.ended {}
        Ok(self)
    }

    /// `None` until the start is known. A failed run still has the E step before the M step that failed.
    pub fn last_step(&self) -> Option<usize> {
        Some(2 * self.mixtures.len().checked_sub(1)? + usize::from(self.failure.is_some()))
    }

    /// Any step past the end stands for the last one.
    pub fn clamp(&self, step: usize) -> usize {
        step.min(self.last_step().unwrap_or(0))
    }

    /// The parameters at a step.
    pub fn at(&self, step: usize) -> &Mixture {
        &self.mixtures[self.clamp(step) / 2]
    }

    /// The parameters that the latest E step used. There is none at the start.
    pub fn scorer(&self, step: usize) -> Option<&Mixture> {
        Some(self.at(self.clamp(step).checked_sub(1)?))
    }

    /// The responsibilities from the latest E step, K for each row. There are none at the start.
    pub fn responsibilities(&self, step: usize, rows: &dyn Table) -> Result<Vec<f64>> {
        self.scorer(step).map_or(Ok(vec![]), |mixture| mixture.predict_proba(rows))
    }

    /// What went wrong, if this is the last step.
    pub fn trouble(&self, step: usize) -> String {
        match &self.failure {
            _ if self.trace.is_some() || Some(step) < self.last_step() => String::new(),
            Some(error) => super::text::failure(error),
            None => super::text::warnings(self.at(step).warnings()),
        }
    }
}
