//! From logarithms to shares that sum to 1, without overflow or underflow.

use super::exp::{exp_of_halves, halves};
use super::lanes::{PAIRS, unrolled};
use super::{BLOCK, Lanes, Pair, both};

/// ln Σₖ exp(scoreₖ) for each row of a block, kept in two parts: `largest + ln(total)`.
#[derive(Clone, Copy)]
pub struct LogSum {
    largest: Lanes,
    /// Between 1 and the number of scores.
    total: Lanes,
}

impl LogSum {
    pub fn of_row(&self, row: usize) -> f64 {
        self.largest.rows()[row] + self.total.rows()[row].ln()
    }

    pub fn weighted_sum(&self, weights: Lanes) -> f64 {
        ((self.largest + self.total.ln()) * weights).sum()
    }

    /// The sum over the first `count` rows. Multiplying the totals first needs only one logarithm.
    pub fn sum(&self, count: usize) -> f64 {
        if count < BLOCK {
            return (0..count).map(|row| self.of_row(row)).sum();
        }
        let product = self.total.0.iter().fold(Pair::ONE, |product, &pair| product * pair).to_array();
        self.largest.sum() + (product[0] * product[1]).ln()
    }
}

/// Replaces each score by exp(score) / Σ exp(score). Each row needs one finite score, and `room` as many lanes.
pub fn softmax(scores: &mut [Lanes], room: &mut [Lanes]) -> LogSum {
    let largest = largest(scores);
    let mut total = Lanes::ZERO;
    for (score, whole) in scores.iter_mut().zip(&mut *room) {
        unrolled!(|i| (score.0[i], whole.0[i]) = halves(score.0[i] - largest.0[i]));
    }
    for (score, whole) in scores.iter_mut().zip(room) {
        *score = Lanes(unrolled!(|i| exp_of_halves(score.0[i], whole.0[i])));
        total += *score;
    }
    let scale = Lanes::splat(1.0) / total;
    for score in scores {
        *score = *score * scale;
    }
    LogSum { largest, total }
}

/// The limit of [`softmax`] for ever sharper scores: the first of the largest gets 1, the others 0.
pub fn hardmax(scores: &mut [Lanes]) -> LogSum {
    let largest = largest(scores);
    let mut unclaimed = Lanes::splat(1.0);
    for score in scores {
        *score = Lanes(unrolled!(|i| score.0[i].simd_eq(largest.0[i]) & unclaimed.0[i]));
        unclaimed = unclaimed - *score;
    }
    LogSum { largest, total: Lanes::splat(1.0) }
}

/// For each row, the index of the first of the largest scores, and that of the next largest.
pub fn two_largest(scores: &[Lanes]) -> [Lanes; 2] {
    let mut indexes = [Lanes::ZERO; 2];
    for pair in 0..PAIRS {
        let ([mut first, mut second], [mut first_at, mut second_at]) = ([both(f64::MIN); 2], [Pair::ZERO; 2]);
        let mut at = Pair::ZERO;
        for score in scores.iter().map(|lanes| lanes.0[pair]) {
            let (is_first, is_second) = (score.simd_gt(first), score.simd_gt(second));
            second_at = is_first.select(first_at, is_second.select(at, second_at));
            (first_at, second) = (is_first.select(at, first_at), second.fast_max(first.fast_min(score)));
            (first, at) = (first.fast_max(score), at + Pair::ONE);
        }
        (indexes[0].0[pair], indexes[1].0[pair]) = (first_at, second_at);
    }
    indexes
}

#[inline(always)]
fn largest(scores: &[Lanes]) -> Lanes {
    let mut largest = scores[0];
    for &score in &scores[1..] {
        largest = largest.max(score);
    }
    largest
}
