//! Skips the rows whose weights are too small to change a weighted sum.
//!
//! Where groups lie well apart, a row matters to one component and not to the others. But a block mixes
//! rows of all groups, so each component's own rows are first gathered into blocks of their own.

use super::lanes::unrolled;
use super::moments::Moments;
use super::{BLOCK, Lanes, Pair};

/// A weight this much smaller than the sum of those before it is far below that sum's last digit.
const NEGLIGIBLE: f64 = 1e-20;

/// Stands between the rows and their [`Moments`].
pub struct Gatherer {
    /// Empty if gathering could never pay.
    sets: Vec<Waiting>,
    /// With more weights than this in a block, it is quicker to take them all than to pick them out.
    most_gathered: usize,
}

/// The rows of one set of weights that do not fill a block yet.
#[derive(Clone)]
struct Waiting {
    block: Vec<Lanes>,
    weights: Lanes,
    count: usize,
    /// At most the sum of the set's weights so far, in two parts.
    total: Pair,
    /// A bit for each row of the latest block that matters.
    chosen: u32,
}

impl Gatherer {
    pub fn new(moments: &Moments) -> Self {
        let (sets, columns) = (moments.centres.len(), moments.centres[0].len());
        // Rough processor cycles, to add a block to one set's sums and to move one row.
        let (adding, moving) = (5 * moments.sums_per_set(), 2 * columns + 20);
        let none = Waiting { block: vec![], weights: Lanes::ZERO, count: 0, total: Pair::ZERO, chosen: 0 };
        let most_gathered = sets * adding / (moving + adding / BLOCK);
        // Every row matters to some set, so a block has at least that many weights.
        Self { sets: vec![none; if most_gathered > BLOCK { sets } else { 0 }], most_gathered }
    }

    /// Adds a block of rows now or later, with one `Lanes` of weights for each set.
    pub fn add(&mut self, moments: &mut Moments, block: &[Lanes], weights: &[Lanes]) {
        if !self.choose(weights) {
            return moments.add(0, block, weights);
        }
        for (set, (waiting, weights)) in self.sets.iter_mut().zip(weights).enumerate() {
            while waiting.chosen != 0 {
                let row = waiting.chosen.trailing_zeros() as usize;
                waiting.chosen &= waiting.chosen - 1;
                waiting.push(block, row, weights.rows()[row]);
                if waiting.count == BLOCK {
                    waiting.add_to(moments, set);
                }
            }
        }
    }

    /// Adds the rows that are still waiting.
    pub fn flush(&mut self, moments: &mut Moments) {
        for (set, mut waiting) in self.sets.drain(..).enumerate() {
            if waiting.count > 0 {
                waiting.add_to(moments, set);
            }
        }
    }

    /// Marks the rows that matter to each set, unless there are too many.
    fn choose(&mut self, weights: &[Lanes]) -> bool {
        let mut count = 0;
        let is_within = |(waiting, weights): (&mut Waiting, &Lanes)| {
            waiting.total += weights.fold();
            let least = waiting.total * NEGLIGIBLE;
            let [a, b, c, d, e, f] = unrolled!(|i| weights.0[i].simd_gt(least).to_bitmask() << (2 * i));
            waiting.chosen = a | b | c | d | e | f;
            count += waiting.chosen.count_ones() as usize;
            count <= self.most_gathered
        };
        !self.sets.is_empty() && self.sets.iter_mut().zip(weights).all(is_within)
    }
}

impl Waiting {
    #[inline(always)]
    fn push(&mut self, block: &[Lanes], row: usize, weight: f64) {
        if self.block.is_empty() {
            self.block = block.to_vec();
        }
        let place = self.count;
        self.weights.rows_mut()[place] = weight;
        for (target, source) in self.block.iter_mut().zip(block) {
            target.rows_mut()[place] = source.rows()[row];
        }
        self.count += 1;
    }

    fn add_to(&mut self, moments: &mut Moments, set: usize) {
        moments.add(set, &self.block, &[self.weights]);
        (self.weights, self.count) = (Lanes::ZERO, 0);
    }
}
