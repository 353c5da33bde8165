//! Well-spread centres to start from.

use super::{Family, JobContext, Parameters};
use crate::data::DataSet;
use crate::math::random::{Random, running_totals};
use crate::math::{BLOCK, Lanes};

/// k-means++: each centre is a row, drawn with a chance in proportion to its squared distance from the
/// centres so far. Several are drawn, and the one that leaves the rows nearest is kept.
pub async fn k_means_plus_plus(
    family: &dyn Family,
    data: &DataSet,
    k: usize,
    random: &mut Random,
    context: &JobContext,
) -> Parameters {
    let row_count = data.row_count();
    let draws = 2 + (k as f64).ln() as usize;
    let mut nearest = vec![Lanes::splat(f64::INFINITY); row_count.div_ceil(BLOCK)];
    bytemuck::cast_slice_mut::<_, f64>(&mut nearest)[row_count..].fill(0.0);

    let mut centres = vec![data.draw_row(random)];
    while centres.len() < k {
        let newest = &centres[centres.len() - 1..];
        measure(family, data, newest, &mut nearest, Effect::Keep, context).await;
        let totals = running_totals(&bytemuck::cast_slice(&nearest)[..row_count]);
        let drawn: Vec<usize> = (0..draws).map(|_| random.weighted_index(&totals)).collect();
        let left = measure(family, data, &drawn, &mut nearest, Effect::Try, context).await;
        let best = (0..draws).fold(0, |best, draw| if left[draw] < left[best] { draw } else { best });
        centres.push(drawn[best]);
    }
    Parameters::equally_weighted(k, family.centred_on(data, &centres))
}

#[derive(Clone, Copy)]
enum Effect {
    /// Gives, for each candidate, what `nearest` would add up to with that one as a centre.
    Try,
    /// Makes them centres.
    Keep,
}

/// Measures all rows against some candidates. `nearest` has each row's squared distance from the centres so
/// far, times its weight and up to a factor.
async fn measure(
    family: &dyn Family,
    data: &DataSet,
    centres: &[usize],
    nearest: &mut [Lanes],
    effect: Effect,
    context: &JobContext,
) -> Vec<f64> {
    let components = family.centred_on(data, centres);
    let mut scorer = components.scorer(data);
    let mut scores = vec![Lanes::ZERO; centres.len()];
    // A round component's log density is its peak, less a multiple of the squared distance.
    let peak = |(centre, row): (usize, &usize)| {
        scorer.log_densities(row / BLOCK, &mut scores);
        scores[centre].rows()[row % BLOCK]
    };
    let peaks: Vec<f64> = centres.iter().enumerate().map(peak).collect();
    let mut sums = vec![0.0; centres.len()];
    for (block, nearest) in nearest.iter_mut().enumerate() {
        scorer.log_densities(block, &mut scores);
        let weights = data.weights().map_or(Lanes::splat(1.0), |weights| weights.block(block));
        for ((sum, &peak), &score) in sums.iter_mut().zip(&peaks).zip(&scores) {
            let nearer = ((Lanes::splat(peak) - score).max(Lanes::ZERO) * weights).min(*nearest);
            match effect {
                Effect::Try => *sum += nearer.sum(),
                Effect::Keep => *nearest = nearer,
            }
        }
        context.spend(BLOCK * centres.len() * components.cost()).await;
    }
    sums
}
