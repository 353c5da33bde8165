//! What a row's seen cells say about its hidden ones, when the columns are correlated.
//!
//! With P = Σ⁻¹, d = x − μ, and h and s the hidden and the seen columns, the hidden part of d is Gaussian with the
//! covariance Pₕₕ⁻¹ and the mean −Pₕₕ⁻¹ Pₕₛ dₛ. Only the factor of Pₕₕ is costly, and rows with the same gaps share it.

use std::sync::Arc;

use super::density::Gaussians;
use super::spread::log_peak_of_column;
use crate::data::Points;
use crate::math::linear::{factor, gram, invert_lower, long_dot, solve, upper_triangle};
use crate::math::{BLOCK, Lanes};

/// When the factors take up this many numbers, they are put away and worked out again as they are needed.
const MOST_HELD: usize = 1 << 22;

/// For one pattern and one component, the numbers held are these two and then the factor.
const COUNT: usize = 0;
const LOG_PEAK: usize = 1;
const FACTOR: usize = 2;

pub struct Conditions {
    gaussians: Arc<Gaussians>,
    points: Arc<Points>,
    precisions: Vec<Vec<f64>>,
    held: Vec<f64>,
    /// For each pattern, where its numbers begin in `held`. And the patterns that have any.
    places: Vec<Option<u32>>,
    placed: Vec<usize>,
    /// For each component, Σₙ γₙₖ times the covariance of row n's hidden cells.
    doubts: Vec<Vec<f64>>,
}

impl Conditions {
    pub fn new(gaussians: Arc<Gaussians>, points: Arc<Points>) -> Self {
        let precisions = gaussians.spreads.iter().map(|spread| gram(&spread.whitener)).collect();
        let (places, doubts) =
            (vec![None; points.patterns().hidden.count()], vec![vec![]; gaussians.means.len()]);
        Self { gaussians, points, precisions, held: vec![], places, placed: vec![], doubts }
    }

    /// `rows` has the block once for each component, with that one's mean in the gaps. Moves those cells to their
    /// expected values, and sets `hidden_peaks` to their log density there.
    pub fn complete(&mut self, block: usize, rows: &mut [Lanes], hidden_peaks: &mut [Lanes]) {
        let (points, size) = (self.points.clone(), self.points.column_count());
        let (mut differences, mut shifts) = (vec![0.0; size], vec![]);
        for (lane, pattern) in gapped_lanes(&points, block) {
            let (hidden, place) = (points.patterns().hidden.list(pattern), self.place_of(pattern));
            let held = self.held[place..].chunks(FACTOR + hidden.len().pow(2));
            for (k, (row, held)) in rows.chunks_mut(size).zip(held).enumerate() {
                for ((difference, x), mean) in differences.iter_mut().zip(&*row).zip(&self.gaussians.means[k])
                {
                    *difference = x.rows()[lane] - mean;
                }
                shifts.clear();
                shifts.extend(
                    hidden.iter().map(|&i| long_dot(&self.precisions[k][i as usize * size..], &differences)),
                );
                solve(&held[FACTOR..], &mut shifts);
                hidden.iter().zip(&shifts).for_each(|(&i, shift)| row[i as usize].rows_mut()[lane] -= shift);
                hidden_peaks[k].rows_mut()[lane] = held[LOG_PEAK];
            }
        }
    }

    /// Adds a block's responsibilities to the counts of its patterns.
    pub fn count(&mut self, block: usize, responsibilities: &[Lanes]) {
        let points = self.points.clone();
        for (lane, pattern) in gapped_lanes(&points, block) {
            let (hidden, place) = (points.patterns().hidden.list(pattern), self.place_of(pattern));
            for (held, shares) in
                self.held[place..].chunks_mut(FACTOR + hidden.len().pow(2)).zip(responsibilities)
            {
                held[COUNT] += shares.rows()[lane];
            }
        }
    }

    /// Hands over the sums of the hidden cells' covariances. That of a component with none is empty.
    pub fn take_doubts(&mut self) -> Vec<Vec<f64>> {
        self.put_away();
        self.held = vec![];
        self.doubts.iter_mut().map(std::mem::take).collect()
    }

    fn place_of(&mut self, pattern: usize) -> usize {
        if let Some(place) = self.places[pattern] {
            return place as usize;
        }
        if self.held.len() > MOST_HELD {
            self.put_away();
        }
        let (hidden, size) = (self.points.patterns().hidden.list(pattern), self.points.column_count());
        let (place, count) = (self.held.len(), hidden.len());
        self.held.resize(place + self.precisions.len() * (FACTOR + count * count), 0.0);
        for (k, held) in self.held[place..].chunks_mut(FACTOR + count * count).enumerate() {
            let (root, at) = (&mut held[FACTOR..], |i: usize, j: usize| i * size + hidden[j] as usize);
            if !factor(root, count, 1e-6, |i, j| self.precisions[k][at(hidden[i] as usize, j)]) {
                // Hidden columns that follow from one another lose their digits in P, but not in its factor.
                let upper = upper_triangle(size, count, &|i, j| self.gaussians.spreads[k].whitener[at(i, j)]);
                root.iter_mut()
                    .enumerate()
                    .for_each(|(at, entry)| *entry = upper[at % count * count + at / count]);
            }
            held[LOG_PEAK] = match count == size {
                true => self.gaussians.spreads[k].log_peak(),
                false => root.iter().step_by(count + 1).copied().map(log_peak_of_column).sum(),
            };
        }
        self.places[pattern] = Some(place as u32);
        self.placed.push(pattern);
        place
    }

    /// Moves the counts into the `doubts`, and forgets the factors.
    fn put_away(&mut self) {
        let (size, mut rest) = (self.points.column_count(), &self.held[..]);
        for pattern in self.placed.drain(..) {
            self.places[pattern] = None;
            let hidden = self.points.patterns().hidden.list(pattern);
            for doubt in &mut self.doubts {
                let held;
                (held, rest) = rest.split_at(FACTOR + hidden.len().pow(2));
                if held[COUNT] > 0.0 {
                    doubt.resize(size * size, 0.0);
                    for (&i, row) in
                        hidden.iter().zip(gram(&invert_lower(&held[FACTOR..])).chunks(hidden.len()))
                    {
                        let doubt = &mut doubt[i as usize * size..];
                        hidden
                            .iter()
                            .zip(row)
                            .for_each(|(&j, entry)| doubt[j as usize] += held[COUNT] * entry);
                    }
                }
            }
        }
        self.held.clear();
    }
}

/// The lanes of a block that have gaps, with their patterns.
fn gapped_lanes(points: &Points, block: usize) -> impl Iterator<Item = (usize, usize)> {
    let patterns = points.patterns().of_row[block * BLOCK..][..BLOCK].iter().map(|&pattern| pattern as usize);
    patterns.enumerate().filter(|lane| lane.1 > 0)
}
