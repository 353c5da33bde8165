//! The starts of a search. Each has its own seed, and knows of no other run but the first.

use super::Search;
use super::quality::Quality;
use super::trial::{Goal, THOROUGH, Trial, better, climb, far_behind};
use crate::Result;
use crate::data::DataSet;
use crate::em::{
    Hold, Init, Packed, Parameters, Problem, Purpose, Rules, Run, Starter, Stop, VIEWS_IN_ROUND,
};
use crate::math::random::Random;

/// This many runs may go on after their first iterations.
const FINALISTS: usize = 3;

/// The components stay tied for at most this many iterations.
const TIED_ITERATIONS: usize = 5;

/// Starts need this many rows, and this many for each component and column. With over twice as many, they are
/// made on a sample.
const LEAST_ROWS: usize = 3000;
const ROWS_PER_MEAN: usize = 12;

/// The starts are tried in waves of at most this many, and with no more than this many parameters in all.
const WAVE: usize = 16;
const WAVE_PARAMETERS: usize = 4_000_000;

impl Search<'_> {
    /// `None` if every run collapses.
    pub(super) async fn best_of_starts(&self) -> Option<Trial> {
        let Some(sample) = self.sample() else { return self.best_of(self.finalists().await).await };
        // A sample can miss a rare group, so the first start also sees all the rows.
        let first = self.start_trial(0, None).await;
        let mut finalists = self.on(&sample).finalists().await;
        if let Some(leader) = finalists.first().map(|leader| leader.quality) {
            finalists.retain(|trial| leader.lead_over(trial.quality) <= far_behind(&sample, self.plan.k));
        }
        self.best_of(first.into_iter().chain(finalists.into_iter().map(Trial::reopened)).collect()).await
    }

    /// Enough of the rows to make starts on, if that is far fewer than all.
    fn sample(&self) -> Option<DataSet> {
        let enough = LEAST_ROWS.max(ROWS_PER_MEAN * self.plan.k * self.data.column_count());
        (self.data.row_count() > 2 * enough)
            .then(|| self.data.sample(None, enough, &mut Random::new(self.plan.seed)))
    }

    /// Lets the trials go on for as long as they have a chance.
    async fn best_of(&self, trials: Vec<Trial>) -> Option<Trial> {
        let mut best: Option<Trial> = None;
        for trial in trials {
            if !trial.is_unfinished {
                best = better(best, trial);
            } else if let Ok(further) =
                self.trial(trial.end, THOROUGH, best.as_ref().map(|best| best.quality)).await
            {
                best = better(best, further.continuing(trial.start, trial.iterations));
            }
        }
        best
    }

    /// The best few of the starts that differ, after some iterations. A run may yet collapse, so the best one that
    /// has already ended is always among them.
    async fn finalists(&self) -> Vec<Trial> {
        let (mut finalists, mut rival, mut done) = (Vec::<Trial>::new(), None, 0);
        let wave = (WAVE_PARAMETERS / self.family.parameter_count(self.plan.k).max(1)).clamp(1, WAVE);
        while done < self.plan.starts {
            // The first start is the rival of the others, but for the second, which runs beside it.
            let count = (self.plan.starts - done).min(if done == 0 { 2 } else { wave });
            let attempt = async |at: usize| {
                let trial = self.start_trial(done + at, rival).await;
                self.note_starts(done + at + 1);
                Some(trial?.map(Packed::of))
            };
            let trials = self.context.share(count, attempt).await;
            rival = if done == 0 { trials[0].as_ref().map(|first| first.quality) } else { rival };
            for trial in trials.into_iter().flatten() {
                admit(&mut finalists, trial.map(|packed| packed.open(self.family)));
            }
            done += count;
            self.note_starts(done);
        }
        finalists
    }

    pub(super) async fn start_trial(&self, index: usize, rival: Option<Quality>) -> Option<Trial> {
        let start = if index == 0 { self.first_start().await } else { self.later_start(index).await };
        self.trial(start.ok()?, self.family.first_iterations(), rival).await.ok()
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

fn admit(finalists: &mut Vec<Trial>, trial: Trial) {
    if finalists.iter().any(|other| trial.ties_with(other)) {
        return;
    }
    let place = finalists.iter().position(|other| trial.beats(other)).unwrap_or(finalists.len());
    finalists.insert(place, trial);
    let ended = finalists.iter().position(|trial| !trial.is_unfinished);
    if let Some(last) = (FINALISTS..finalists.len()).rfind(|&at| Some(at) != ended) {
        finalists.remove(last);
    }
}
