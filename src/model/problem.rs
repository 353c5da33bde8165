//! Rows that are ready to be fitted. This is where the family stops being a type parameter.

use std::rc::Rc;

use super::steps::Sink;
use super::{Candidate, Mixture};
use crate::em::start::distinct_rows;
use crate::em::{Job, Rules, Run};
use crate::family::Publish;
use crate::search::{Plan, Search, allowance};
use crate::{Result, Warning};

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

/// A mixture that is already there has no run.
impl Problem for Mixture {
    fn check_distinct_rows(&self, _k: usize) -> Result<()> {
        Ok(())
    }

    fn fit(self: Rc<Self>, _plan: Plan) -> Job<Result<Mixture>> {
        Job::new(async move |context| {
            context.note_start(0, 1);
            Ok((*self).clone())
        })
    }

    fn candidate(self: Rc<Self>, _plan: Plan) -> Job<Result<Candidate>> {
        Job::new(async move |_| Ok(Candidate { score: self.bic(), model: (*self).clone() }))
    }

    fn trace(self: Rc<Self>, _plan: Plan, _rules: Rules, sink: Sink) -> Job<Result<()>> {
        Job::new(async move |_| {
            sink.set(Some((*self).clone()));
            Ok(())
        })
    }
}

impl<F: Publish + 'static> Problem for F {
    fn check_distinct_rows(&self, k: usize) -> Result<()> {
        distinct_rows(self, k, 0..self.row_count()).map(drop)
    }

    fn fit(self: Rc<Self>, plan: Plan) -> Job<Result<Mixture>> {
        Job::new(async move |context| {
            Ok(mixture(&Search { family: &*self, plan: &plan, context }.best_run().await?.run))
        })
    }

    fn candidate(self: Rc<Self>, plan: Plan) -> Job<Result<Candidate>> {
        Job::new(async move |context| {
            let run = Search { family: &*self, plan: &plan, context }.best_run().await?.run;
            let model = mixture(&run);
            Ok(Candidate { score: model.bic() + 2.0 * allowance(&run), model })
        })
    }

    fn trace(self: Rc<Self>, plan: Plan, rules: Rules, sink: Sink) -> Job<Result<()>> {
        Job::new(async move |context| {
            let search = Search { family: &*self, plan: &plan, context };
            // One start needs no search. And if every run collapsed, the first still shows how.
            let (start, stop) = match if plan.starts > 1 { search.best_run().await.ok() } else { None } {
                Some(found) => (found.start, found.stop),
                None => (search.first_start().await?, plan.stop),
            };
            let mut run = Run::begin(&*self, start, rules, stop, context).await;
            loop {
                sink.set(Some(mixture(&run)));
                if run.has_ended() {
                    return Ok(());
                }
                context.pause().await;
                run.iterate().await?;
            }
        })
    }
}

/// The run's current parameters, in the user's units.
fn mixture<F: Publish>(run: &Run<F>) -> Mixture {
    let family = run.family;
    let is_empty = |&component: &usize| run.parameters.weights[component] * (family.row_count() as f64) < 0.5;
    let mut warnings: Vec<Warning> = (0..run.parameters.weights.len())
        .filter(is_empty)
        .map(|component| Warning::Empty { component })
        .collect();
    if run.has_ended() {
        warnings.extend(family.warnings(&run.parameters));
    }
    if run.has_ended() && !run.converged {
        warnings.push(Warning::NotConverged);
    }
    // What is wrong with the data comes first, since it may explain the rest.
    warnings.sort_by_key(|warning| !warning.is_about_data());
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
