//! Every way in which mixscope refuses a request.

use std::fmt;

use crate::Message;

/// The result of anything that mixscope can refuse.
pub type Result<T> = std::result::Result<T, Error>;

/// A refusal. The message says where the cause is and what to do about it.
///
/// The fields count rows, columns and components from 0. Messages count from 1, as people do, and give
/// the index as well.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    BadRows(Message),
    Ragged { row: usize, found: usize, expected: usize },
    NotFinite { row: usize, column: usize, found: String },
    NotBinary { row: usize, column: usize, found: f64 },
    NotCount { row: usize, column: usize, found: f64 },
    Word { row: usize, column: usize, found: String },
    NotCell { row: usize, column: usize, found: String },
    OutOfRange { column: usize },
    EmptyColumn { column: usize },
    Identifiers { column: usize, found: usize },
    TooManyCategories { column: usize, limit: usize },
    WrongColumns { found: usize, expected: usize },
    TooFewRows { k: usize, distinct: usize },
    BadOption { name: String, problem: Message },
    TooLarge { what: Message, found: u64, limit: u64 },
    NoRoom,
    Collapsed { component: usize },
    BadModel(Message),
    NewerFormat { found: u32, newest: u32 },
}

impl Error {
    /// A stable name for the kind of refusal, such as `"not-finite"`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadRows(_) | Self::Ragged { .. } => "bad-rows",
            Self::NotFinite { .. } | Self::Word { .. } | Self::NotCell { .. } => "not-finite",
            Self::NotCount { .. } => "not-count",
            Self::EmptyColumn { .. } => "empty-column",
            Self::Identifiers { .. } | Self::TooManyCategories { .. } => "too-many-categories",
            Self::NotBinary { .. } => "not-binary",
            Self::OutOfRange { .. } => "out-of-range",
            Self::WrongColumns { .. } => "wrong-columns",
            Self::TooFewRows { .. } => "too-few-rows",
            Self::BadOption { .. } => "bad-option",
            Self::TooLarge { .. } | Self::NoRoom => "too-large",
            Self::Collapsed { .. } => "collapsed",
            Self::BadModel(_) => "bad-model",
            Self::NewerFormat { .. } => "newer-format",
        }
    }

    /// What it says.
    pub fn message(&self) -> Message {
        let cell = |row: usize, column: usize| {
            text!(error::cell, row = row + 1, column = column + 1, row_index = row, column_index = column)
        };
        match self.clone() {
            Self::BadRows(message) => message,
            Self::Ragged { row, found, expected } => {
                text!(error::ragged, row = Self::row(row), found, expected)
            }
            Self::NotFinite { row, column, found } if found == "NaN" => {
                text!(error::gap, cell = cell(row, column))
            }
            Self::NotFinite { row, column, found } if found == "undefined" => {
                text!(error::no_cell, cell = cell(row, column), found)
            }
            Self::Word { row, column, found } if found.trim().is_empty() => {
                text!(error::no_cell, cell = cell(row, column), found = text!(error::empty_text))
            }
            Self::Word { row, column, found } => {
                text!(
                    error::word,
                    cell = cell(row, column),
                    found = found.chars().take(40).collect::<String>()
                )
            }
            Self::NotCell { row, column, found } => text!(error::not_cell, cell = cell(row, column), found),
            Self::NotCount { row, column, found } => text!(error::not_count, cell = cell(row, column), found),
            Self::EmptyColumn { column } => text!(error::empty_column, column = counted(column)),
            Self::Identifiers { column, found } => text!(error::identifiers, column = counted(column), found),
            Self::TooManyCategories { column, limit } => {
                text!(error::too_many_categories, column = counted(column), limit)
            }
            Self::NotFinite { row, column, found } => {
                text!(error::not_finite, cell = cell(row, column), found)
            }
            Self::NotBinary { row, column, found } => {
                text!(error::not_binary, cell = cell(row, column), found)
            }
            Self::OutOfRange { column } => text!(error::out_of_range, column = counted(column)),
            Self::WrongColumns { found, expected } => text!(error::wrong_columns, found, expected),
            Self::TooFewRows { k, distinct } => text!(error::too_few_rows, k, distinct),
            Self::BadOption { name, problem } => text!(error::bad_option, name, problem),
            Self::TooLarge { what, found, limit } => {
                text!(error::too_large, what, found = found as f64, limit = limit as f64)
            }
            Self::NoRoom => text!(error::no_room),
            Self::Collapsed { component } => text!(error::collapsed, component = counted(component)),
            Self::BadModel(problem) => text!(error::bad_model, problem),
            Self::NewerFormat { found, newest } => {
                text!(error::newer_format, found = f64::from(found), newest = f64::from(newest))
            }
        }
    }

    #[doc(hidden)]
    pub fn row(index: usize) -> Message {
        text!(error::row, number = index + 1, index)
    }

    /// An error about a table of only these `columns`, as one about the whole table.
    pub(crate) fn among(mut self, columns: &[usize]) -> Self {
        if let Self::NotFinite { column, .. }
        | Self::NotBinary { column, .. }
        | Self::NotCount { column, .. }
        | Self::Word { column, .. }
        | Self::OutOfRange { column }
        | Self::EmptyColumn { column }
        | Self::Identifiers { column, .. }
        | Self::TooManyCategories { column, .. } = &mut self
        {
            *column = columns[*column];
        }
        self
    }

    #[doc(hidden)]
    pub fn option(name: &str, problem: Message) -> Self {
        Self::BadOption { name: name.into(), problem }
    }

    /// Makes a problem that of an option, for `map_err`.
    pub(crate) fn of_option(name: &str) -> impl Fn(Message) -> Self {
        |problem| Self::option(name, problem)
    }

    /// The same for a field of a saved model.
    pub(crate) fn of_field(name: &str) -> impl Fn(Message) -> Self {
        move |problem| Self::BadModel(text!(saved::field, name, problem))
    }

    #[doc(hidden)]
    pub fn not_finite(row: usize, column: usize, value: f64) -> Self {
        let found = if value.is_nan() { "NaN" } else { "infinite" };
        Self::NotFinite { row, column, found: found.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(formatter)
    }
}

impl std::error::Error for Error {}

/// For both people and programs: `4 (index 3)`.
pub(crate) fn counted(index: usize) -> Message {
    text!(error::counted, number = index.saturating_add(1), index)
}
