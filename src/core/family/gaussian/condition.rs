//! Completes rows with gaps, when the columns are correlated.
//!
//! Only a [`Predictor`]'s factor is costly, and rows with the same gaps share it.

use std::ops::Range;
use std::sync::Arc;

use super::density::Gaussians;
use super::hidden::Predictor;
use crate::data::Points;
use crate::math::Lanes;

/// When the factors take up this many numbers, they are put away and worked out again as they are needed.
const MOST_HELD: usize = 1 << 22;

/// Where most rows have gaps of their own, they are put away at this many, so that they stay in the processor's cache.
const MOST_CACHED: usize = 1 << 14;

/// The seen columns are factored if they are fewer than the hidden ones by this many.
const FAR_FEWER: usize = 12;

/// For one pattern and one component, the numbers held are these two and then the factor.
const COUNT: usize = 0;
const LOG_PEAK: usize = 1;
const FACTOR: usize = 2;

/// Where a pattern's numbers are in `held`, and whether its factors are those of the seen columns.
#[derive(Clone, Copy)]
struct Place {
    start: u32,
    per_component: u32,
    is_by_seen: bool,
}

impl Place {
    fn of(self, component: usize) -> Range<usize> {
        let start = self.start as usize + component * self.per_component as usize;
        start..start + self.per_component as usize
    }
}

pub struct Conditions {
    points: Arc<Points>,
    predictors: Vec<Predictor>,
    held: Vec<f64>,
    /// For each pattern. And the patterns that have one.
    places: Vec<Option<Place>>,
    placed: Vec<usize>,
    /// For each component, Σₙ γₙₖ times the covariance of row n's hidden cells.
    doubts: Vec<Vec<f64>>,
}

impl Conditions {
    pub fn new(gaussians: Arc<Gaussians>, points: Arc<Points>) -> Self {
        Self {
            predictors: (0..gaussians.means.len()).map(|k| Predictor::new(&gaussians, k)).collect(),
            held: vec![],
            places: vec![None; points.patterns().hidden.count()],
            placed: vec![],
            doubts: vec![vec![]; gaussians.means.len()],
            points,
        }
    }

    /// `rows` has the block once for each component, with that one's mean in the gaps. Moves those cells to their
    /// expected values, and sets `hidden_peaks` to their log density there.
    #[inline(never)]
    pub fn complete(&mut self, block: usize, rows: &mut [Lanes], hidden_peaks: &mut [Lanes]) {
        let (points, size) = (self.points.clone(), self.points.column_count());
        let patterns = points.patterns();
        if self.held.len() > MOST_CACHED && 4 * patterns.hidden.count() > 3 * points.row_count() {
            self.put_away();
        }
        for (lane, pattern) in patterns.gapped_lanes(block) {
            let (hidden, place) = (patterns.hidden.list(pattern), self.place_of(pattern));
            let seen = place.is_by_seen.then(|| patterns.seen(pattern, size));
            for (k, predictor) in self.predictors.iter_mut().enumerate() {
                let (row, held) = (&mut rows[k * size..][..size], &self.held[place.of(k)]);
                match &seen {
                    Some(seen) => predictor.fill_by_seen(seen, hidden, &held[FACTOR..], row, lane),
                    None => predictor.fill_by_hidden(hidden, &held[FACTOR..], row, lane),
                }
                hidden_peaks[k].rows_mut()[lane] = held[LOG_PEAK];
            }
        }
    }

    /// Adds a block's responsibilities to the counts of its patterns.
    pub fn count(&mut self, block: usize, responsibilities: &[Lanes]) {
        let points = self.points.clone();
        for (lane, pattern) in points.patterns().gapped_lanes(block) {
            let place = self.place_of(pattern);
            for (k, shares) in responsibilities.iter().enumerate() {
                self.held[place.of(k).start + COUNT] += shares.rows()[lane];
            }
        }
    }

    /// Hands over the sums of the hidden cells' covariances. That of a component with none is empty.
    pub fn take_doubts(&mut self) -> Vec<Vec<f64>> {
        self.put_away();
        self.held = vec![];
        self.doubts.iter_mut().map(std::mem::take).collect()
    }

    #[inline(always)]
    fn place_of(&mut self, pattern: usize) -> Place {
        self.places[pattern].unwrap_or_else(|| self.add_factors(pattern))
    }

    #[inline(never)]
    fn add_factors(&mut self, pattern: usize) -> Place {
        if self.held.len() > MOST_HELD {
            self.put_away();
        }
        let (points, start) = (self.points.clone(), self.held.len() as u32);
        let (hidden, size) = (points.patterns().hidden.list(pattern), points.column_count());
        let is_by_seen = size - hidden.len() + FAR_FEWER <= hidden.len() && {
            let seen = points.patterns().seen(pattern, size);
            self.hold(seen.len(), |predictor, root| predictor.factor_seen(&seen, root))
        };
        if !is_by_seen {
            self.hold(hidden.len(), |predictor, root| Some(predictor.factor_hidden(hidden, root)));
        }
        let per_component = (self.held.len() as u32 - start) / self.predictors.len() as u32;
        self.placed.push(pattern);
        *self.places[pattern].insert(Place { start, per_component, is_by_seen })
    }

    /// Holds a factor of so many columns for each component, or none if one fails.
    fn hold(&mut self, columns: usize, factor: impl Fn(&Predictor, &mut [f64]) -> Option<f64>) -> bool {
        let (start, each) = (self.held.len(), FACTOR + columns * columns);
        self.held.resize(start + self.predictors.len() * each, 0.0);
        for (predictor, held) in self.predictors.iter().zip(self.held[start..].chunks_mut(each)) {
            let Some(log_peak) = factor(predictor, &mut held[FACTOR..]) else {
                self.held.truncate(start);
                return false;
            };
            held[LOG_PEAK] = log_peak;
        }
        true
    }

    /// Moves the counts into the `doubts`, and forgets the factors.
    fn put_away(&mut self) {
        let size = self.points.column_count();
        for pattern in self.placed.drain(..) {
            let Some(place) = self.places[pattern].take() else { continue };
            let hidden = self.points.patterns().hidden.list(pattern);
            for (k, (doubt, predictor)) in self.doubts.iter_mut().zip(&self.predictors).enumerate() {
                let held = &self.held[place.of(k)];
                if held[COUNT] > 0.0 {
                    doubt.resize(size * size, 0.0);
                    let other = place.is_by_seen.then(|| {
                        let mut root = vec![0.0; hidden.len().pow(2)];
                        predictor.factor_hidden(hidden, &mut root);
                        root
                    });
                    predictor.add_doubt(
                        hidden,
                        other.as_deref().unwrap_or(&held[FACTOR..]),
                        held[COUNT],
                        doubt,
                    );
                }
            }
        }
        self.held.clear();
    }
}
