//! Every way in which mixscope refuses a request.

/// The result of anything that mixscope can refuse.
pub type Result<T> = std::result::Result<T, Error>;

/// A refusal. The message says where the cause is and what to do about it.
///
/// The fields count rows, columns and components from 0. Messages count from 1, as people do, and give
/// the index as well.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error("{0}")]
    BadRows(String),
    #[error("{} has {found} values, but the first row has {expected}. Give every row the same length.", place(*row, None))]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("{} is {found}, which is not a finite number. Correct it or leave the row out.", place(*row, Some(*column)))]
    NotFinite { row: usize, column: usize, found: String },
    #[error("{} is {found}, but the Bernoulli family takes only 0 and 1. Apply a threshold first.", place(*row, Some(*column)))]
    NotBinary { row: usize, column: usize, found: f64 },
    #[error("Column {} (index {column}) has values too large, too small or too far apart for their variance to be a 64-bit number. Rescale it, or leave out rows that hold a marker.", column + 1)]
    OutOfRange { column: usize },
    #[error(
        "The model has {expected} columns, but these rows have {found}. Pass an array of rows with the columns that it was fitted to."
    )]
    WrongColumns { found: usize, expected: usize },
    #[error("k is {k}, but the number of distinct rows is {distinct}. Lower k or add rows.")]
    TooFewRows { k: usize, distinct: usize },
    #[error("Option \"{name}\" {problem}.")]
    BadOption { name: String, problem: String },
    #[error("Too many {what}: {found}, and the limit is {limit}. Use fewer.")]
    TooLarge { what: &'static str, found: u64, limit: u64 },
    #[error("Component {} (index {component}) collapsed: its rows leave it no spread in some direction, so the likelihood has no maximum. Leave \"regularization\" at its default, or try another start.", component + 1)]
    Collapsed { component: usize },
    #[error("This is not an intact mixscope model: {0}. Save the model again.")]
    BadModel(String),
    #[error(
        "This model has format version {found}, but this mixscope reads up to version {newest}. Update mixscope to a newer release."
    )]
    NewerFormat { found: u32, newest: u32 },
}

impl Error {
    /// A stable name for the kind of refusal, such as `"not-finite"`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::BadRows(_) | Self::Ragged { .. } => "bad-rows",
            Self::NotFinite { .. } => "not-finite",
            Self::NotBinary { .. } => "not-binary",
            Self::OutOfRange { .. } => "out-of-range",
            Self::WrongColumns { .. } => "wrong-columns",
            Self::TooFewRows { .. } => "too-few-rows",
            Self::BadOption { .. } => "bad-option",
            Self::TooLarge { .. } => "too-large",
            Self::Collapsed { .. } => "collapsed",
            Self::BadModel(_) => "bad-model",
            Self::NewerFormat { .. } => "newer-format",
        }
    }

    pub(crate) fn option(name: &str, problem: impl Into<String>) -> Self {
        Self::BadOption { name: name.into(), problem: problem.into() }
    }

    pub(crate) fn not_finite(row: usize, column: usize, value: f64) -> Self {
        let found = if value.is_nan() { "NaN" } else { "infinite" };
        Self::NotFinite { row, column, found: found.into() }
    }
}

/// Names a row or a cell for both people and programs: `Row 4, column 2 (rows[3][1])`.
pub(crate) fn place(row: usize, column: Option<usize>) -> String {
    match column {
        Some(column) => format!("Row {}, column {} (rows[{row}][{column}])", row + 1, column + 1),
        None => format!("Row {} (rows[{row}])", row + 1),
    }
}
