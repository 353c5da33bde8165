//! Well-spread centres to start from.

use std::ops::Range;
use std::sync::Arc;

use super::team::part_count;
use super::{Components, Family, JobContext, Parameters};
use crate::data::DataSet;
use crate::math::random::{Random, running_totals};
use crate::math::{BLOCK, Lanes, Pair};

/// k-means++: each centre is a row, drawn with a chance in proportion to its squared distance from the
/// centres so far. Several are drawn, and the one that leaves the rows nearest is kept.
pub async fn k_means_plus_plus(
    family: &dyn Family,
    data: &DataSet,
    k: usize,
    random: &mut Random,
    context: &JobContext,
) -> Parameters {
    let (draws, blocks) = (2 + (k as f64).ln() as usize, data.row_count().div_ceil(BLOCK));
    // Each row's squared distance from the centres so far, times its weight and up to a factor.
    let mut nearest = vec![Lanes::splat(f64::INFINITY); blocks];
    bytemuck::cast_slice_mut::<_, f64>(&mut nearest)[data.row_count()..].fill(0.0);

    let mut centres = vec![data.draw_row(random)];
    while centres.len() < k {
        let newest = Candidates::new(family, data, &centres[centres.len() - 1..]);
        let mut sums = Vec::with_capacity(blocks);
        let mut keep = |block: usize, distances: &[Lanes]| {
            nearest[block] = distances[0].min(nearest[block]);
            sums.push(nearest[block].sum());
        };
        newest.measure(0..blocks, context, &mut keep).await;

        let totals = running_totals(&sums);
        let drawn: Vec<usize> =
            (0..draws).map(|_| draw(&nearest, &totals, random).min(data.row_count() - 1)).collect();
        let left = Candidates::new(family, data, &drawn).left(&nearest, context).await;
        let best = (0..draws).fold(0, |best, draw| if left[draw] < left[best] { draw } else { best });
        centres.push(drawn[best]);
    }
    Parameters::equally_weighted(k, family.centred_on(data, &centres))
}

/// A row, with a chance in proportion to its weight, given the running totals of the blocks.
fn draw(weights: &[Lanes], totals: &[f64], random: &mut Random) -> usize {
    let target = random.uniform() * totals[totals.len() - 1];
    let block = totals[..totals.len() - 1].partition_point(|&total| total <= target);
    let rest = target - block.checked_sub(1).map_or(0.0, |before| totals[before]);
    block * BLOCK
        + running_totals(&weights[block].rows()[..BLOCK - 1]).partition_point(|&total| total <= rest)
}

/// Rows that may become centres.
struct Candidates<'a> {
    data: &'a DataSet,
    components: Arc<dyn Components>,
    peaks: Vec<f64>,
}

impl<'a> Candidates<'a> {
    fn new(family: &dyn Family, data: &'a DataSet, rows: &[usize]) -> Self {
        let components = family.centred_on(data, rows);
        let (mut scorer, mut scores) = (components.scorer(data), vec![Lanes::ZERO; rows.len()]);
        let peak = |(candidate, row): (usize, &usize)| {
            scorer.log_densities(row / BLOCK, &mut scores);
            scores[candidate].rows()[row % BLOCK]
        };
        Self { data, peaks: rows.iter().enumerate().map(peak).collect(), components }
    }

    /// For each, what `nearest` would add up to with that one as a centre.
    async fn left(&self, nearest: &[Lanes], context: &JobContext) -> Vec<f64> {
        let of_part = async |blocks: Range<usize>| {
            let mut sums = vec![Pair::ZERO; self.peaks.len()];
            let mut add = |block: usize, distances: &[Lanes]| {
                sums.iter_mut().zip(distances).for_each(|(sum, own)| *sum += own.min(nearest[block]).fold());
            };
            self.measure(blocks, context, &mut add).await;
            Vec::from_iter(sums.iter().map(|sum| sum.reduce_add()))
        };
        let parts = context
            .in_parts(self.data, part_count(self.data, &*self.components, self.peaks.len()), of_part)
            .await;
        (0..self.peaks.len()).map(|candidate| parts.iter().map(|sums| sums[candidate]).sum()).collect()
    }

    /// A round component's log density is its peak, less a multiple of the squared distance.
    async fn measure(
        &self,
        blocks: Range<usize>,
        context: &JobContext,
        visit: &mut dyn FnMut(usize, &[Lanes]),
    ) {
        let (mut scorer, mut scores) =
            (self.components.scorer(self.data), vec![Lanes::ZERO; self.peaks.len()]);
        let cost = BLOCK * scores.len() * self.components.cost();
        for block in blocks {
            scorer.log_densities(block, &mut scores);
            let weights = self.data.weights().map_or(Lanes::splat(1.0), |weights| weights.block(block));
            for (score, &peak) in scores.iter_mut().zip(&self.peaks) {
                *score = (Lanes::splat(peak) - *score).max(Lanes::ZERO) * weights;
            }
            visit(block, &scores);
            context.spend(cost).await;
        }
    }
}
