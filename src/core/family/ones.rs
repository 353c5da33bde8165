//! Sums over the ones of each row. Bits and categories need nothing else from their rows.

use std::sync::Arc;

use crate::data::Bits;
use crate::em::Scorer;
use crate::math::lanes::unrolled;
use crate::math::lookup::{ForBlock, Lookup};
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
    inked: Vec<ForBlock>,
}

impl OnesScorer {
    /// `terms` has a line for each column.
    pub fn new(bits: Arc<Bits>, blank: Vec<f64>, terms: &Lookup) -> Self {
        let mut patterns = Lookup::zeros(bits.patterns().len(), blank.len());
        for (at, pattern) in bits.patterns().iter().enumerate().skip(1) {
            patterns.set_to_sum(at, pattern.earlier as usize, terms, pattern.column as usize);
        }
        Self { bits, patterns, inked: vec![[Pair::ZERO; BLOCK]; blank.len().div_ceil(2)], blank }
    }
}

impl Scorer for OnesScorer {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        self.patterns.sum_lines(&patterns_in(&self.bits, block), &mut self.inked);
        for (k, (out, &blank)) in out.iter_mut().zip(&self.blank).enumerate() {
            let own = &bytemuck::cast_slice(&self.inked[k / 2])[k % 2..][..2 * BLOCK - 1];
            *out = Lanes(unrolled!(|i| Pair::from_array([own[4 * i], own[4 * i + 2]]))) + blank;
        }
    }
}

pub struct OnesTally {
    pub bits: Arc<Bits>,
    /// For each pattern and component, Σₙ γₙₖ over the rows that have the pattern.
    patterns: Lookup,
    shares: Vec<ForBlock>,
}

impl OnesTally {
    pub fn new(bits: Arc<Bits>, k: usize) -> Self {
        Self {
            patterns: Lookup::zeros(bits.patterns().len(), k),
            shares: vec![[Pair::ZERO; BLOCK]; k.div_ceil(2)],
            bits,
        }
    }

    pub fn add(&mut self, block: usize, responsibilities: &[Lanes]) {
        for (shares, two) in self.shares.iter_mut().zip(responsibilities.chunks(2)) {
            let both = two[0].rows().iter().zip(two[two.len() - 1].rows());
            shares
                .iter_mut()
                .zip(both)
                .for_each(|(shares, (&even, &odd))| *shares = Pair::from_array([even, odd]));
        }
        self.patterns.add_to_lines(&patterns_in(&self.bits, block), &self.shares);
    }

    pub fn sums(&mut self) -> Vec<&mut [f64]> {
        vec![bytemuck::cast_slice_mut(self.patterns.pairs_mut())]
    }

    /// A line for each column, with Σₙ γₙₖ over the rows that have a 1 in it.
    pub fn by_column(&self) -> Lookup {
        let mut ones = Lookup::zeros(self.bits.width(), 2 * self.shares.len());
        let mut patterns = self.patterns.clone();
        for (at, pattern) in self.bits.patterns().iter().enumerate().skip(1).rev() {
            patterns.hand_down(at, pattern.earlier as usize, &mut ones, pattern.column as usize);
        }
        ones
    }
}

/// Each part of a pass works out and hands over every pattern's sums, so it needs many more rows than there are patterns.
pub fn least_part(bits: &Bits) -> usize {
    8 * bits.patterns().len()
}

/// The patterns of each row in a block. Past the last row there are none.
#[inline(always)]
fn patterns_in(bits: &Bits, block: usize) -> [&[u32]; BLOCK] {
    let mut patterns = [&[][..]; BLOCK];
    rows_of(bits, block).for_each(|(lane, row)| patterns[lane] = bits.patterns_of(row));
    patterns
}

/// The lane and the index of each row in a block.
pub fn rows_of(bits: &Bits, block: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..BLOCK).zip(block * BLOCK..bits.row_count())
}
