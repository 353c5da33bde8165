//! A table, with what the options say about its gaps and its rows.

use std::sync::Arc;

use super::table::for_each_piece;
use super::{Table, Weights};
use crate::{Error, Result, WHOLE_TABLES};

#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    Refused,
    /// A model learns from the rows, so each column needs a value in one of them.
    Fitted,
    Scored,
}

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub table: &'a dyn Table,
    pub gaps: Gaps,
    pub weights: Option<&'a Arc<Weights>>,
}

impl<'a> Input<'a> {
    /// Rows that count once each.
    pub fn new(table: &'a dyn Table, gaps: Gaps) -> Self {
        Self { table, gaps, weights: None }
    }

    #[inline(always)]
    pub fn weights(self) -> Option<&'a Weights> {
        self.weights.filter(|_| WHOLE_TABLES).map(|weights| &**weights)
    }

    /// Without the rows of weight 0.
    pub fn row_count(self) -> usize {
        self.weights().map_or_else(|| self.table.row_count(), |weights| weights.totals.len())
    }

    /// A pseudo-count is so many rows, and grows with their weights.
    pub fn boost(self) -> f64 {
        self.weights().map_or(1.0, |weights| weights.boost)
    }

    /// Calls `visit` with the table's index of each row that counts, its values, and if `with_words`, its words.
    pub fn for_each_row(
        self,
        with_words: bool,
        mut visit: impl FnMut(usize, &[f64], &[u32]) -> Result<()>,
    ) -> Result<()> {
        let columns = self.table.column_count();
        let mut empty =
            Vec::from_iter(0..if WHOLE_TABLES && self.gaps == Gaps::Fitted { columns } else { 0 });
        for_each_piece(self.table, with_words, &mut |first, piece, words| {
            for (at, values) in piece.chunks_exact(columns).enumerate() {
                if self.weights().is_none_or(|weights| weights.given[first + at] > 0.0) {
                    let words = words.get(at * columns..(at + 1) * columns).unwrap_or_default();
                    if !empty.is_empty() {
                        empty.retain(|&j| values[j].is_nan() && words.get(j).is_none_or(|&word| word == 0));
                    }
                    visit(first + at, values, words)?;
                }
            }
            Ok(())
        })?;
        empty.first().map_or(Ok(()), |&column| Err(Error::EmptyColumn { column }))
    }

    /// Refuses a value that is not finite, unless it is a gap and those are allowed.
    pub fn check_gap(self, row: usize, column: usize, value: f64) -> Result<()> {
        match value.is_nan() && self.gaps != Gaps::Refused {
            true => Ok(()),
            false => Err(Error::not_finite(row, column, value)),
        }
    }
}
