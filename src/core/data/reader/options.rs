//! How to read a table.

use serde::Deserialize;

use super::cell::Decimal;
use super::records::Separator;

/// How to read a table. Whatever is `None` is worked out from the text.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The columns to keep, in this order. The default is those of numbers, without a running row number.
    pub columns: Option<Vec<ColumnKey>>,
    /// What stands between cells.
    pub separator: Option<Separator>,
    /// The mark before a fraction.
    pub decimal: Option<Decimal>,
    /// Whether a line of column names stands above the rows.
    pub header: Option<bool>,
    /// The number of lines to pass over at the top.
    pub skip: Option<usize>,
    /// Whether rows with gaps are kept, with NaN in those.
    pub allow_missing: bool,
    /// Whether columns of text can be chosen, and are by default.
    pub allow_text: bool,
}

/// A way to name a column.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum ColumnKey {
    /// Its place, counted from 0.
    Index(usize),
    /// Its name in the header.
    Name(String),
}
