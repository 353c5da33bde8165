//! Keeps a few wild rows from costing a real group its component.
//!
//! A component on one slipped decimal point has a far higher likelihood than a real group that stretches to reach
//! it. But if two groups must merge to spare that component, nobody wants the result.

use super::Search;
use super::trial::{THOROUGH, Trial, better};
use crate::data::DataSet;
use crate::em::{JobContext, Parameters, Rules, Run, Stop, Verdict};
use crate::math::random::Random;

/// A component that its rows do not support is a stray if it has under this share of them, or no more than two.
const STRAY_SHARE: f64 = 0.02;

/// With heavy tails, so is any component with under this share of the rows, and under this share of an average one's.
const OUTLIER_SHARE: [f64; 2] = [0.1, 0.4];

/// Two groups lie apart if their [`overlap`] is under this for each row of the smaller, as from four deviations on.
/// Two halves of one group of the wrong shape also fit better than one, but overlap more.
const MOST_OVERLAP: f64 = 0.06;

/// Wild rows can hide behind wilder ones, so they are taken off a group in up to this many rounds.
const MOST_ROUNDS: usize = 4;

/// How many components are each tried as the one that takes in the wild rows.
const MOST_HOSTS: usize = 8;

/// One component's rows as two real groups.
struct Division {
    gain: f64,
    /// The rows of one of the two.
    leaving: Vec<usize>,
    /// The rows that belong to neither.
    wild: Vec<usize>,
}

impl Search<'_> {
    /// Gives each stray component to two groups that share one and lie apart, while there are such.
    pub(super) async fn reclaim_strays(&self, mut best: Trial) -> Trial {
        while let Some(trial) = self.with_fewer_strays(&best).await {
            best = trial;
        }
        best
    }

    fn strays(&self, trial: &Trial) -> Vec<usize> {
        let few = (STRAY_SHARE * self.rows()).max(2.5);
        let share = OUTLIER_SHARE[0].min(OUTLIER_SHARE[1] / self.plan.k as f64);
        let outliers = if self.family.has_heavy_tails() { share * self.rows() } else { 0.0 };
        let is_stray =
            |Verdict { rows, support, .. }: &Verdict| *rows < outliers || (support.is_none() && *rows < few);
        (0..trial.verdicts.len()).filter(|&k| is_stray(&trial.verdicts[k])).collect()
    }

    async fn with_fewer_strays(&self, best: &Trial) -> Option<Trial> {
        let (strays, k) = (self.strays(best), self.plan.k);
        let &freed = strays.first()?;
        let groups = self.groups(&best.end).await;
        let mut divisions = vec![];
        for component in (0..k).filter(|component| !strays.contains(component)) {
            divisions.extend(self.divide(groups[component].rows.clone()).await);
        }
        let Division { leaving, wild, .. } =
            divisions.into_iter().max_by(|a, b| a.gain.total_cmp(&b.gain))?;

        let mut labels = vec![0; self.data.row_count()];
        for (component, group) in groups.iter().enumerate() {
            group.rows.iter().for_each(|&row| labels[row] = component);
        }
        leaving.iter().for_each(|&row| labels[row] = freed);
        let mut found = None;
        let others = (0..k).filter(|component| !strays[1..].contains(component));
        for host in strays[1..].iter().copied().chain(others).take(MOST_HOSTS) {
            groups[freed].rows.iter().chain(&wild).for_each(|&row| labels[row] = host);
            if let Ok(start) = self.starter().fit_groups(&labels, k).await
                && let Ok(trial) = self.trial(start, THOROUGH, None).await
                && self.strays(&trial).len() < strays.len()
            {
                found = better(found, trial);
            }
        }
        found
    }

    /// `None` unless the rows are two groups that lie apart, and that BIC would give a component each.
    async fn divide(&self, mut rows: Vec<usize>) -> Option<Division> {
        let (random, mut wild) = (&mut Random::new(self.plan.seed), vec![]);
        for _ in 0..MOST_ROUNDS {
            let (two, gain) = self.as_two(&rows, self.price(), random).await.into_iter().next()?;
            let part = self.data.subset(&rows);
            let halves = self.on(&part).groups(&two.end).await;
            let half = |k: usize| halves[k].rows.iter().map(|&at| rows[at]).collect::<Vec<_>>();
            let Some(&stray) = self.strays(&two).first() else {
                let smaller = part.total_of(&halves[0].rows).min(part.total_of(&halves[1].rows));
                let are_apart = overlap(&part, &two.end, self.context).await < MOST_OVERLAP * smaller;
                return (are_apart && gain > self.price()).then(|| Division { gain, leaving: half(1), wild });
            };
            wild.extend(half(stray));
            rows = half(1 - stray);
        }
        None
    }
}

/// What the log-likelihood loses if each row has to choose one component.
async fn overlap(data: &DataSet, parameters: &Parameters, context: &JobContext) -> f64 {
    let soft = Run::begin(data, parameters.clone(), Rules::default(), Stop::NEVER, context).await;
    let hard = Run::begin(data, parameters.clone(), Rules::K_MEANS, Stop::NEVER, context).await;
    soft.log_likelihood() - hard.log_likelihood()
}
