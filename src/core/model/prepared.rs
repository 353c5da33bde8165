//! A fit whose rows have been read, and the jobs that can be done on it.

use std::cell::Cell;
use std::rc::Rc;

use super::Mixture;
use crate::em::{Job, Problem, Rules, Run};
use crate::search::{Plan, Search, allowance};
use crate::{Result, Warning};

/// Where a run leaves each mixture as it is made.
pub type Sink = Rc<Cell<Option<Mixture>>>;

pub enum Prepared {
    Rows {
        problem: Problem,
        plan: Plan,
        allows_missing: bool,
    },
    /// A mixture that is given whole has no run.
    Given(Mixture),
}

impl Prepared {
    /// The best of the plan's runs. `report` also gets a way to work out that run's [`allowance`].
    pub fn fit<T: 'static>(self, report: fn(Mixture, &dyn Fn() -> f64) -> T) -> Job<Result<T>> {
        Job::new(async move |context| match self {
            Self::Rows { problem: Problem { family, data }, plan, allows_missing } => {
                let run = Search::new(&*family, &data, &plan, context).best_run().await?.run;
                Ok(report(mixture(&run, allows_missing), &|| allowance(&*family, &run)))
            }
            Self::Given(mixture) => {
                context.note_start(0, 1);
                Ok(report(mixture, &|| 0.0))
            }
        })
    }

    /// Runs from the start that `fit` would choose. It hands over that start, and the mixture after
    /// each iteration, and pauses after each.
    pub fn trace(self, rules: Rules, sink: Sink) -> Job<Result<()>> {
        Job::new(async move |context| {
            context.note_start(0, 1);
            let (Problem { family, data }, plan, allows_missing) = match self {
                Self::Rows { problem, plan, allows_missing } => (problem, plan, allows_missing),
                Self::Given(mixture) => {
                    sink.set(Some(mixture));
                    return Ok(());
                }
            };
            let search = Search::new(&*family, &data, &plan, context);
            // One start needs no search. And if every run collapsed, the first still shows how.
            let (start, stop) = match if plan.is_search { search.best_run().await.ok() } else { None } {
                Some(found) => (found.start, found.stop),
                None => (search.first_start().await?, plan.stop),
            };
            let mut run = Run::begin(&data, start, rules, stop, context).await;
            loop {
                sink.set(Some(mixture(&run, allows_missing)));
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
fn mixture(run: &Run, allows_missing: bool) -> Mixture {
    let data = run.data;
    let is_empty = |&component: &usize| run.parameters.weights[component] * data.total() < 0.5;
    let mut warnings: Vec<Warning> = (0..run.parameters.weights.len())
        .filter(is_empty)
        .map(|component| Warning::Empty { component })
        .collect();
    if run.has_ended() {
        warnings.extend(run.parameters.components.warnings(&run.parameters.weights));
    }
    if run.has_ended() && !run.converged {
        warnings.push(Warning::NotConverged);
    }
    // What is wrong with the data comes first, since it may explain the rest.
    warnings.sort_by_cached_key(|warning| i64::from(!warning.is_about_data()));
    let (offset, boost) = (data.log_likelihood_offset(), data.boost());
    Mixture {
        weights: run.parameters.weights.clone(),
        model: run.parameters.components.publish(),
        allows_missing,
        total_weight: data.weights().map_or(data.total(), |weights| weights.given_total),
        log_likelihood: (run.log_likelihood() + offset) / boost,
        objective: (run.objective() + offset) / boost,
        iterations: run.iterations,
        converged: run.converged,
        warnings,
    }
}
