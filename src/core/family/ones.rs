//! Sums over the ones of each row. Bits and categories need nothing else from their rows.

use std::sync::Arc;

use crate::data::Bits;
use crate::em::Scorer;
use crate::math::lookup::Lookup;
use crate::math::{BLOCK, Lanes, Pair};

/// Stands for ln 0. It is low enough to outweigh any evidence, and being finite it keeps 0 · ln 0 at 0
/// and gives a row that no component can produce to those that it contradicts least.
pub const IMPOSSIBLE: f64 = -1e5;

/// Scores a row as a row of zeros, plus a term for each of its ones.
pub struct OnesScorer {
    pub bits: Arc<Bits>,
    blank: Vec<f64>,
    /// The sum of the terms over the columns of each pattern.
    patterns: Lookup,
    inked: Vec<Pair>,
}

impl OnesScorer {
    /// `terms` has a line for each column.
    pub fn new(bits: Arc<Bits>, blank: Vec<f64>, terms: &Lookup) -> Self {
        let mut patterns = Lookup::zeros(bits.pattern_count(), blank.len());
        for pattern in 0..bits.pattern_count() {
            terms.sum_lines(bits.columns_of(pattern), patterns.line_mut(pattern));
        }
        Self { bits, patterns, inked: vec![Pair::ZERO; blank.len().div_ceil(2)], blank }
    }
}

impl Scorer for OnesScorer {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        for (lane, row) in rows_of(&self.bits, block) {
            self.patterns.sum_lines(self.bits.patterns_of(row), &mut self.inked);
            let inked: &[f64] = bytemuck::cast_slice(&self.inked);
            for ((out, blank), inked) in out.iter_mut().zip(&self.blank).zip(inked) {
                out.rows_mut()[lane] = blank + inked;
            }
        }
    }
}

pub struct OnesTally {
    pub bits: Arc<Bits>,
    /// For each pattern and component, Σₙ γₙₖ over the rows that have the pattern.
    patterns: Lookup,
    shares: Vec<Pair>,
}

impl OnesTally {
    pub fn new(bits: Arc<Bits>, k: usize) -> Self {
        Self {
            patterns: Lookup::zeros(bits.pattern_count(), k),
            shares: vec![Pair::ZERO; k.div_ceil(2)],
            bits,
        }
    }

    pub fn add(&mut self, block: usize, responsibilities: &[Lanes]) {
        for (lane, row) in rows_of(&self.bits, block) {
            for (share, lanes) in bytemuck::cast_slice_mut(&mut self.shares).iter_mut().zip(responsibilities)
            {
                *share = lanes.rows()[lane];
            }
            self.patterns.add_to_lines(self.bits.patterns_of(row), &self.shares);
        }
    }

    /// A line for each column, with Σₙ γₙₖ over the rows that have a 1 in it.
    pub fn by_column(&self) -> Lookup {
        let mut ones = Lookup::zeros(self.bits.width(), 2 * self.shares.len());
        for pattern in 0..self.bits.pattern_count() {
            ones.add_to_lines(self.bits.columns_of(pattern), self.patterns.line(pattern));
        }
        ones
    }
}

/// The lane and the index of each row in a block.
pub fn rows_of(bits: &Bits, block: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..BLOCK).zip(block * BLOCK..bits.row_count())
}
