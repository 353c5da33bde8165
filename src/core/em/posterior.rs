//! Bayes' rule, a block of rows at a time.

use std::ops::Range;

use super::team::part_count;
use super::{Assignment, JobContext, Parameters, Scorer, Tally};
use crate::data::{DataSet, Weights};
use crate::math::softmax::{LogSum, hardmax, softmax, two_largest};
use crate::math::{BLOCK, Lanes};

/// The responsibilities γₙₖ = πₖ pₖ(xₙ) / Σⱼ πⱼ pⱼ(xₙ), computed on demand.
pub struct Posterior<'a> {
    scorer: Box<dyn Scorer + 'a>,
    log_weights: Vec<f64>,
    /// Those of the components that it was narrowed to.
    near_weights: Vec<f64>,
    row_count: usize,
    assignment: Assignment,
    shares: Vec<Lanes>,
    room: Vec<Lanes>,
}

/// Bayes' rule applied to one block of rows.
pub struct Block<'a> {
    /// γₙₖ, one `Lanes` per component. It is 0 past the last row.
    pub responsibilities: &'a [Lanes],
    /// ln p(xₙ), the logarithm of the denominator.
    pub log_densities: LogSum,
    /// How many of the lanes hold a row.
    pub row_count: usize,
}

impl<'a> Posterior<'a> {
    pub fn new(
        scorer: Box<dyn Scorer + 'a>,
        weights: &[f64],
        row_count: usize,
        assignment: Assignment,
    ) -> Self {
        let log_weights: Vec<f64> = weights.iter().map(|weight| weight.ln()).collect();
        let (near_weights, shares) = (log_weights.clone(), vec![Lanes::ZERO; weights.len()]);
        Self { scorer, log_weights, near_weights, row_count, assignment, room: shares.clone(), shares }
    }

    /// The responsibilities that a tally asks for.
    pub fn for_tally(
        data: &DataSet,
        parameters: &Parameters,
        tally: &dyn Tally,
        assignment: Assignment,
    ) -> Self {
        let scorer = tally.scorer(data).unwrap_or_else(|| parameters.components.scorer(data));
        Self::new(scorer, &parameters.weights, data.row_count(), assignment)
    }

    pub fn log_weights(&self) -> &[f64] {
        &self.log_weights
    }

    /// See [`Scorer::narrow`].
    pub fn narrow(&mut self, near: &[usize]) {
        self.scorer.narrow(near);
        self.shares.resize(near.len(), Lanes::ZERO);
        self.near_weights.clear();
        self.near_weights.extend(near.iter().map(|&k| self.log_weights[k]));
    }

    pub fn k(&self) -> usize {
        self.log_weights.len()
    }

    pub fn block_count(&self) -> usize {
        self.row_count.div_ceil(BLOCK)
    }

    /// See [`Scorer::guess`].
    pub fn guess(&mut self, put: &mut dyn FnMut(usize, Lanes)) {
        self.scorer.guess(&self.shares, put);
    }

    /// For the M step: Σₙ wₙ ln p(xₙ) over a block, and wₙ γₙₖ.
    pub fn weighted(&mut self, block: usize, weights: Option<&Weights>) -> (f64, &[Lanes]) {
        let found = self.block(block);
        let Some(weights) = weights.map(|weights| weights.block(block)) else {
            return (found.log_densities.sum(found.row_count), &self.shares);
        };
        let log_likelihood = found.log_densities.weighted_sum(weights);
        self.shares.iter_mut().for_each(|share| *share = *share * weights);
        (log_likelihood, &self.shares)
    }

    /// Densities underflow, so the numerators stay logarithms until they are normalised.
    fn score(&mut self, block: usize) {
        self.scorer.log_densities(block, &mut self.shares);
        for (share, &log_weight) in self.shares.iter_mut().zip(&self.near_weights) {
            *share = *share + log_weight;
        }
    }

    pub fn block(&mut self, block: usize) -> Block<'_> {
        self.score(block);
        let log_densities = match self.assignment {
            Assignment::Soft => softmax(&mut self.shares, &mut self.room),
            Assignment::Hard => hardmax(&mut self.shares),
        };
        let row_count = BLOCK.min(self.row_count - block * BLOCK);
        if row_count < BLOCK {
            self.shares.iter_mut().for_each(|share| share.rows_mut()[row_count..].fill(0.0));
        }
        Block { responsibilities: &self.shares, log_densities, row_count }
    }
}

impl Block<'_> {
    /// The responsibilities for one row of the block.
    pub fn shares(&self, row: usize) -> impl Iterator<Item = f64> {
        self.responsibilities.iter().map(move |lanes| lanes.rows()[row])
    }

    /// The component of each row, after a hard assignment.
    pub fn labels(&self) -> impl Iterator<Item = usize> {
        (0..self.row_count).map(|row| self.shares(row).position(|share| share > 0.0).unwrap_or(0))
    }

    /// Adds the block's responsibilities to a list, one row after another.
    pub fn append_shares(&self, list: &mut Vec<f64>) {
        (0..self.row_count).for_each(|row| list.extend(self.shares(row)));
    }
}

impl Parameters {
    /// For each row, the most responsible component and the next.
    pub async fn likeliest(&self, data: &DataSet, context: &JobContext) -> Vec<[u16; 2]> {
        let (components, k) = (&*self.components, self.weights.len());
        let of_part = async |blocks: Range<usize>| {
            let mut posterior =
                Posterior::new(components.scorer(data), &self.weights, data.row_count(), Assignment::Hard);
            let mut found = Vec::with_capacity(blocks.len() * BLOCK);
            for block in blocks {
                posterior.score(block);
                let [first, second] = two_largest(&posterior.shares);
                found.extend(
                    first
                        .rows()
                        .iter()
                        .zip(second.rows())
                        .map(|(&first, &second)| [first as u16, second as u16]),
                );
                context.spend(BLOCK * k * components.cost()).await;
            }
            found
        };
        let mut found = context.in_parts(data, part_count(data, components, k), of_part).await.concat();
        found.truncate(data.row_count());
        found
    }
}
