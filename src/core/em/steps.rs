//! The E step and the M step.

use super::{Components, Hold, JobContext, Parameters, Posterior, Rules, Tally};
use crate::Result;
use crate::data::DataSet;
use crate::math::{BLOCK, Lanes, Pair};

/// What an E step finds.
pub struct Expectation {
    /// Nₖ = Σₙ wₙ γₙₖ, where the weight wₙ of a row is 1 unless the caller gave another.
    pub counts: Vec<f64>,
    pub tally: Box<dyn Tally>,
    pub log_likelihood: f64,
    /// What EM raises: the log-likelihood, plus any smoothing term.
    pub objective: f64,
}

/// γₙₖ = πₖ pₖ(xₙ) / Σⱼ πⱼ pⱼ(xₙ).
pub async fn e_step(
    data: &DataSet,
    parameters: &Parameters,
    rules: &Rules,
    context: &JobContext,
) -> Expectation {
    #[cfg(not(feature = "figures-only"))]
    if let Some(expectation) = super::large::e_step(data, parameters, rules, context).await {
        return expectation;
    }
    let tally = parameters.components.clone().tally(data, &rules.hold);
    let posterior = Posterior::for_tally(data, parameters, &*tally, rules.assignment);
    tally_rows(data, &*parameters.components, tally, posterior, context).await
}

/// πₖ = Nₖ / N, and the components that the tally gives.
pub fn m_step(data: &DataSet, found: &Expectation, old: &Parameters, hold: &Hold) -> Result<Parameters> {
    let weights = match hold.weights {
        true => old.weights.clone(),
        false => found.counts.iter().map(|count| count / data.total()).collect(),
    };
    Ok(Parameters { weights, components: found.tally.refit(&found.counts, hold)? })
}

/// The M step needs the responsibilities only in sums over the rows. So each block's are added to the tally
/// of those sums at once and then forgotten, and memory does not grow with rows × K.
pub async fn tally_rows(
    data: &DataSet,
    components: &dyn Components,
    mut tally: Box<dyn Tally>,
    mut posterior: Posterior<'_>,
    context: &JobContext,
) -> Expectation {
    let cost = BLOCK * posterior.k() * components.cost();
    loop {
        let (mut counts, mut log_likelihood) = (vec![Pair::ZERO; posterior.k()], 0.0);
        for index in 0..posterior.block_count() {
            let (own, responsibilities) = posterior.weighted(index, data.weights());
            log_likelihood += own;
            add_counts(&mut counts, responsibilities);
            tally.add(data, index, responsibilities);
            context.spend(cost).await;
        }
        let counts: Vec<f64> = counts.iter().map(|count| count.reduce_add()).collect();
        if tally.complete(&counts) {
            return Expectation {
                counts,
                tally,
                log_likelihood,
                objective: log_likelihood + components.log_prior(),
            };
        }
    }
}

fn add_counts(counts: &mut [Pair], responsibilities: &[Lanes]) {
    for (count, shares) in counts.iter_mut().zip(responsibilities) {
        *count += shares.fold();
    }
}
