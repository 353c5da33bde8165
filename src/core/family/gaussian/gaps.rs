//! The E step for rows with gaps (Dempster, Laird and Rubin, 1977; Ghahramani and Jordan, 1994).
//!
//! Each component fills a row's gaps with their expected values. Since p(seen) = p(seen, hidden) / p(hidden | seen)
//! wherever the hidden cells are, the density of the seen cells is that of the completed row, over the peak of the hidden
//! ones. The M step takes the completed rows, and adds the covariance that their filled cells lack.

use std::sync::Arc;

use super::condition::Conditions;
use super::density::{Density, Gaussians};
use super::spread::{Form, Spread, log_peak_of_column};
use crate::WHOLE_TABLES;
use crate::data::Points;
use crate::em::Scorer;
use crate::math::{BLOCK, Lanes};

/// One component's share of the gaps.
pub struct Unseen {
    /// For each column, Σₙ γₙₖ over its gaps.
    pub counts: Vec<f64>,
    /// Σₙ γₙₖ times the covariance of row n's gaps, in the form of the component's spread. It may be empty if that is 0.
    pub doubt: Vec<f64>,
}

/// One block of rows, as each component sees it.
pub struct Completion {
    density: Density,
    points: Arc<Points>,
    /// Only where columns are correlated. If not, a gap has its column's own mean and variance.
    conditions: Option<Conditions>,
    column_peaks: Vec<f64>,
    latest: Option<usize>,
    /// The number of gaps in each row.
    pub gaps: Lanes,
    /// The completed block, once for each component, unless it has no gaps.
    rows: Vec<Lanes>,
    /// For each component, the log density of the completed rows, and that of their hidden cells.
    whole: Vec<Lanes>,
    hidden_peaks: Vec<Lanes>,
    /// For each component and column, Σₙ γₙₖ over the gaps.
    counts: Vec<f64>,
}

impl Completion {
    pub fn new(gaussians: Arc<Gaussians>, points: Arc<Points>) -> Self {
        let (k, is_correlated) = (gaussians.means.len(), gaussians.spreads[0].form == Form::Matrix);
        let conditions =
            (points.has_gaps() && is_correlated).then(|| Conditions::new(gaussians.clone(), points.clone()));
        let uncorrelated = gaussians.spreads.iter().filter(|_| points.has_gaps() && !is_correlated);
        let column_peaks: Vec<f64> =
            uncorrelated.flat_map(|spread| spread.diagonal()).map(log_peak_of_column).collect();
        Self {
            counts: vec![0.0; if points.has_gaps() { k * points.column_count() } else { 0 }],
            density: Density::new(gaussians),
            points,
            conditions,
            column_peaks,
            latest: None,
            gaps: Lanes::ZERO,
            rows: vec![],
            whole: vec![Lanes::ZERO; k],
            hidden_peaks: vec![Lanes::ZERO; k],
        }
    }

    pub fn move_to(&mut self, index: usize) {
        if self.latest.replace(index) == Some(index) {
            return;
        }
        let block = self.points.block(index);
        if self.points.has_gaps() {
            self.gaps = block.iter().fold(Lanes::ZERO, |gaps, x| gaps + x.gaps());
            self.hidden_peaks.fill(Lanes::ZERO);
            self.rows.clear();
        }
        if !WHOLE_TABLES || self.gaps == Lanes::ZERO {
            return self.density.write(block, 0, &mut self.whole);
        }
        for mean in &self.density.gaussians.means {
            self.rows.extend(block.iter().zip(mean).map(|(x, &mean)| x.or(mean)));
        }
        if let Some(conditions) = self.conditions.as_mut().filter(|_| WHOLE_TABLES) {
            conditions.complete(index, &mut self.rows, &mut self.hidden_peaks);
        }
        for (sum, peaks) in self.hidden_peaks.iter_mut().zip(self.column_peaks.chunks(block.len())) {
            *sum = block.iter().zip(peaks).fold(Lanes::ZERO, |sum, (x, &peak)| sum + x.gaps() * peak);
        }
        self.density.write(&self.rows, block.len(), &mut self.whole);
    }

    /// The block as one component completes it, unless it has no gaps.
    pub fn rows(&self, k: usize) -> Option<&[Lanes]> {
        let size = self.points.column_count();
        (!self.rows.is_empty()).then(|| &self.rows[k * size..][..size])
    }

    /// The log density of the seen cells at the mean, and their squared distance from it.
    pub fn peak_and_distance(&self, k: usize) -> (Lanes, Lanes) {
        let peak = Lanes::splat(self.density.log_peaks[k]);
        (peak - self.hidden_peaks[k], (peak - self.whole[k]) * 2.0)
    }

    pub fn column_count(&self) -> usize {
        self.points.column_count()
    }

    /// Notes how much of the block's gaps is each component's.
    pub fn count(&mut self, responsibilities: &[Lanes]) {
        let Some(index) = self.latest.filter(|_| !self.rows.is_empty()) else { return };
        if let Some(conditions) = self.conditions.as_mut().filter(|_| WHOLE_TABLES) {
            conditions.count(index, responsibilities);
        }
        let block = self.points.block(index);
        for (counts, &shares) in self.counts.chunks_mut(block.len()).zip(responsibilities) {
            counts.iter_mut().zip(block).for_each(|(count, x)| *count += (x.gaps() * shares).sum());
        }
    }

    /// Hands over what was counted, for each component. There is nothing if the rows have no gaps.
    pub fn take_unseen(&mut self) -> Vec<Unseen> {
        let mut doubts = self
            .conditions
            .as_mut()
            .filter(|_| WHOLE_TABLES)
            .map(|conditions| conditions.take_doubts().into_iter());
        let of_component = |(counts, spread): (&mut [f64], &Spread)| {
            let counts: Vec<f64> = counts.iter_mut().map(std::mem::take).collect();
            let alone = || {
                spread.covariance().iter().zip(&counts).map(|(variance, count)| variance * count).collect()
            };
            Unseen { doubt: doubts.as_mut().and_then(Iterator::next).unwrap_or_else(alone), counts }
        };
        self.counts
            .chunks_mut(self.points.column_count().max(1))
            .zip(&self.density.gaussians.spreads)
            .map(of_component)
            .collect()
    }
}

impl Scorer for Completion {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        self.move_to(block);
        for ((out, &whole), &hidden) in out.iter_mut().zip(&self.whole).zip(&self.hidden_peaks) {
            *out = whole - hidden;
        }
    }

    fn guess(&mut self, responsibilities: &[Lanes], put: &mut dyn FnMut(usize, Lanes)) {
        let size = self.points.column_count();
        for column in (0..size).filter(|_| !self.rows.is_empty()) {
            let mut guess = Lanes::ZERO;
            for (rows, shares) in self.rows.chunks(size).zip(responsibilities) {
                // A component that is absurdly far from a row may have no finite guess.
                for lane in (0..BLOCK).filter(|&lane| shares.rows()[lane] > 0.0) {
                    guess.rows_mut()[lane] += shares.rows()[lane] * rows[column].rows()[lane];
                }
            }
            put(column, guess);
        }
    }
}
