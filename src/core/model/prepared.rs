//! A fit whose rows have been read, and the jobs that can be done on it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Candidate, Mixture};
use crate::data::DataSet;
use crate::em::{Job, JobContext, Problem, Rules, Run, Team};
use crate::search::{Plan, Search, allowance};
use crate::{Result, Warning};

/// Weights are no counts if a typical row has less than one over this.
const SCALED_DOWN: f64 = 4.0;

/// Where a run leaves each mixture as it is made.
pub type Sink = Rc<Cell<Option<Mixture>>>;

pub enum Prepared {
    Rows(Rows),
    /// A mixture that is given whole has no run.
    Given(Mixture),
}

pub struct Rows {
    pub problem: Problem,
    pub plan: Plan,
    pub allows_missing: bool,
}

impl Rows {
    pub fn search<'a>(&'a self, context: &'a JobContext) -> Search<'a> {
        Search::new(&*self.problem.family, &self.problem.data, &self.plan, context)
    }

    pub fn candidate(&self, run: &Run) -> Candidate {
        let model = mixture(run, self.allows_missing);
        Candidate { score: score(&model, allowance(&*self.problem.family, run), run.data), model }
    }
}

impl Prepared {
    /// The same fit, as part of a job that counts its own progress.
    pub fn uncounted(mut self) -> Self {
        if let Self::Rows(rows) = &mut self {
            rows.plan.is_counted = false;
        }
        self
    }

    /// The best of the plan's runs.
    pub async fn fit(&self, context: &JobContext) -> Result<Mixture> {
        match self {
            Self::Rows(rows) => Ok(mixture(&rows.search(context).best_run().await?.run, rows.allows_missing)),
            Self::Given(mixture) => {
                context.note_start(0, 1);
                Ok(mixture.clone())
            }
        }
    }

    /// The same, with its score.
    pub async fn candidate(&self, context: &JobContext) -> Result<Candidate> {
        match self {
            Self::Rows(rows) => Ok(rows.candidate(&rows.search(context).best_run().await?.run)),
            Self::Given(mixture) => Ok(Candidate { model: mixture.clone(), score: mixture.bic() }),
        }
    }

    /// Runs from the start that `fit` would choose. It hands over that start, and the mixture after
    /// each iteration, and pauses after each.
    pub fn trace(self, team: Option<Arc<Team>>, rules: Rules, sink: Sink) -> Job<Result<()>> {
        Job::new(team, async move |context| {
            context.note_start(0, 1);
            let (Problem { family, data }, plan, allows_missing) = match self {
                Self::Rows(Rows { problem, plan, allows_missing }) => (problem, plan, allows_missing),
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

/// BIC, with twice the [`allowance`] added. Weights that were scaled to sum to 1 or the like would leave BIC no evidence
/// or no penalty, so they count as the search has them.
fn score(mixture: &Mixture, allowance: f64, data: &DataSet) -> f64 {
    match data.boost() {
        boost @ SCALED_DOWN.. => {
            mixture.parameter_count() as f64 * data.total().ln()
                + 2.0 * (allowance - boost * mixture.log_likelihood)
        }
        boost => mixture.bic() + 2.0 * allowance / boost,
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
