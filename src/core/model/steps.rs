//! A run, one half-step at a time.

use std::sync::Arc;
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::prepared::Sink;
use super::{Em, Mixture};
use crate::Result;
use crate::data::Table;
use crate::em::{Job, Progress, Rules, Team};

/// What happened last. Step 0 is the start, odd steps follow an E step and even ones an M step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Phase {
    /// The starting parameters were chosen.
    #[serde(rename = "start")]
    Start,
    /// Responsibilities were computed from the parameters.
    E,
    /// The parameters were refitted to the responsibilities.
    M,
}

impl Phase {
    /// The phase of a step.
    pub fn of(step: usize) -> Self {
        match step {
            0 => Self::Start,
            _ if step % 2 == 1 => Self::E,
            _ => Self::M,
        }
    }
}

/// The state of a run after one half-step.
#[derive(Clone, Debug)]
pub struct Step {
    /// Counted from 0.
    pub step: usize,
    /// The parameters, with their own log-likelihood. An E step does not change them; its result is
    /// `mixture.predict_proba(rows)`.
    pub mixture: Mixture,
}

impl Step {
    /// What happened last.
    pub fn phase(&self) -> Phase {
        Phase::of(self.step)
    }
}

/// The mixtures of one run: its start, and then the result of each iteration.
pub struct Trace {
    job: Job<Result<()>>,
    sink: Sink,
}

impl Trace {
    pub fn new(options: &Em, rules: Rules, rows: &dyn Table) -> Result<Self> {
        Self::in_team(None, options, rules, rows)
    }

    pub fn in_team(team: Option<Arc<Team>>, options: &Em, rules: Rules, rows: &dyn Table) -> Result<Self> {
        let sink = Sink::default();
        Ok(Self { job: options.prepare(rows, &mut None)?.trace(team, rules, sink.clone()), sink })
    }

    /// Works for a moment. When ready, gives the next mixture, or `None` after the last.
    pub fn advance(&mut self) -> Poll<Option<Result<Mixture>>> {
        if let Some(Err(error)) = self.job.advance() {
            return Poll::Ready(Some(Err(error)));
        }
        match self.sink.take() {
            None if !self.has_ended() => Poll::Pending,
            mixture => Poll::Ready(mixture.map(Ok)),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.job.is_done()
    }

    pub fn progress(&self) -> Progress {
        self.job.progress()
    }
}

/// The half-steps of a run, computed as they are asked for. See [`Em::steps`].
pub struct Steps {
    trace: Trace,
    step: usize,
    /// The mixture that the next E step will use.
    current: Option<Mixture>,
}

impl Iterator for Steps {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Result<Step>> {
        let mixture = match self.current.take() {
            Some(mixture) => mixture,
            None => {
                let next = loop {
                    if let Poll::Ready(next) = self.trace.advance() {
                        break next?;
                    }
                };
                let Ok(mixture) = next else { return next.err().map(Err) };
                self.current = (!self.trace.has_ended()).then(|| mixture.clone());
                mixture
            }
        };
        self.step += 1;
        Some(Ok(Step { step: self.step - 1, mixture }))
    }
}

impl Em {
    /// Every half-step of the run that [`Em::fit`] would return. The last one holds its result.
    ///
    /// ```
    /// use mixscope::{Em, Init, Phase};
    ///
    /// let rows = [[0.1], [0.3], [0.2], [4.0], [4.4], [4.1]];
    /// for step in Em::gaussian(2).init(Init::Random).steps(&rows)? {
    ///     let step = step?;
    ///     if step.phase() == Phase::M {
    ///         println!("{:?}", step.mixture.means());
    ///     }
    /// }
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn steps(&self, rows: &dyn Table) -> Result<Steps> {
        Ok(Steps { trace: Trace::new(self, Rules::default(), rows)?, step: 0, current: None })
    }
}
