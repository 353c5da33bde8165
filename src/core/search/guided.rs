//! A short search that begins from what another model has found out about the same rows.

use serde::{Deserialize, Serialize};

use super::trial::{Goal, Trial, better};
use super::{Found, LEAP_STEPS, Search};
use crate::data::DataSet;
use crate::em::{Assignment, Parameters, Posterior, Scorer};
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes};

/// A guide covers this many rows, and this many for each component and column, but has no more than this many numbers.
const LEAST_ROWS: usize = 1000;
const ROWS_PER_MEAN: usize = 12;
const MOST_SHARES: usize = 2_000_000;

/// The responsibilities of a fit for a sample of the rows, as logarithms in blocks. Any structure can start from them.
#[derive(Serialize, Deserialize)]
pub struct Guide(Vec<[f32; BLOCK]>);

impl Scorer for &Guide {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        for (logs, out) in self.0[block * out.len()..].iter().zip(out) {
            *out.rows_mut() = logs.map(f64::from);
        }
    }
}

impl Search<'_> {
    fn guided_rows(&self) -> DataSet {
        let enough = LEAST_ROWS.max(ROWS_PER_MEAN * self.plan.k * self.data.column_count());
        self.data.sample(None, enough.min(MOST_SHARES / self.plan.k), &mut Random::new(self.plan.seed))
    }

    pub fn guide(&self, Parameters { weights, components }: &Parameters) -> Guide {
        let rows = self.guided_rows();
        let mut posterior =
            Posterior::new(components.scorer(&rows), weights, rows.row_count(), Assignment::Soft);
        let logs =
            |shares: &Lanes| shares.max(Lanes::splat(f64::MIN_POSITIVE)).ln().rows().map(|log| log as f32);
        let mut guide = vec![];
        (0..posterior.block_count())
            .for_each(|block| guide.extend(posterior.block(block).responsibilities.iter().map(logs)));
        Guide(guide)
    }

    async fn start_from(&self, guide: &Guide) -> Option<Parameters> {
        let rows = self.guided_rows();
        self.on(&rows).starter().fit_shares(guide, self.plan.k).await.ok()
    }

    /// The better of the guide's start and the `fresh` one of a whole search, taken as far as a single run would go. It
    /// gives up if it cannot reach the `rival` objective, or does not converge.
    pub async fn guided_run(
        &self,
        guide: Option<&Guide>,
        fresh: Option<usize>,
        rival: Option<f64>,
    ) -> Option<Found<'_>> {
        let rows = self.guided_rows();
        let (few, iterations) = (self.on(&rows), self.family.first_iterations());
        let mut start = None;
        if let Some(guide) = guide {
            start = few.starter().fit_shares(guide, self.plan.k).await.ok();
        }
        if let Some(index) = fresh {
            let mut best = None;
            if let Some(start) = start {
                best = few.trial(start, iterations, None).await.ok();
            }
            if let Some(trial) = few.start_trial(index, best.as_ref().map(|best| best.quality)).await {
                best = better(best, trial);
            }
            start = best.map(|best| best.end);
        }
        self.single_run(start?, rival).await
    }

    /// The guide's start, repaired as in a whole search.
    pub async fn repaired_run(&self, guide: &Guide) -> Option<Found<'_>> {
        let trial = self.trial(self.start_from(guide).await?, super::THOROUGH, None).await.ok()?;
        self.single_run(self.reclaim_strays(self.repair(trial, false).await).await.end, None).await
    }

    async fn single_run(&self, start: Parameters, rival: Option<f64>) -> Option<Found<'_>> {
        let stop = self.plan.stop;
        let goal =
            Goal { iterations: stop.max_iterations, gain: LEAP_STEPS * stop.tolerance * self.rows(), rival };
        let top = Trial::new(self.data, start, goal, self.context).await.ok()?;
        if rival.is_some_and(|rival| top.objective < rival) {
            return None;
        }
        self.plain_run(top.end, stop).await.ok().filter(|found| found.run.converged)
    }

    /// The guide's start, repaired and finished as in a whole search.
    pub async fn polished_run(&self, guide: &Guide) -> Option<Found<'_>> {
        let trial = self.trial(self.start_from(guide).await?, super::THOROUGH, None).await.ok()?;
        self.improve(trial).await
    }
}
