//! The rows of a fit. A family reads their cells; EM and the search only count them, compare them and take subsets.

use std::rc::Rc;
use std::sync::Arc;

use super::points::Axis;
use super::{Bits, Points, Units};
use crate::{Error, Result};

/// Checked rows, in the layout and the units that their family works in.
pub struct DataSet {
    cells: Cells,
    pub units: Rc<Units>,
}

enum Cells {
    Points(Points),
    Bits(Arc<Bits>),
}

impl DataSet {
    pub fn of_points(points: Points, units: Units) -> Self {
        Self { cells: Cells::Points(points), units: units.into() }
    }

    pub fn of_bits(bits: Arc<Bits>) -> Self {
        Self { cells: Cells::Bits(bits), units: Rc::default() }
    }

    pub fn points(&self) -> &Points {
        let Cells::Points(points) = &self.cells else { unreachable!("a family lays out its own rows") };
        points
    }

    pub fn bits(&self) -> &Arc<Bits> {
        let Cells::Bits(bits) = &self.cells else { unreachable!("a family lays out its own rows") };
        bits
    }

    pub fn row_count(&self) -> usize {
        match &self.cells {
            Cells::Points(points) => points.row_count(),
            Cells::Bits(bits) => Bits::row_count(bits),
        }
    }

    pub fn column_count(&self) -> usize {
        match &self.cells {
            Cells::Points(points) => points.column_count(),
            Cells::Bits(bits) => Bits::column_count(bits),
        }
    }

    /// Some of the rows, at least one. Components mean the same in both.
    pub fn subset(&self, rows: &[usize]) -> Self {
        self.with(match &self.cells {
            Cells::Points(points) => Cells::Points(points.subset(rows)),
            Cells::Bits(bits) => Cells::Bits(bits.subset(rows).into()),
        })
    }

    /// The points, with one column for each axis.
    pub fn project(&self, axes: &[Axis]) -> Self {
        self.with(Cells::Points(self.points().project(axes)))
    }

    fn with(&self, cells: Cells) -> Self {
        Self { cells, units: self.units.clone() }
    }

    /// The first `k` rows in `order` that differ from one another, or an error if there are fewer.
    pub fn distinct_rows(&self, k: usize, order: &mut dyn Iterator<Item = usize>) -> Result<Vec<usize>> {
        let are_same = |a: usize, b: usize| match &self.cells {
            Cells::Points(points) => points.row(a).eq(points.row(b)),
            Cells::Bits(bits) => bits.patterns_of(a) == bits.patterns_of(b),
        };
        let mut found: Vec<usize> = vec![];
        for row in order {
            if !found.iter().any(|&other| are_same(row, other)) {
                found.push(row);
                if found.len() == k {
                    return Ok(found);
                }
            }
        }
        Err(Error::TooFewRows { k, distinct: found.len() })
    }

    /// Refuses more components than there are different rows.
    pub fn check_room_for(&self, k: usize) -> Result<()> {
        self.distinct_rows(k, &mut (0..self.row_count())).map(drop)
    }

    /// What turns a log-likelihood in working units into one in the user's.
    pub fn log_likelihood_offset(&self) -> f64 {
        -(self.row_count() as f64) * self.units.scales.iter().map(|scale| scale.ln()).sum::<f64>()
    }
}
