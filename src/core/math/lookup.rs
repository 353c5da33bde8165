//! Products of a sparse matrix of ones with a narrow dense one.
//!
//! A sparse row is a list of indices. Each index selects a line of a [`Lookup`], and the numbers on a
//! line (one per component) lie across the SIMD lanes.

use super::Pair;
use super::lanes::{PAIRS, unrolled};

/// A table with many lines of a few numbers each.
pub struct Lookup {
    /// Registers per line.
    width: usize,
    pairs: Vec<Pair>,
}

/// Calls `kernel::<N>` on each run of N ≤ `PAIRS` registers, so that a run can stay in registers.
macro_rules! in_runs {
    ($width:expr, $kernel:ident($($argument:expr),*)) => {
        for first in (0..$width).step_by(PAIRS) {
            match $width - first {
                1 => $kernel::<1>(first, $($argument),*),
                2 => $kernel::<2>(first, $($argument),*),
                3 => $kernel::<3>(first, $($argument),*),
                4 => $kernel::<4>(first, $($argument),*),
                5 => $kernel::<5>(first, $($argument),*),
                _ => $kernel::<PAIRS>(first, $($argument),*),
            }
        }
    };
}

impl Lookup {
    pub fn zeros(lines: usize, numbers: usize) -> Self {
        let width = numbers.div_ceil(2);
        Self { width, pairs: vec![Pair::ZERO; lines * width] }
    }

    pub fn line(&self, index: usize) -> &[Pair] {
        &self.pairs[index * self.width..][..self.width]
    }

    pub fn line_mut(&mut self, index: usize) -> &mut [Pair] {
        &mut self.pairs[index * self.width..][..self.width]
    }

    /// One number of every line.
    pub fn across_lines_mut(&mut self, number: usize) -> impl Iterator<Item = &mut f64> {
        bytemuck::cast_slice_mut(&mut self.pairs)
            .chunks_exact_mut(2 * self.width)
            .map(move |line| &mut line[number])
    }

    pub fn pairs_mut(&mut self) -> &mut [Pair] {
        &mut self.pairs
    }

    /// Writes the sum of the chosen lines to `total`.
    pub fn sum_lines(&self, chosen: &[u32], total: &mut [Pair]) {
        in_runs!(self.width, sum_run(self, chosen, total));
    }

    /// Adds `amounts` to each of the chosen lines.
    pub fn add_to_lines(&mut self, chosen: &[u32], amounts: &[Pair]) {
        in_runs!(self.width, add_run(self, chosen, amounts));
    }
}

#[inline(always)]
fn sum_run<const N: usize>(first: usize, table: &Lookup, chosen: &[u32], total: &mut [Pair]) {
    let (width, pairs) = (table.width, table.pairs.get(first..).unwrap_or_default());
    let mut sums = [Pair::ZERO; N];
    let Some(last) = pairs.len().checked_sub(N) else { return total[first..][..N].fill(Pair::ZERO) };
    for &index in chosen {
        let at = index as usize * width;
        assert!(at <= last);
        let line = &pairs[at..][..N];
        unrolled!(|i| if i < N {
            sums[i] += line[i];
        });
    }
    total[first..][..N].copy_from_slice(&sums);
}

#[inline(always)]
fn add_run<const N: usize>(first: usize, table: &mut Lookup, chosen: &[u32], amounts: &[Pair]) {
    let (width, pairs) = (table.width, table.pairs.get_mut(first..).unwrap_or_default());
    let mut held = [Pair::ZERO; N];
    held.copy_from_slice(&amounts[first..][..N]);
    let Some(last) = pairs.len().checked_sub(N) else { return };
    for &index in chosen {
        let at = index as usize * width;
        assert!(at <= last);
        let line = &mut pairs[at..][..N];
        unrolled!(|i| if i < N {
            line[i] += held[i];
        });
    }
}
