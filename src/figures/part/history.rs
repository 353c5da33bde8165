//! A run, kept so that any half-step can be shown again.

use std::task::Poll;

use mixscope::Phase;
use mixscope::model::steps::Trace;

use crate::prelude::*;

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

    pub fn course(&self, step: usize) -> Course<'_> {
        Course { all: self.mixtures.iter().map(Sketch::from).collect(), now: self.clamp(step) / 2 }
    }

    /// Begins with the facts of a step, and with what went wrong if it is the last.
    pub fn shown(&self, step: usize) -> Shown {
        let mixture = self.at(step);
        let trouble = match &self.failure {
            _ if self.trace.is_some() || Some(step) < self.last_step() => String::new(),
            Some(Error::Collapsed { component }) => say!(run::collapsed, component = component + 1),
            Some(error) => crate::language::said(error.message()),
            None => {
                let empty =
                    warned(mixture, "empty").map(|(count, components)| say!(run::empty, count, components));
                let floored = warned(mixture, "collapsed")
                    .map(|(count, components)| say!(run::floored, count, components));
                empty.into_iter().chain(floored).collect()
            }
        };
        Shown { trouble, ..Shown::of(mixture) }
    }

    /// How far a step has come, in words.
    pub fn progress(&self, step: usize) -> String {
        say!(
            run::progress,
            when = when(step),
            likelihood = number::likelihood(self.at(step).log_likelihood())
        )
    }
}

pub fn when(step: usize) -> String {
    let number = step.div_ceil(2);
    match Phase::of(step) {
        Phase::Start => say!(run::at_start),
        Phase::E => say!(run::after_e, number),
        Phase::M => say!(run::after_m, number),
    }
}

/// How many components have a warning with this code, and which.
fn warned(mixture: &Mixture, code: &str) -> Option<(usize, Argument)> {
    let of_kind = mixture.warnings().iter().filter(|warning| warning.code() == code);
    let numbers: Vec<usize> = of_kind.filter_map(|warning| Some(warning.component()? + 1)).collect();
    let (&last, others) = numbers.split_last()?;
    let all = mixscope::text!(list::and, others = Argument::from_iter(others.iter().copied()), last);
    Some((numbers.len(), if others.is_empty() { last.into() } else { all.into() }))
}
