//! Rows that are ready to be fitted. This is where the family stops being a type parameter.

use std::rc::Rc;

use super::steps::Sink;
use super::{Candidate, Mixture, Warning};
use crate::Result;
use crate::em::search::{Plan, best_start, rounding_allowance, search};
use crate::em::start::distinct_rows;
use crate::em::{Health, Job, Rules, Run};
use crate::family::Publish;

pub trait Problem {
    fn check_distinct_rows(&self, k: usize) -> Result<()>;

    /// The best of the plan's runs.
    fn fit(self: Rc<Self>, plan: Plan) -> Job<Result<Mixture>>;

    /// The same, with the score that `select` ranks by.
    fn candidate(self: Rc<Self>, plan: Plan) -> Job<Result<Candidate>>;

    /// Runs from the start that `fit` would choose. It hands over that start, and the mixture after
    /// each iteration, and pauses after each.
    fn trace(self: Rc<Self>, plan: Plan, rules: Rules, sink: Sink) -> Job<Result<()>>;
}

impl<F: Publish + 'static> Problem for F {
    fn check_distinct_rows(&self, k: usize) -> Result<()> {
        distinct_rows(self, k, 0..self.row_count()).map(drop)
    }

    fn fit(self: Rc<Self>, plan: Plan) -> Job<Result<Mixture>> {
        Job::new(async move |pace| Ok(mixture(&*self, &search(&*self, &plan, pace).await?.run)))
    }

    fn candidate(self: Rc<Self>, plan: Plan) -> Job<Result<Candidate>> {
        Job::new(async move |pace| {
            let run = search(&*self, &plan, pace).await?.run;
            let model = mixture(&*self, &run);
            Ok(Candidate { score: model.bic() + 2.0 * rounding_allowance(&*self, &run, pace).await, model })
        })
    }

    fn trace(self: Rc<Self>, plan: Plan, rules: Rules, sink: Sink) -> Job<Result<()>> {
        Job::new(async move |pace| {
            let start = best_start(&*self, &plan, pace).await?;
            let mut run = Run::begin(&*self, start, rules, plan.stop, pace).await;
            loop {
                sink.set(Some(mixture(&*self, &run)));
                if run.has_ended() {
                    return Ok(());
                }
                pace.pause().await;
                run.iterate().await?;
            }
        })
    }
}

/// The run's current parameters, in the user's units.
fn mixture<F: Publish>(family: &F, run: &Run<F>) -> Mixture {
    let mut warnings = vec![];
    for (component, health) in run.health().into_iter().enumerate() {
        warnings.extend(match health {
            Health::Sound => None,
            Health::Empty => Some(Warning::Empty { component }),
            Health::Flat | Health::Spike => Some(Warning::Collapsed { component }),
        });
    }
    if run.has_ended() && !run.converged {
        warnings.push(Warning::NotConverged);
    }
    let offset = family.log_likelihood_offset();
    Mixture {
        weights: run.parameters.weights.clone(),
        model: family.publish(&run.parameters.components),
        row_count: family.row_count(),
        log_likelihood: run.log_likelihood() + offset,
        objective: run.objective + offset,
        iterations: run.iterations,
        converged: run.converged,
        warnings,
    }
}
