//! Tables that hold words as well as numbers.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::table::{check_size, for_each_piece};
use super::{Table, limits};
use crate::{Error, Result};

/// One cell of a table. NaN is a gap. Numbers sort before text.
#[derive(Clone, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged, expecting = "a number or a string")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Cell {
    Number(f64),
    Text(String),
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// `None` is a gap.
impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(cell: Option<T>) -> Self {
        cell.map_or(Self::Number(f64::NAN), Into::into)
    }
}

/// A [`Table`] of [`Cell`]s, for categorical columns whose categories are words.
///
/// ```
/// use mixscope::{Cells, Em};
///
/// let answers = Cells::new([["yes", "often"], ["yes", "often"], ["no", "never"], ["no", "rarely"]])?;
/// let labels = Em::categorical(2).fit(&answers)?.predict(&answers)?;
/// assert_ne!(labels[0], labels[2]);
/// # Ok::<(), mixscope::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cells {
    store: Arc<Store>,
    /// Those of the store that it shows.
    columns: Vec<usize>,
}

/// As [`Table::read_words`] gives them.
#[derive(Debug, Default)]
struct Store {
    width: usize,
    values: Vec<f64>,
    ids: Vec<u32>,
    words: Vec<String>,
}

impl Cells {
    /// Refuses rows that differ in length.
    pub fn new(rows: impl IntoIterator<Item: IntoIterator<Item: Into<Cell>>>) -> Result<Self> {
        let (mut store, mut known) = (Store::default(), HashMap::new());
        for (row, cells) in rows.into_iter().enumerate() {
            let before = store.values.len();
            for cell in cells {
                let (value, id) = match cell.into() {
                    Cell::Number(value) => (value, 0),
                    Cell::Text(text) => {
                        let add = |text: &String| {
                            store.words.push(text.clone());
                            store.words.len() as u32
                        };
                        (f64::NAN, *known.entry(text).or_insert_with_key(add))
                    }
                };
                store.values.push(value);
                store.ids.push(id);
            }
            match store.values.len() - before {
                found if row == 0 => store.width = found,
                found if found != store.width => {
                    return Err(Error::Ragged { row, found, expected: store.width });
                }
                _ => {}
            }
        }
        Ok(store.into())
    }

    /// A copy of a table, from which columns can be taken quickly.
    pub(crate) fn copy_of(table: &dyn Table) -> Result<Self> {
        check_size(table, &limits::NUMBERS)?;
        let (width, count) = (table.column_count(), table.row_count() * table.column_count());
        let (mut values, mut ids) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for_each_piece(table, true, &mut |_, piece, words| {
            values.extend_from_slice(piece);
            ids.extend_from_slice(words);
            Ok(())
        })?;
        let words = (1..=ids.iter().copied().max().unwrap_or(0)).map(|id| table.word(id)).collect();
        Ok(Store { width, values, ids, words }.into())
    }

    /// Some columns of a whole table.
    pub(crate) fn columns(&self, columns: &[usize]) -> Self {
        Self { store: self.store.clone(), columns: columns.into() }
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> Cell {
        let place = row * self.store.width + self.columns[column];
        match self.store.ids[place] {
            0 => self.store.values[place].into(),
            id => self.word(id).into(),
        }
    }

    /// The store's index of each cell, from row `first` on.
    fn places(&self, first: usize) -> impl Iterator<Item = usize> {
        (first..).flat_map(move |row| self.columns.iter().map(move |column| row * self.store.width + column))
    }
}

impl From<Store> for Cells {
    fn from(store: Store) -> Self {
        Self { columns: (0..store.width).collect(), store: store.into() }
    }
}

impl Table for Cells {
    fn row_count(&self) -> usize {
        self.store.values.len() / self.store.width.max(1)
    }

    fn column_count(&self) -> usize {
        self.columns.len()
    }

    fn read(&self, first: usize, values: &mut [f64]) -> Result<()> {
        for (at, (value, place)) in values.iter_mut().zip(self.places(first)).enumerate() {
            if let id @ 1.. = self.store.ids[place] {
                let (row, column) = (place / self.store.width, at % self.columns.len());
                return Err(Error::Word { row, column, found: self.word(id) });
            }
            *value = self.store.values[place];
        }
        Ok(())
    }

    fn read_words(&self, first: usize, values: &mut [f64], words: &mut [u32]) -> Result<()> {
        for ((value, word), place) in values.iter_mut().zip(words).zip(self.places(first)) {
            (*value, *word) = (self.store.values[place], self.store.ids[place]);
        }
        Ok(())
    }

    fn word(&self, id: u32) -> String {
        self.store.words[id as usize - 1].clone()
    }
}
