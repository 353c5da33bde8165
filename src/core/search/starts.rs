//! The starts of a search. Each has its own seed, and knows of no other run but the first.

use super::Search;
use super::trial::{Goal, THOROUGH, Trial, better, climb, far_behind};
use crate::Result;
use crate::em::{Hold, Init, Parameters, Problem, Purpose, Rules, Run, Starter, Stop, VIEWS_IN_ROUND};
use crate::math::random::Random;

/// This many runs may go on after their first iterations.
const FINALISTS: usize = 3;

/// The components stay tied for at most this many iterations.
const TIED_ITERATIONS: usize = 5;

/// Starts need this many rows, and this many for each component and column. With over twice as many, they are
/// made on a sample.
const LEAST_ROWS: usize = 3000;
const ROWS_PER_MEAN: usize = 12;

impl Search<'_> {
    pub(super) async fn best_of_starts(&self) -> Result<Trial> {
        let enough = LEAST_ROWS.max(ROWS_PER_MEAN * self.plan.k * self.data.column_count());
        if self.data.row_count() <= 2 * enough {
            return self.best_of(self.finalists().await?).await;
        }
        // A sample can miss a rare group, so the first start also sees all the rows.
        let first = self.first_trial().await;
        let sample = self.data.sample(None, enough, &mut Random::new(self.plan.seed));
        match self.on(&sample).finalists().await {
            Ok(mut finalists) => {
                let (leader, gap) = (finalists[0].quality, far_behind(&sample, self.plan.k));
                finalists.retain(|trial| leader.lead_over(trial.quality) <= gap);
                self.best_of(first.into_iter().chain(finalists.into_iter().map(Trial::reopened)).collect())
                    .await
            }
            Err(_) => self.best_of(vec![first?]).await,
        }
    }

    /// Lets the trials, at least one, go on for as long as they have a chance.
    async fn best_of(&self, trials: Vec<Trial>) -> Result<Trial> {
        let (mut best, mut failure) = (None, None);
        for trial in trials {
            if !trial.is_unfinished {
                best = better(best, trial);
                continue;
            }
            match self.trial(trial.end, THOROUGH, best.as_ref().map(|best: &Trial| best.quality)).await {
                Ok(further) => best = better(best, further.continuing(trial.start, trial.iterations)),
                Err(error) => failure = Some(error),
            }
        }
        best.ok_or_else(|| failure.expect("there is at least one trial"))
    }

    /// The best few of the starts that differ, after some iterations. A run may yet collapse, so the best one that
    /// has already ended is always among them.
    async fn finalists(&self) -> Result<Vec<Trial>> {
        let first = self.first_trial().await;
        let rival = first.as_ref().ok().map(|first| first.quality);
        let (mut finalists, failure) =
            first.map_or_else(|error| (vec![], Some(error)), |first| (vec![first], None));
        for index in 1..self.plan.starts {
            self.context.note_start(index, self.plan.starts);
            if let Ok(start) = self.later_start(index).await
                && let Ok(trial) = self.trial(start, self.family.first_iterations(), rival).await
                && !finalists.iter().any(|other| trial.ties_with(other))
            {
                let place = finalists.iter().position(|other| trial.beats(other)).unwrap_or(finalists.len());
                finalists.insert(place, trial);
                let ended = finalists.iter().position(|trial| !trial.is_unfinished);
                if let Some(last) = (FINALISTS..finalists.len()).rfind(|&at| Some(at) != ended) {
                    finalists.remove(last);
                }
            }
        }
        failure.filter(|_| finalists.is_empty()).map_or(Ok(finalists), Err)
    }

    async fn first_trial(&self) -> Result<Trial> {
        self.trial(self.first_start().await?, self.family.first_iterations(), None).await
    }

    /// The views take turns. In every other round of them, the components are tied at first. Those that have no shape to
    /// tie mostly start at random instead: where the values are few, k-means finds the same groups again and again.
    async fn later_start(&self, index: usize) -> Result<Parameters> {
        let random = &mut Random::of_stream(self.plan.seed, index as u64);
        if self.plan.init != Init::KMeansPlusPlus {
            return self.starter().start(&self.plan.init, self.plan.k, random).await;
        }
        if !self.family.can_tie() && !index.is_multiple_of(4) {
            return self.starter().start(&Init::Random, self.plan.k, random).await;
        }
        let start = self.start_in_view(self.plan.k, index, random).await?;
        let is_tied = self.family.can_tie() && (index / VIEWS_IN_ROUND) % 2 == 1;
        if is_tied { self.tied_first(start).await } else { Ok(start) }
    }

    /// One component for each of the K groups that k-means finds in a view of the rows.
    pub(super) async fn start_in_view(
        &self,
        k: usize,
        view: usize,
        random: &mut Random,
    ) -> Result<Parameters> {
        let views = || self.views.get_or_init(|| self.family.views(self.data)).as_ref();
        let seen =
            (!view.is_multiple_of(VIEWS_IN_ROUND)).then(views).flatten().map(|views| views(view, self.data));
        let starter = match &seen {
            Some(Problem { family, data }) => Starter { family: &**family, data, context: self.context },
            None => self.starter(),
        };
        let labels = starter.k_means(k, random).await?;
        self.starter().fit_groups(&labels, k).await
    }

    /// Some iterations in which the components share one shape. With far fewer parameters there are fewer poor
    /// maxima, and no component can hold on to a wrong row by bending towards it.
    pub(super) async fn tied_first(&self, start: Parameters) -> Result<Parameters> {
        let rules = Rules { hold: Hold { tied: true, ..Hold::nothing(Purpose::Search) }, ..Rules::default() };
        let tied = Run::begin(self.data, start, rules.clone(), Stop::NEVER, self.context).await.maximize()?;
        let mut run = Run::begin(self.data, tied, rules, Stop::NEVER, self.context).await;
        climb(&mut run, Goal::rough(self.data, TIED_ITERATIONS.min(self.plan.stop.max_iterations))).await?;
        Ok(run.parameters)
    }
}
