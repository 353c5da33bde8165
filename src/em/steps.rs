//! The E step and the M step.

use super::{Assignment, Family, Hold, JobContext, Parameters, Posterior, Rules};
use crate::Result;
use crate::math::{BLOCK, Lanes, Pair};

/// A tally is retaken at most this often. Each pass gains about sixteen digits.
const MOST_PASSES: usize = 10;

/// What an E step finds.
pub struct Expectation<T> {
    /// Nₖ = Σₙ γₙₖ.
    pub counts: Vec<f64>,
    pub tally: T,
    pub log_likelihood: f64,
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

/// E step: how much each component is responsible for each row, γₙₖ = πₖ pₖ(xₙ) / Σⱼ πⱼ pⱼ(xₙ).
pub async fn e_step<F: Family>(
    family: &F,
    parameters: &Parameters<F::Components>,
    rules: &Rules,
    context: &JobContext,
) -> Expectation<F::Tally> {
    let posterior = || posterior(family, parameters, rules.assignment);
    expect_precisely(family, &parameters.components, &rules.hold, &posterior, context).await
}

pub fn posterior<'a, F: Family>(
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
    context: &JobContext,
) -> Expectation<F::Tally> {
    let mut counts = vec![Pair::ZERO; posterior.k()];
    let mut log_likelihood = 0.0;
    for index in 0..posterior.block_count() {
        let block = posterior.block(index);
        log_likelihood += block.log_likelihood();
        add_counts(&mut counts, block.responsibilities);
        family.add(&mut tally, index, block.responsibilities);
        context.spend(BLOCK * counts.len() * family.cost()).await;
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
    context: &JobContext,
) -> Expectation<F::Tally> {
    let (mut tally, mut passes) = (family.empty_tally(old, hold), 1);
    loop {
        let expectation = expect(family, posterior(), tally, context).await;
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
