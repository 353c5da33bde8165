//! Rows of numbers, wherever the caller keeps them.

use std::sync::Arc;

use super::limits::{self, Limit};
use super::{Bits, Gaps, Input};
use crate::{Error, Result};

/// Numbers read at a time: few enough to stay in the cache.
const PIECE: usize = 1 << 15;

/// Rows of numbers. A table is read piece by piece and never copied whole.
///
/// Vectors and arrays of rows are tables, and so are a [`Flat`] slice and [`Cells`](super::Cells). NaN is a gap.
pub trait Table {
    /// The number of rows.
    fn row_count(&self) -> usize;

    /// The number of values in each row.
    fn column_count(&self) -> usize;

    /// Fills `values` with whole rows, beginning at row `first`.
    fn read(&self, first: usize, values: &mut [f64]) -> Result<()>;

    /// Like `read`, where a cell may be a word. Its value is then NaN, and its id is not 0. Ids count up from 1.
    #[doc(hidden)]
    fn read_words(&self, first: usize, values: &mut [f64], ids: &mut [u32]) -> Result<()> {
        ids.fill(0);
        self.read(first, values)
    }

    #[doc(hidden)]
    fn word(&self, _id: u32) -> String {
        String::new()
    }

    /// The rows in packed form, if the table already has them so.
    #[doc(hidden)]
    fn packed(&self) -> Option<Arc<Bits>> {
        None
    }
}

/// Refuses a table that is empty or has too many rows, columns or `cells`.
pub fn check_size(table: &dyn Table, cells: &Limit) -> Result<()> {
    let (rows, columns) = (table.row_count(), table.column_count());
    if rows == 0 {
        return Err(Error::BadRows(text!(error::no_rows)));
    }
    if columns == 0 {
        return Err(Error::BadRows(text!(error::empty_row)));
    }
    limits::ROWS.check(&[rows])?;
    limits::COLUMNS.check(&[columns])?;
    cells.check(&[rows, columns])
}

/// Takes the index of a piece's first row, its values, and the ids of its words if those were asked for.
type Visit<'a> = &'a mut dyn FnMut(usize, &[f64], &[u32]) -> Result<()>;

/// Reads a table that passed [`check_size`], many rows at a time.
pub fn for_each_piece(table: &dyn Table, with_words: bool, visit: Visit) -> Result<()> {
    let (rows, columns) = (table.row_count(), table.column_count());
    let step = (PIECE / columns).clamp(1, rows);
    let (mut values, mut ids) = (vec![0.0; step * columns], vec![]);
    for first in (0..rows).step_by(step) {
        values.truncate(step.min(rows - first) * columns);
        if with_words {
            ids.resize(values.len(), 0);
            table.read_words(first, &mut values, &mut ids)?;
        } else {
            table.read(first, &mut values)?;
        }
        visit(first, &values, &ids)?;
    }
    Ok(())
}

/// A table in one slice, row after row.
///
/// ```
/// use mixscope::{Flat, Table};
///
/// let table = Flat::new(&[1u8, 0, 0, 1, 1, 1], 3)?;
/// assert_eq!(table.row_count(), 2);
/// # Ok::<(), mixscope::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Flat<'a, T> {
    values: &'a [T],
    column_count: usize,
}

impl<'a, T> Flat<'a, T> {
    /// Refuses values that do not make whole rows.
    pub fn new(values: &'a [T], column_count: usize) -> Result<Self> {
        if column_count == 0 || !values.len().is_multiple_of(column_count) {
            return Err(Error::BadRows(text!(
                error::uneven_values,
                count = values.len(),
                columns = column_count
            )));
        }
        Ok(Self { values, column_count })
    }
}

impl<T: Copy + Into<f64>> Table for Flat<'_, T> {
    fn row_count(&self) -> usize {
        self.values.len() / self.column_count
    }

    fn column_count(&self) -> usize {
        self.column_count
    }

    fn read(&self, first: usize, values: &mut [f64]) -> Result<()> {
        for (value, &given) in values.iter_mut().zip(&self.values[first * self.column_count..]) {
            *value = given.into();
        }
        Ok(())
    }
}

macro_rules! table_of_rows {
    ($($list:ty $(, $length:ident)?);*) => {$(
        impl<R: AsRef<[f64]> $(, const $length: usize)?> Table for $list {
            fn row_count(&self) -> usize {
                self.len()
            }

            fn column_count(&self) -> usize {
                self.first().map_or(0, |row| row.as_ref().len())
            }

            fn read(&self, first: usize, values: &mut [f64]) -> Result<()> {
                let expected = self.column_count();
                for (row, target) in (first..).zip(values.chunks_exact_mut(expected)) {
                    let given = self[row].as_ref();
                    if given.len() != expected {
                        return Err(Error::Ragged { row, found: given.len(), expected });
                    }
                    target.copy_from_slice(given);
                }
                Ok(())
            }
        }
    )*};
}
table_of_rows!(Vec<R>; &[R]; [R; N], N);

/// All the rows, one after another. Every value must be finite.
pub fn finite_values(table: &dyn Table) -> Result<Vec<f64>> {
    check_size(table, &limits::NUMBERS)?;
    let mut values = Vec::with_capacity(table.row_count() * table.column_count());
    Input::new(table, Gaps::Refused).for_each_row(false, |index, row, _| {
        values.extend_from_slice(row);
        let wrong = row.iter().position(|value| !value.is_finite());
        wrong.map_or(Ok(()), |column| Err(Error::not_finite(index, column, row[column])))
    })?;
    Ok(values)
}
