//! The search for the best maximum. EM itself finds only the one that is nearest to its start.
//!
//! It tries starts from several views of the rows (`starts`), repairs the best run (`repair`, `strays`), and
//! hands over a run of plain EM that ends on the maximum. `quality` says which of two runs is better.

mod guided;
mod leap;
mod moves;
mod quality;
mod repair;
mod starts;
mod strays;
mod trial;

use std::sync::OnceLock;

use crate::Result;
use crate::data::DataSet;
use crate::em::{Family, Init, JobContext, Parameters, Rules, Run, Starter, Stop, Views};
use crate::math::random::Random;
pub use guided::Guide;
use quality::Quality;
pub use quality::allowance;
use trial::{Goal, THOROUGH, Trial};

/// A search applies the tolerance to the gain of all the rows, as if there were no more than this many. A small
/// gain per row can go on for thousands of iterations.
const TOLERANCE_ROWS: f64 = 10.0;

/// Nor does it ask for a smaller gain per row than it would of this many, which rounding would hide.
const MOST_TOLERANCE_ROWS: f64 = 1e7;

/// The tolerance is this much finer where that costs little, which gives about five digits of the parameters. That is
/// with one component, and for leaps that take no more than this many operations in all.
const FINER: f64 = 1e-5;
const FINE_OPERATIONS: usize = 1_000_000;

/// A leap and the steps around it gain at least as much as this many steps.
const LEAP_STEPS: f64 = 3.0;

/// The winner's trial is taken again in plain steps if that needs at most this many operations, or iterations.
const REPLAY_OPERATIONS: usize = 10_000_000;
const REPLAY_ITERATIONS: [usize; 2] = [24, 300];

/// From this many iterations on, the gains shrink at a steady rate.
const TELLING_ITERATIONS: usize = 4;

/// A replay that ends this far below the trial has gone to another maximum.
const SAME_MAXIMUM: f64 = 0.01;

/// Checked options for a fit.
#[derive(Clone)]
pub struct Plan {
    pub k: usize,
    pub init: Init,
    pub seed: u64,
    /// At least 1.
    pub starts: usize,
    /// If not, the fit is one run of plain EM.
    pub is_search: bool,
    pub stop: Stop,
    /// Whether the job's progress counts these starts.
    pub is_counted: bool,
}

/// A finished run of plain EM, and what is needed to take it again.
pub struct Found<'a> {
    pub start: Parameters,
    pub stop: Stop,
    pub run: Run<'a>,
}

pub struct Search<'a> {
    family: &'a dyn Family,
    data: &'a DataSet,
    plan: &'a Plan,
    context: &'a JobContext,
    views: OnceLock<Option<Views>>,
}

impl<'a> Search<'a> {
    pub fn new(family: &'a dyn Family, data: &'a DataSet, plan: &'a Plan, context: &'a JobContext) -> Self {
        Self { family, data, plan, context, views: OnceLock::new() }
    }

    /// The same search on other rows.
    fn on(&self, data: &'a DataSet) -> Self {
        Self::new(self.family, data, self.plan, self.context)
    }

    fn starter(&self) -> Starter<'a> {
        Starter { family: self.family, data: self.data, context: self.context }
    }

    /// The run that a fit returns. If every run of a search collapses, it is the first start's.
    pub async fn best_run(&self) -> Result<Found<'a>> {
        self.note_starts(0);
        // A constant would not do: the states of an `async fn` are linked even if they cannot be reached.
        #[cfg(feature = "figures-only")]
        return self.plain_run(self.first_start().await?, self.plan.stop).await;
        #[cfg(not(feature = "figures-only"))]
        self.best_of_all().await
    }

    #[cfg_attr(
        feature = "figures-only",
        expect(dead_code, reason = "a figure asks the library for its search")
    )]
    async fn best_of_all(&self) -> Result<Found<'a>> {
        if self.plan.starts > 1
            && let Some(found) = self.search().await
        {
            return Ok(found);
        }
        let Plan { k, is_search, stop, .. } = *self.plan;
        let found = self.plain_run(self.first_start().await?, stop).await?;
        // One component needs no other start, but gaps and heavy tails make it take more than one step.
        if k == 1
            && is_search
            && found.run.iterations > 1
            && let Ok(trial) = self.trial(found.start.clone(), THOROUGH, None).await
        {
            return self.finish(trial, FINER * stop.tolerance).await;
        }
        Ok(found)
    }

    async fn search(&self) -> Option<Found<'a>> {
        let Some(merged) = self.data.merged().filter(|_| self.plan.stop.tolerance > 0.0) else {
            return self.improve(self.best_of_starts().await?).await;
        };
        let shorter = self.on(&merged);
        let Found { stop, run, .. } = shorter.improve(shorter.best_of_starts().await?).await?;
        // A run that used up its iterations must not get as many again.
        let stop =
            if run.converged { stop } else { Stop { max_iterations: stop.max_iterations.min(1), ..stop } };
        self.plain_run(run.parameters, stop).await.ok()
    }

    async fn improve(&self, mut best: Trial) -> Option<Found<'a>> {
        if self.plan.stop.max_iterations > 0 {
            best = self.repair(best, true).await;
            best = self.reclaim_strays(best).await;
        }
        self.finish(best, self.plan.stop.tolerance).await.ok()
    }

    /// The start of a fit that has only one.
    pub async fn first_start(&self) -> Result<Parameters> {
        self.starter().start(&self.plan.init, self.plan.k, &mut Random::new(self.plan.seed)).await
    }

    /// Plain EM to the top of a trial: from its start if that is quick, and else from where leaps end.
    async fn finish(&self, best: Trial, tolerance: f64) -> Result<Found<'a>> {
        let max_iterations = self.plan.stop.max_iterations;
        let gain = tolerance * self.rows().min(TOLERANCE_ROWS);
        let stop = Stop { max_iterations, tolerance: gain / self.rows().min(MOST_TOLERANCE_ROWS) };

        let [least, most] = REPLAY_ITERATIONS;
        let affordable = (REPLAY_OPERATIONS / self.iteration_cost(&best)).clamp(least, most);
        let is_fixed_length = tolerance == 0.0;
        let replay = match is_fixed_length {
            true => self.plain_run(best.start.clone(), stop).await.ok(),
            false if 2 * best.iterations > affordable => None,
            false => {
                self.brief_run(
                    best.start.clone(),
                    Stop { max_iterations: max_iterations.min(affordable), ..stop },
                )
                .await
            }
        };
        if let Some(replay) = replay.filter(|replay| replay.run.objective() > best.objective - SAME_MAXIMUM) {
            return Ok(replay);
        }
        let goal = Goal {
            iterations: if is_fixed_length { 0 } else { max_iterations },
            gain: LEAP_STEPS * stop.tolerance * self.rows(),
            rival: None,
        };
        let iterations = goal.iterations.min(FINE_OPERATIONS / self.iteration_cost(&best));
        let from_top = async {
            let mut top = Trial::new(self.data, best.end, goal, self.context).await?.end;
            if iterations > least {
                let fine = Goal { iterations, gain: FINER * goal.gain, ..goal };
                top = Trial::new(self.data, top, fine, self.context).await?.end;
            }
            self.plain_run(top, stop).await
        };
        // With no floor, the last stretch can still collapse. A run that stops sooner may not.
        match from_top.await {
            Err(_) => self.plain_run(best.start, self.plan.stop).await,
            found => found,
        }
    }

    async fn plain_run(&self, start: Parameters, stop: Stop) -> Result<Found<'a>> {
        let mut run = Run::begin(self.data, start.clone(), Rules::default(), stop, self.context).await;
        run.finish().await?;
        Ok(Found { start, stop, run })
    }

    /// A run that converges in time. A costly one is given up once its gains shrink too slowly for that.
    async fn brief_run(&self, start: Parameters, stop: Stop) -> Option<Found<'a>> {
        let mut run = Run::begin(self.data, start.clone(), Rules::default(), stop, self.context).await;
        let mut last_gain = f64::INFINITY;
        while !run.has_ended() {
            let before = run.objective();
            run.iterate().await.ok()?;
            let (gain, left) = (run.objective() - before, (stop.max_iterations - run.iterations) as i32);
            let is_slow = gain * (gain / last_gain).powi(left) > stop.tolerance * self.rows();
            if is_slow && run.iterations >= TELLING_ITERATIONS && stop.max_iterations <= REPLAY_ITERATIONS[0]
            {
                return None;
            }
            last_gain = gain;
        }
        run.converged.then_some(Found { start, stop, run })
    }

    /// Runs far enough to be compared, unless it is plain sooner that the rival is out of reach.
    async fn trial(&self, start: Parameters, iterations: usize, rival: Option<Quality>) -> Result<Trial> {
        let goal = Goal::rough(self.data, iterations.min(self.plan.stop.max_iterations));
        Trial::new(self.data, start, Goal { rival: rival.map(Quality::bar), ..goal }, self.context).await
    }

    fn note_starts(&self, done: usize) {
        if self.plan.is_counted {
            self.context.note_start(done, self.plan.starts);
        }
    }

    fn rows(&self) -> f64 {
        self.data.total()
    }

    /// In operations. Refitting a component costs about as much as a hundred rows.
    fn iteration_cost(&self, trial: &Trial) -> usize {
        (self.data.row_count() + 100).saturating_mul(self.plan.k * trial.end.components.cost())
    }

    /// BIC's price for one more component and its weight, in units of log-likelihood.
    fn price(&self) -> f64 {
        let parameters = self.family.parameter_count(2) - self.family.parameter_count(1) + 1;
        0.5 * parameters as f64 * self.rows().ln()
    }
}
