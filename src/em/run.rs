//! The EM loop.

use super::{Assignment, Family, Pace, Parameters, Posterior};
use crate::Result;
use crate::math::{BLOCK, Lanes, Pair};

/// A tally is retaken at most this often. Each pass gains about sixteen digits.
const MOST_PASSES: usize = 10;

/// Parameters that the M step leaves as they are.
#[derive(Clone, Default)]
pub struct Hold {
    pub weights: bool,
    pub covariances: bool,
    /// Whether the covariances stay equal to one another.
    pub tied: bool,
    /// The components whose means stay. The covariances must then stay too.
    pub means: Vec<usize>,
}

/// Variations on EM. The default is EM itself.
#[derive(Clone, Default)]
pub struct Rules {
    pub assignment: Assignment,
    pub hold: Hold,
}

impl Rules {
    /// From equal weights and equal round components, these rules make EM into k-means.
    pub const K_MEANS: Self = Self {
        assignment: Assignment::Hard,
        hold: Hold { weights: true, covariances: true, tied: false, means: vec![] },
    };
}

/// When a run ends.
#[derive(Clone, Copy)]
pub struct Stop {
    pub max_iterations: usize,
    /// The least gain in the objective, per row, that is worth another iteration. 0 never stops early.
    pub tolerance: f64,
}

impl Stop {
    /// For a caller that decides for itself.
    pub const NEVER: Self = Self { max_iterations: usize::MAX, tolerance: 0.0 };
}

/// What an E step finds.
pub struct Expectation<T> {
    /// Nₖ = Σₙ γₙₖ.
    pub counts: Vec<f64>,
    pub tally: T,
    log_likelihood: f64,
}

impl<T> Expectation<T> {
    /// M step: refit each component to the rows, weighted by its responsibilities, and set πₖ = Nₖ / N.
    pub fn maximize<F: Family<Tally = T>>(
        &self,
        family: &F,
        old: &Parameters<F::Components>,
        hold: &Hold,
    ) -> Result<Parameters<F::Components>> {
        let weights = if hold.weights {
            old.weights.clone()
        } else {
            self.counts.iter().map(|count| count / family.row_count() as f64).collect()
        };
        Ok(Parameters {
            weights,
            components: family.refit(&old.components, &self.tally, &self.counts, hold)?,
        })
    }
}

/// One climb, from a start towards a local maximum of the objective.
pub struct Run<'a, F: Family> {
    pub family: &'a F,
    rules: Rules,
    stop: Stop,
    pace: &'a Pace,
    pub parameters: Parameters<F::Components>,
    /// The E step for `parameters`, so the log-likelihood is always theirs and never lags a step.
    expectation: Expectation<F::Tally>,
    pub objective: f64,
    /// What the last iteration added to the objective.
    pub gain: f64,
    pub iterations: usize,
    pub converged: bool,
}

impl<'a, F: Family> Run<'a, F> {
    /// Takes the first E step.
    pub async fn begin(
        family: &'a F,
        parameters: Parameters<F::Components>,
        rules: Rules,
        stop: Stop,
        pace: &'a Pace,
    ) -> Self {
        let expectation = e_step(family, &parameters, &rules, pace).await;
        let objective = expectation.log_likelihood + family.log_prior(&parameters.components);
        Self {
            family,
            rules,
            stop,
            pace,
            parameters,
            expectation,
            objective,
            gain: f64::INFINITY,
            iterations: 0,
            converged: false,
        }
    }

    /// Iterates until the run ends.
    pub async fn finish(&mut self) -> Result<()> {
        while !self.has_ended() {
            self.iterate().await?;
        }
        Ok(())
    }

    /// An M step, and the E step that scores its result.
    pub async fn iterate(&mut self) -> Result<()> {
        let parameters = self.maximize()?;
        self.step_to(parameters).await;
        Ok(())
    }

    /// Takes the E step for the result of an M step, and sees whether the run has converged.
    pub async fn step_to(&mut self, parameters: Parameters<F::Components>) {
        let expectation = e_step(self.family, &parameters, &self.rules, self.pace).await;

        let objective = expectation.log_likelihood + self.family.log_prior(&parameters.components);
        self.gain = objective - self.objective;
        // EM never goes downhill, so a step that does is rounding error.
        if !(self.gain < 0.0 && self.family.is_short_of_digits()) {
            (self.parameters, self.expectation, self.objective) = (parameters, expectation, objective);
        }
        let gain_per_row = self.gain / self.family.row_count() as f64;
        self.converged = self.stop.tolerance > 0.0 && gain_per_row < self.stop.tolerance;
        self.iterations += 1;
        self.pace.note_iteration(self.iterations);
    }

    /// The same run, as if its next iteration had led to these parameters.
    pub async fn moved_to(&self, parameters: Parameters<F::Components>) -> Self {
        let moved = Self::begin(self.family, parameters, self.rules.clone(), self.stop, self.pace).await;
        Self { iterations: self.iterations + 1, ..moved }
    }

    /// The result of the next M step.
    pub fn maximize(&self) -> Result<Parameters<F::Components>> {
        self.expectation.maximize(self.family, &self.parameters, &self.rules.hold)
    }

    /// The most responsible component for each row.
    pub async fn labels(&self) -> Vec<usize> {
        let mut posterior = posterior(self.family, &self.parameters, Assignment::Hard);
        let mut labels = Vec::with_capacity(self.family.row_count());
        for block in 0..posterior.block_count() {
            labels.extend(posterior.block(block).labels());
            self.pace.spend(BLOCK * self.parameters.weights.len() * self.family.cost()).await;
        }
        labels
    }

    pub fn has_ended(&self) -> bool {
        self.converged || self.iterations >= self.stop.max_iterations
    }

    /// Σₙ ln p(xₙ), in the family's working units.
    pub fn log_likelihood(&self) -> f64 {
        self.expectation.log_likelihood
    }

    pub fn expectation(&self) -> &Expectation<F::Tally> {
        &self.expectation
    }
}

/// E step: how much each component is responsible for each row, γₙₖ = πₖ pₖ(xₙ) / Σⱼ πⱼ pⱼ(xₙ).
async fn e_step<F: Family>(
    family: &F,
    parameters: &Parameters<F::Components>,
    rules: &Rules,
    pace: &Pace,
) -> Expectation<F::Tally> {
    let posterior = || posterior(family, parameters, rules.assignment);
    expect_precisely(family, &parameters.components, &rules.hold, &posterior, pace).await
}

fn posterior<'a, F: Family>(
    family: &'a F,
    parameters: &'a Parameters<F::Components>,
    assignment: Assignment,
) -> Posterior<'a> {
    Posterior::new(family.scorer(&parameters.components), &parameters.weights, family.row_count(), assignment)
}

/// The M step needs the responsibilities only in sums over the rows. So each block's are added to the `tally`
/// of those sums at once and then forgotten, and memory does not grow with rows × K.
async fn expect<F: Family>(
    family: &F,
    mut posterior: Posterior<'_>,
    mut tally: F::Tally,
    pace: &Pace,
) -> Expectation<F::Tally> {
    let mut counts = vec![Pair::ZERO; posterior.k()];
    let mut log_likelihood = 0.0;
    for index in 0..posterior.block_count() {
        let block = posterior.block(index);
        log_likelihood += block.log_likelihood();
        add_counts(&mut counts, block.responsibilities);
        family.add(&mut tally, index, block.responsibilities);
        pace.spend(BLOCK * counts.len() * family.cost()).await;
    }
    family.complete(&mut tally);
    Expectation { counts: counts.iter().map(|count| count.reduce_add()).collect(), tally, log_likelihood }
}

/// Takes the sums about the `old` components, and again in the rare case that rounding spoilt them.
pub async fn expect_precisely<'a, F: Family>(
    family: &F,
    old: &F::Components,
    hold: &Hold,
    posterior: &dyn Fn() -> Posterior<'a>,
    pace: &Pace,
) -> Expectation<F::Tally> {
    let (mut tally, mut passes) = (family.empty_tally(old, hold), 1);
    loop {
        let expectation = expect(family, posterior(), tally, pace).await;
        match family.better_tally(&expectation.tally, &expectation.counts) {
            Some(better) if passes < MOST_PASSES => (tally, passes) = (better, passes + 1),
            _ => return expectation,
        }
    }
}

fn add_counts(counts: &mut [Pair], responsibilities: &[Lanes]) {
    for (count, shares) in counts.iter_mut().zip(responsibilities) {
        *count += shares.fold();
    }
}
