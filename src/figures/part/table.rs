//! The points that a figure shows.

use mixscope::data::table::finite_values;
use mixscope::math::random::Random;
use mixscope::{Error, Mixture, Result, Table};

use super::generate::{self, Generated};
use crate::scene::Point;
use crate::view::gaussians::Blob;
use crate::view::plot::Axis;

/// The points that one dab of the brush adds.
const DAB: usize = 3;

#[derive(Clone)]
pub struct PointTable {
    pub values: Vec<f64>,
    pub column_count: usize,
    /// The group that made each row, for generated points.
    pub labels: Vec<usize>,
    /// The columns along the two axes. They are the same if there is only one.
    pub shown: [usize; 2],
    pub axes: [Axis; 2],
    /// Whether the axes have the same unit.
    pub one_scale: bool,
}

impl PointTable {
    /// These rows, or else the generated points that `data` names.
    pub fn open(rows: Option<&dyn Table>, names: &[String], data: &str) -> Result<Self> {
        let Some(rows) = rows else {
            let missing = || Error::BadRows(mixscope::text!(error::no_rows));
            return generate::named(data).map(Self::generated).ok_or_else(missing);
        };
        Ok(Self::new(finite_values(rows)?, rows.column_count(), names))
    }

    pub fn new(values: Vec<f64>, column_count: usize, names: &[String]) -> Self {
        let axes = [Axis::new(0.0, 1.0, ""), Axis::new(0.0, 1.0, "")];
        let mut table = Self { values, column_count, labels: vec![], shown: [0; 2], axes, one_scale: false };
        table.look_at([0, 1.min(column_count - 1)], names);
        table
    }

    pub fn generated(Generated { values, labels }: Generated) -> Self {
        Self { labels, one_scale: true, ..Self::new(values, 2, &[]) }
    }

    /// Puts these columns along the axes.
    pub fn look_at(&mut self, shown: [usize; 2], names: &[String]) {
        let axis = |column: usize| {
            Axis::around(&self.column(column), 0.09, names.get(column).map_or("", String::as_str))
        };
        (self.axes, self.shown) = (shown.map(axis), shown);
    }

    pub fn row_count(&self) -> usize {
        self.values.len() / self.column_count
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.column_count..][..self.column_count]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks(self.column_count)
    }

    /// A mixture's components, in the columns that are shown.
    pub fn blobs(&self, mixture: &Mixture) -> Vec<Blob> {
        Blob::of(mixture, self.shown)
    }

    pub fn column(&self, column: usize) -> Vec<f64> {
        self.values.iter().skip(column).step_by(self.column_count).copied().collect()
    }

    pub fn is_line(&self) -> bool {
        self.shown[0] == self.shown[1]
    }

    /// Where a row or a mean goes on the plot. With one column, that is on the axis.
    pub fn place(&self, row: &[f64]) -> Point {
        [row[self.shown[0]], if self.is_line() { 0.0 } else { row[self.shown[1]] }]
    }

    /// The squared distance of a row from a place, in lengths of `unit`.
    pub fn distance(&self, row: &[f64], at: Point, unit: Point) -> f64 {
        let along = |axis: usize| ((row[self.shown[axis]] - at[axis]) / unit[axis]).powi(2);
        along(0) + if self.is_line() { 0.0 } else { along(1) }
    }

    pub fn is_under(&self, row: &[f64], brush: Point, radii: Point) -> bool {
        self.distance(row, brush, radii) <= 1.0
    }

    /// Applies the `edits` setting: x, y and the brush's radius along each axis, negative to erase.
    /// The axes stay as they were, so the picture does not move under the brush.
    pub fn edit(&mut self, edits: &[f64]) {
        let mut random = Random::new(0);
        for &[x, y, across, up] in edits.as_chunks().0.iter().filter(|_| self.column_count <= 2) {
            self.labels.clear();
            if across < 0.0 {
                let kept = self.rows().filter(|row| !self.is_under(row, [x, y], [across, up]));
                self.values = kept.flatten().copied().collect();
            } else {
                for _ in 0..DAB {
                    let point = [x + 0.5 * across * random.normal(), y + 0.5 * up * random.normal()];
                    self.values.extend_from_slice(&point[..self.column_count]);
                }
            }
        }
    }
}

impl Table for PointTable {
    fn row_count(&self) -> usize {
        self.row_count()
    }

    fn column_count(&self) -> usize {
        self.column_count
    }

    fn read(&self, first: usize, values: &mut [f64]) -> Result<()> {
        values.copy_from_slice(&self.values[first * self.column_count..][..values.len()]);
        Ok(())
    }
}
