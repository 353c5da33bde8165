//! Each different row once, with the weight of all its copies. Answers, counts and ratings repeat a great deal.

use super::DataSet;
use crate::math::random::Random;

/// Merging pays with this many rows, and this many of them for each one that differs.
const LEAST_ROWS: usize = 1000;
const LEAST_COPIES: usize = 3;

/// A sample of this many times √N rows then has dozens of repeats, so one with under this many rules it out.
const SAMPLED: usize = 8;

impl DataSet {
    /// `None` unless it is far shorter.
    pub fn merged(&self) -> Option<Self> {
        let count = Some(self.row_count()).filter(|&count| count >= LEAST_ROWS)?;
        let random = &mut Random::new(0);
        let mut sample: Vec<usize> = (0..SAMPLED * count.isqrt()).map(|_| random.index(count)).collect();
        sample.sort_by_cached_key(|&row| row as i64);
        sample.dedup();
        if sample.len() - self.copies(sample).len() < SAMPLED {
            return None;
        }
        let mut copies = self.copies((0..count).collect());
        copies.sort_by_cached_key(|own| own.0 as i64);
        let (rows, weights): (Vec<usize>, Vec<f64>) = copies.into_iter().unzip();
        (LEAST_COPIES * rows.len() <= count).then(|| self.reweighted(&rows, &weights))
    }

    /// The first of each set of equal rows, and the set's weight.
    fn copies(&self, mut rows: Vec<usize>) -> Vec<(usize, f64)> {
        rows.sort_by_cached_key(|&row| self.key(row));
        rows.chunk_by(|&a, &b| self.are_same(a, b)).map(|same| (same[0], self.total_of(same))).collect()
    }
}
