//! Rows of real numbers, laid out in blocks.

use std::sync::OnceLock;

use super::patterns::Patterns;
use super::table::check_size;
use super::{Gaps, Input, Values, Weights, limits};
use crate::math::{BLOCK, Lanes};
use crate::{Result, WHOLE_TABLES};

/// Rows of finite numbers and NaN for gaps, in blocks of [`BLOCK`]. A block has one [`Lanes`] per column, so the rows
/// lie across the SIMD lanes. The last block is padded with rows that get no responsibility.
pub struct Points {
    row_count: usize,
    column_count: usize,
    lanes: Vec<Lanes>,
    has_gaps: bool,
    patterns: OnceLock<Patterns>,
}

/// A weighted sum of columns.
#[derive(Clone)]
pub struct Axis {
    first_column: usize,
    weights: Vec<f64>,
}

impl Axis {
    pub fn column(column: usize) -> Self {
        Self { first_column: column, weights: vec![1.0] }
    }

    pub fn of(weights: &[f64]) -> Self {
        Self { first_column: 0, weights: weights.to_vec() }
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self { weights: self.weights.iter().map(|weight| weight * factor).collect(), ..*self }
    }
}

impl Points {
    pub fn read(input: Input) -> Result<Self> {
        check_size(input.table, &limits::NUMBERS)?;
        let mut points = Self::with_room(input.row_count(), input.table.column_count());
        input.for_each_row(false, |row, values, _| points.push(input, row, values))?;
        Ok(points)
    }

    /// No rows yet, and room for this many.
    pub fn with_room(rows: usize, column_count: usize) -> Self {
        Self::of(0, column_count, vec![Lanes::ZERO; rows.div_ceil(BLOCK) * column_count], false)
    }

    /// From the cell at each row and column.
    pub fn build(rows: usize, columns: usize, cell: &dyn Fn(usize, usize) -> f64) -> Self {
        let mut points = Self { row_count: rows, ..Self::with_room(rows, columns) };
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let value = cell(row, column);
            points.lanes[row / BLOCK * columns + column].rows_mut()[row % BLOCK] = value;
            points.has_gaps |= value.is_nan();
        }
        points
    }

    fn of(row_count: usize, column_count: usize, lanes: Vec<Lanes>, has_gaps: bool) -> Self {
        Self { row_count, column_count, lanes, has_gaps, patterns: OnceLock::new() }
    }

    /// Adds the values of the input's `row`.
    #[inline(always)]
    pub fn push(&mut self, input: Input, row: usize, values: &[f64]) -> Result<()> {
        let (block, lane) =
            (&mut self.lanes[self.row_count / BLOCK * self.column_count..], self.row_count % BLOCK);
        for (column, (lanes, &value)) in block.iter_mut().zip(values).enumerate() {
            if !value.is_finite() {
                Input { gaps: if WHOLE_TABLES { input.gaps } else { Gaps::Refused }, ..input }
                    .check_gap(row, column, value)?;
                self.has_gaps = true;
            }
            lanes.rows_mut()[lane] = value;
        }
        self.row_count += 1;
        Ok(())
    }

    pub fn row_count(&self) -> usize {
        self.row_count
    }

    pub fn column_count(&self) -> usize {
        self.column_count
    }

    /// If not, there is no NaN.
    #[inline(always)]
    pub fn has_gaps(&self) -> bool {
        WHOLE_TABLES && self.has_gaps
    }

    #[inline(always)]
    pub fn block(&self, block: usize) -> &[Lanes] {
        &self.lanes[block * self.column_count..][..self.column_count]
    }

    #[inline(always)]
    pub fn cell(&self, row: usize, column: usize) -> f64 {
        self.lanes[row / BLOCK * self.column_count + column].rows()[row % BLOCK]
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f64> {
        self.block(row / BLOCK).iter().map(move |lanes| lanes.rows()[row % BLOCK])
    }

    pub fn column(&self, column: usize) -> Vec<f64> {
        let lanes: Vec<Lanes> = self.lanes[column..].iter().step_by(self.column_count).copied().collect();
        let mut values = bytemuck::cast_slice(&lanes).to_vec();
        values.truncate(self.row_count);
        values
    }

    /// A column without its gaps.
    pub fn values(&self, column: usize, weights: Option<&Weights>) -> Values {
        let values = Values::new(self.column(column), weights);
        if self.has_gaps() { values.only(&|value| !value.is_nan()) } else { values }
    }

    pub fn patterns(&self) -> &Patterns {
        self.patterns.get_or_init(|| Patterns::of(self))
    }

    /// A copy of some rows, at least one.
    pub fn subset(&self, rows: &[usize]) -> Self {
        let mut lanes = vec![Lanes::ZERO; rows.len().div_ceil(BLOCK) * self.column_count];
        for (block, rows) in lanes.chunks_mut(self.column_count.max(1)).zip(rows.chunks(BLOCK)) {
            for (lane, &row) in rows.iter().cycle().take(BLOCK).enumerate() {
                block.iter_mut().zip(self.row(row)).for_each(|(lanes, value)| lanes.rows_mut()[lane] = value);
            }
        }
        Self::of(rows.len(), self.column_count, lanes, self.has_gaps)
    }

    /// A block with 0 in its gaps, which in standard units is the median.
    pub fn filled<'a>(&'a self, block: usize, room: &'a mut Vec<Lanes>) -> &'a [Lanes] {
        if !self.has_gaps() {
            return self.block(block);
        }
        room.clear();
        room.extend(self.block(block).iter().map(|x| x.or(0.0)));
        room
    }

    /// The [filled](Self::filled) rows, with one column for each axis.
    pub fn project(&self, axes: &[Axis]) -> Self {
        let mut lanes = Vec::with_capacity(self.row_count.div_ceil(BLOCK) * axes.len());
        let mut room = vec![];
        for block in 0..self.row_count.div_ceil(BLOCK) {
            let block = self.filled(block, &mut room);
            for Axis { first_column, weights } in axes {
                let terms = block[*first_column..].iter().zip(weights);
                lanes.push(terms.fold(Lanes::ZERO, |sum, (&x, &weight)| sum + x * weight));
            }
        }
        Self::of(self.row_count, axes.len(), lanes, false)
    }

    /// The rows, less their mean.
    pub fn centred(mut self) -> Self {
        let mean = |column| self.column(column).iter().sum::<f64>() / self.row_count as f64;
        let means: Vec<f64> = (0..self.column_count).map(mean).collect();
        self.standardise(&means, &vec![1.0; means.len()]);
        self
    }

    /// Keeps only these columns, which must be in rising order.
    pub fn keep_columns(&mut self, columns: &[usize]) {
        if columns.len() == self.column_count {
            return;
        }
        let blocks = self.row_count.div_ceil(BLOCK);
        for block in 0..blocks {
            for (place, &column) in columns.iter().enumerate() {
                self.lanes[block * columns.len() + place] = self.lanes[block * self.column_count + column];
            }
        }
        self.column_count = columns.len();
        self.lanes.truncate(blocks * columns.len());
    }

    /// Replaces x by (x − centre) / scale, column by column.
    pub fn standardise(&mut self, centres: &[f64], scales: &[f64]) {
        for (lanes, (&centre, &scale)) in self.lanes.iter_mut().zip(centres.iter().zip(scales).cycle()) {
            *lanes = (*lanes - centre) / scale;
        }
        // The padding moved too, perhaps very far. Copies of the last row are always harmless.
        let last = (self.row_count - 1) % BLOCK;
        for lanes in self.lanes.iter_mut().rev().take(self.column_count) {
            let rows = lanes.rows_mut();
            let value = rows[last];
            rows[last..].fill(value);
        }
    }
}
