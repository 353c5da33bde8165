//! The rows of a fit. A family reads their cells; EM and the search only count them, compare them and take subsets.

use std::sync::{Arc, OnceLock};

use super::points::Axis;
use super::regions::Regions;
use super::{Bits, Input, Points, Units, Values, Weights};
use crate::math::random::{Random, running_totals};
use crate::{Error, Result, WHOLE_TABLES};

/// Checked rows, in the layout and the units that their family works in.
pub struct DataSet {
    layout: Layout,
    pub units: Arc<Units>,
    weights: Option<Arc<Weights>>,
    /// Made by the first E step that has a use for them.
    pub regions: OnceLock<Box<Regions>>,
    pub(super) condensed: OnceLock<Option<Box<DataSet>>>,
}

pub enum Layout {
    Points(Arc<Points>),
    Bits(Arc<Bits>),
    /// The same rows, in some columns each.
    Parts(Vec<Arc<DataSet>>),
}

impl DataSet {
    pub fn new(layout: Layout, units: Units, input: Input) -> Arc<Self> {
        Arc::new(Self {
            layout,
            units: units.into(),
            weights: input.weights.cloned(),
            regions: OnceLock::new(),
            condensed: OnceLock::new(),
        })
    }

    pub fn points(&self) -> &Arc<Points> {
        let Layout::Points(points) = &self.layout else { unreachable!("a family lays out its own rows") };
        points
    }

    pub fn bits(&self) -> &Arc<Bits> {
        let Layout::Bits(bits) = &self.layout else { unreachable!("a family lays out its own rows") };
        bits
    }

    pub fn parts(&self) -> &[Arc<Self>] {
        if let Layout::Parts(parts) = &self.layout { parts } else { &[] }
    }

    /// `None` if every row counts once.
    #[inline(always)]
    pub fn weights(&self) -> Option<&Weights> {
        self.weights.as_deref().filter(|_| WHOLE_TABLES)
    }

    /// One column of the points, without its gaps.
    pub fn values(&self, column: usize) -> Values {
        self.points().values(column, self.weights())
    }

    /// What a pass over them costs.
    pub fn row_count(&self) -> usize {
        match &self.layout {
            Layout::Points(points) => points.row_count(),
            Layout::Bits(bits) => Bits::row_count(bits),
            Layout::Parts(parts) => parts[0].row_count(),
        }
    }

    /// N = Σₙ wₙ: how many rows they count as.
    pub fn total(&self) -> f64 {
        let weighted = self.weights().and_then(|weights| weights.totals.last().copied());
        weighted.unwrap_or_else(|| self.row_count() as f64)
    }

    pub fn weight(&self, row: usize) -> f64 {
        self.weights().map_or(1.0, |weights| weights.rows()[row])
    }

    pub fn total_of(&self, rows: &[usize]) -> f64 {
        rows.iter().map(|&row| self.weight(row)).sum()
    }

    /// See [`Weights::boost`].
    pub fn boost(&self) -> f64 {
        self.weights().map_or(1.0, |weights| weights.boost)
    }

    pub fn column_count(&self) -> usize {
        match &self.layout {
            Layout::Points(points) => points.column_count(),
            Layout::Bits(bits) => Bits::column_count(bits),
            Layout::Parts(parts) => parts.iter().map(|part| part.column_count()).sum(),
        }
    }

    /// A row, with a chance in proportion to its weight.
    pub fn draw_row(&self, random: &mut Random) -> usize {
        match self.weights() {
            Some(weights) => random.weighted_index(&weights.totals),
            None => random.index(self.row_count()),
        }
    }

    /// Some of the rows, at least one. Components mean the same in both.
    pub fn subset(&self, rows: &[usize]) -> Self {
        self.pick(rows, self.weights().map(|weights| weights.subset(rows).into()))
    }

    /// Some of the rows, with new weights.
    pub fn reweighted(&self, rows: &[usize], weights: &[f64]) -> Self {
        self.pick(rows, Some(Weights::standing_in(weights, self.boost()).into()))
    }

    /// Other points in the same units.
    pub(super) fn standing_in(&self, points: Points, weights: &[f64]) -> Self {
        self.with(Layout::Points(points.into()), Some(Weights::standing_in(weights, self.boost()).into()))
    }

    /// At most `most` rows that count once each, from all the rows or from `among` some.
    pub fn sample(&self, among: Option<&[usize]>, most: usize, random: &mut Random) -> Self {
        self.pick(&self.sample_rows(among, most, random), None)
    }

    pub fn sample_rows(&self, among: Option<&[usize]>, most: usize, random: &mut Random) -> Vec<usize> {
        let count = among.map_or(self.row_count(), <[usize]>::len);
        let row = |at: usize| among.map_or(at, |rows| rows[at]);
        let drawn = match self.weights() {
            None => random.spread_sample(count, most),
            Some(_) => {
                let weights: Vec<f64> = (0..count).map(|at| self.weight(row(at))).collect();
                random.spread_sample_by_weight(&running_totals(&weights), most)
            }
        };
        drawn.into_iter().map(row).collect()
    }

    fn pick(&self, rows: &[usize], weights: Option<Arc<Weights>>) -> Self {
        let layout = match &self.layout {
            Layout::Points(points) => Layout::Points(points.subset(rows).into()),
            Layout::Bits(bits) => Layout::Bits(bits.subset(rows).into()),
            Layout::Parts(parts) => {
                Layout::Parts(parts.iter().map(|part| part.pick(rows, weights.clone()).into()).collect())
            }
        };
        self.with(layout, weights)
    }

    /// The points, with one column for each axis.
    pub fn project(&self, axes: &[Axis]) -> Self {
        self.with(Layout::Points(self.points().project(axes).into()), self.weights.clone())
    }

    fn with(&self, layout: Layout, weights: Option<Arc<Weights>>) -> Self {
        Self {
            layout,
            units: self.units.clone(),
            weights,
            regions: OnceLock::new(),
            condensed: OnceLock::new(),
        }
    }

    /// The first `k` rows in `order` that differ from one another, or an error if there are fewer.
    fn distinct_rows(&self, k: usize, order: &mut dyn Iterator<Item = usize>) -> Result<Vec<usize>> {
        let mut found: Vec<usize> = vec![];
        for row in order {
            if !found.iter().any(|&other| self.are_same(row, other)) {
                found.push(row);
                if found.len() == k {
                    return Ok(found);
                }
            }
        }
        Err(Error::TooFewRows { k, distinct: found.len() })
    }

    /// K different rows, by chance. If nearly all are alike, chance may never find the others, so it ends by going
    /// through them.
    pub fn random_rows(&self, k: usize, random: &mut Random) -> Result<Vec<usize>> {
        let drawn = std::iter::repeat_with(|| self.draw_row(random)).take(100 * k);
        self.distinct_rows(k, &mut drawn.chain(0..self.row_count()))
    }

    /// A number that equal rows share, and others hardly ever.
    pub(super) fn key(&self, row: usize) -> i64 {
        let mix = |key: i64, more: i64| (key ^ more).wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(29);
        match &self.layout {
            Layout::Points(points) => {
                points.row(row).map(|x| if x.is_nan() { 1 } else { x.to_bits() as i64 }).fold(1, mix)
            }
            Layout::Bits(bits) => bits.ones(row).map(|column| column as i64).fold(1, mix),
            Layout::Parts(parts) => parts.iter().map(|part| part.key(row)).fold(1, mix),
        }
    }

    pub(super) fn are_same(&self, a: usize, b: usize) -> bool {
        match &self.layout {
            Layout::Points(points) => {
                points.row(a).zip(points.row(b)).all(|(a, b)| a == b || (a.is_nan() && b.is_nan()))
            }
            Layout::Bits(bits) => bits.patterns_of(a) == bits.patterns_of(b),
            Layout::Parts(parts) => parts.iter().all(|part| part.are_same(a, b)),
        }
    }

    /// Refuses more components than there are different rows.
    pub fn check_room_for(&self, k: usize) -> Result<()> {
        self.distinct_rows(k, &mut (0..self.row_count())).map(drop)
    }

    pub fn has_far_values(&self) -> bool {
        self.units.has_far_values() || self.parts().iter().any(|part| part.has_far_values())
    }

    /// What turns the log-likelihood of all the rows in working units into one in the user's.
    pub fn log_likelihood_offset(&self) -> f64 {
        let own = self.units.for_gaps
            - self.total() * self.units.scales.iter().map(|scale| scale.ln()).sum::<f64>();
        self.parts().iter().fold(own, |sum, part| sum + part.log_likelihood_offset())
    }
}
