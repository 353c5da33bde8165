//! Products of a sparse matrix of ones with a narrow dense one.
//!
//! A sparse row is a list of indices. Each index selects a line of a [`Lookup`], and the numbers on a
//! line (one per component) lie across the SIMD lanes.

use super::lanes::{PAIRS, unrolled};
use super::{BLOCK, Pair};

/// A table with many lines of a few numbers each.
#[derive(Clone)]
pub struct Lookup {
    /// Registers per line.
    width: usize,
    pairs: Vec<Pair>,
}

/// One register of a line, for each row of a block.
pub type ForBlock = [Pair; BLOCK];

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

    /// One number of every line.
    pub fn across_lines_mut(&mut self, number: usize) -> impl Iterator<Item = &mut f64> {
        bytemuck::cast_slice_mut(&mut self.pairs)
            .chunks_exact_mut(2 * self.width)
            .map(move |line| &mut line[number])
    }

    pub fn pairs_mut(&mut self) -> &mut [Pair] {
        &mut self.pairs
    }

    /// Sets one line to the sum of another and a line of `terms`.
    #[inline(always)]
    pub fn set_to_sum(&mut self, line: usize, earlier: usize, terms: &Self, term: usize) {
        let (width, (before, line)) = (self.width, self.pairs.split_at_mut(line * self.width));
        let parts = before[earlier * width..][..width].iter().zip(&terms.pairs[term * width..][..width]);
        line[..width].iter_mut().zip(parts).for_each(|(sum, (&a, &b))| *sum = a + b);
    }

    /// The reverse: adds one line to an earlier one, and to a line of `terms`.
    #[inline(always)]
    pub fn hand_down(&mut self, line: usize, earlier: usize, terms: &mut Self, term: usize) {
        let (width, (before, line)) = (self.width, self.pairs.split_at_mut(line * self.width));
        let parts =
            before[earlier * width..][..width].iter_mut().zip(&mut terms.pairs[term * width..][..width]);
        line[..width].iter().zip(parts).for_each(|(&sum, (a, b))| (*a, *b) = (*a + sum, *b + sum));
    }

    /// Writes the sum of each row's chosen lines to `totals`.
    pub fn sum_lines(&self, chosen: &[&[u32]; BLOCK], totals: &mut [ForBlock]) {
        in_runs!(self.width, sum_run(self, chosen, totals));
    }

    /// Adds each row's `amounts` to its chosen lines.
    pub fn add_to_lines(&mut self, chosen: &[&[u32]; BLOCK], amounts: &[ForBlock]) {
        in_runs!(self.width, add_run(self, chosen, amounts));
    }
}

#[inline(always)]
fn sum_run<const N: usize>(first: usize, table: &Lookup, chosen: &[&[u32]; BLOCK], totals: &mut [ForBlock]) {
    let (width, pairs, totals) = (table.width, &table.pairs[first..], &mut totals[first..][..N]);
    let Some(last) = pairs.len().checked_sub(N) else { return };
    for (row, &chosen) in chosen.iter().enumerate() {
        let mut sums = [Pair::ZERO; N];
        for &index in chosen {
            let line = &pairs[start_of(index, width, last)..][..N];
            unrolled!(|i| if i < N {
                sums[i] += line[i];
            });
        }
        unrolled!(|i| if i < N {
            totals[i][row] = sums[i];
        });
    }
}

#[inline(always)]
fn add_run<const N: usize>(first: usize, table: &mut Lookup, chosen: &[&[u32]; BLOCK], amounts: &[ForBlock]) {
    let (width, pairs, amounts) = (table.width, &mut table.pairs[first..], &amounts[first..][..N]);
    let Some(last) = pairs.len().checked_sub(N) else { return };
    for (row, &chosen) in chosen.iter().enumerate() {
        let held = unrolled!(|i| if i < N { amounts[i][row] } else { Pair::ZERO });
        for &index in chosen {
            let line = &mut pairs[start_of(index, width, last)..][..N];
            unrolled!(|i| if i < N {
                line[i] += held[i];
            });
        }
    }
}

/// This one check spares the two that slicing would make.
#[inline(always)]
fn start_of(line: u32, width: usize, last: usize) -> usize {
    let start = line as usize * width;
    assert!(start <= last);
    start
}
