//! Restarts. EM finds only a local maximum, so it is run from several starts and the best is kept.

use super::start::start;
use super::{Assignment, Family, Health, Init, Pace, Parameters, Posterior, Rules, Run, Stop};
use crate::Result;
use crate::math::BLOCK;
use crate::math::random::Random;

/// Fits whose objectives differ by less than this, per row, have found the same maximum. The earlier
/// one is kept, so that rounding noise cannot decide the order of the components.
const TIE: f64 = 1e-9;

/// A rough start is the best of up to this many, after this many iterations each.
const ROUGH_TRIALS: usize = 4;
const TRIAL_ITERATIONS: usize = 2;

/// With up to this many operations in an iteration, a search is quick however thorough it is.
const SMALL: usize = 500_000;

/// A run has no hope if, at its present pace, it needs this many times the best run's iterations to catch up.
const PATIENCE: f64 = 25.0;

/// Checked options for a search.
#[derive(Clone)]
pub struct Plan {
    pub k: usize,
    pub init: Init,
    pub seed: u64,
    /// At least 1.
    pub starts: usize,
    pub stop: Stop,
}

/// A finished run, and where it began.
pub struct Climb<'a, F: Family> {
    pub start: Parameters<F::Components>,
    pub run: Run<'a, F>,
}

/// How runs are compared: first by the fewest thin components, then by the highest objective.
#[derive(Clone, Copy)]
struct Merit {
    thin: usize,
    /// With an allowance for rounding.
    objective: f64,
}

impl Merit {
    /// A run that collapsed is worse than any other.
    async fn of<F: Family>(family: &F, climb: &Result<Climb<'_, F>>, pace: &Pace) -> Self {
        let Ok(Climb { run, .. }) = climb else {
            return Self { thin: usize::MAX, objective: f64::NEG_INFINITY };
        };
        Self { thin: thin_count(run), objective: run.objective - rounding_allowance(family, run, pace).await }
    }

    fn beats(self, other: Self, row_count: usize) -> bool {
        let is_higher = self.objective > other.objective + TIE * row_count as f64;
        self.thin < other.thin || (self.thin == other.thin && is_higher)
    }
}

fn thin_count<F: Family>(run: &Run<'_, F>) -> usize {
    run.health().iter().filter(|health| matches!(health, Health::Empty | Health::Spike)).count()
}

/// The best of the plan's runs.
pub async fn search<'a, F: Family>(family: &'a F, plan: &Plan, pace: &'a Pace) -> Result<Climb<'a, F>> {
    let mut random = Random::new(plan.seed);
    let is_small = family.row_count().saturating_mul(plan.k * family.cost()) <= SMALL;
    let mut best = Best::NONE;
    for index in 0..plan.starts {
        pace.note_start(index, plan.starts);
        // In a large search, the length of the best run shows how much effort the other starts deserve.
        let effort = if is_small { usize::MAX } else { best.iterations() };
        // Refined starts tend to come out alike, so every other one is left rough. Most rough ones are
        // poor, and a few iterations are enough to tell.
        let rough = plan.init == Init::KMeansPlusPlus && index % 2 == 1;
        let mut trials = Best::NONE;
        for _ in 0..if rough { (effort / TRIAL_ITERATIONS).clamp(1, ROUGH_TRIALS) } else { 1 } {
            let trial = begin(family, plan, rough, &mut random, pace).await;
            trials.offer(family, trial, pace).await;
        }
        let mut climb = trials.take();
        let rival = if is_small { None } else { best.merit(family, pace).await };
        if let Ok(Climb { run, .. }) = &mut climb {
            match race(run, rival, PATIENCE * effort as f64).await {
                Ok(Outcome::Ended) => {}
                Ok(Outcome::Dropped) => continue,
                Err(error) => climb = Err(error),
            }
        }
        best.offer(family, climb, pace).await;
    }
    best.take()
}

/// The start that [`search`] would choose.
pub async fn best_start<F: Family>(
    family: &F,
    plan: &Plan,
    pace: &Pace,
) -> Result<Parameters<F::Components>> {
    if plan.starts > 1
        && let Ok(climb) = search(family, plan, pace).await
    {
        return Ok(climb.start);
    }
    // If every run collapsed, the first still shows how.
    pace.note_start(0, 1);
    start(family, &plan.init, plan.k, false, &mut Random::new(plan.seed), pace).await
}

/// A new start, and its first few iterations.
async fn begin<'a, F: Family>(
    family: &'a F,
    plan: &Plan,
    rough: bool,
    random: &mut Random,
    pace: &'a Pace,
) -> Result<Climb<'a, F>> {
    let start = start(family, &plan.init, plan.k, rough, random, pace).await?;
    let mut run = Run::begin(family, start.clone(), Rules::default(), plan.stop, pace).await;
    while run.iterations < TRIAL_ITERATIONS && !run.has_ended() {
        run.iterate().await?;
    }
    Ok(Climb { start, run })
}

enum Outcome {
    Ended,
    Dropped,
}

/// Iterates until the run ends, or until `horizon` more iterations like its last would not catch up the rival.
async fn race<F: Family>(run: &mut Run<'_, F>, rival: Option<Merit>, horizon: f64) -> Result<Outcome> {
    while !run.has_ended() {
        let hope = run.objective + horizon * run.gain;
        if rival.is_some_and(|rival| hope < rival.objective && thin_count(run) >= rival.thin) {
            return Ok(Outcome::Dropped);
        }
        run.iterate().await?;
    }
    Ok(Outcome::Ended)
}

/// The best climb so far. Merit takes a pass over the data, so a climb without a rival is not judged.
struct Best<'a, F: Family> {
    climb: Option<Result<Climb<'a, F>>>,
    merit: Option<Merit>,
}

impl<'a, F: Family> Best<'a, F> {
    const NONE: Self = Self { climb: None, merit: None };

    fn iterations(&self) -> usize {
        self.climb.iter().flatten().map(|climb| climb.run.iterations).sum()
    }

    async fn merit(&mut self, family: &F, pace: &Pace) -> Option<Merit> {
        if self.merit.is_none() {
            self.merit = Some(Merit::of(family, self.climb.as_ref()?, pace).await);
        }
        self.merit
    }

    async fn offer(&mut self, family: &F, rival: Result<Climb<'a, F>>, pace: &Pace) {
        if let Some(best) = self.merit(family, pace).await {
            let merit = Merit::of(family, &rival, pace).await;
            if !merit.beats(best, family.row_count()) {
                return;
            }
            self.merit = Some(merit);
        }
        self.climb = Some(rival);
    }

    fn take(self) -> Result<Climb<'a, F>> {
        self.climb.expect("there is at least one start")
    }
}

/// How much of a run's log-likelihood is lost when its components are widened by the data's rounding.
///
/// Without this, a component that sits on one rounded value, such as a rating of 5, would win every
/// comparison with a density that the data cannot support.
pub async fn rounding_allowance<F: Family>(family: &F, run: &Run<'_, F>, pace: &Pace) -> f64 {
    let Some(Parameters { weights, components }) = family.blurred(&run.parameters) else {
        return 0.0;
    };
    let mut posterior =
        Posterior::new(family.scorer(&components), &weights, family.row_count(), Assignment::Soft);
    let mut log_likelihood = 0.0;
    for block in 0..posterior.block_count() {
        log_likelihood += posterior.block(block).log_likelihood();
        pace.spend(BLOCK * weights.len() * family.cost()).await;
    }
    run.log_likelihood() - log_likelihood
}
