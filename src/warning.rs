//! Things to know about a fit that still gave a result.

/// A reason to look twice at a fit. The message says what is wrong and what to do about it.
///
/// The fields count rows, columns and components from 0.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Warning {
    #[error("Component {} has no rows. Try a smaller k or another start.", counted(*component))]
    Empty { component: usize },
    #[error("Component {} has collapsed: it has too few different rows to show a spread in every direction, so the likelihood overstates the fit. Check those rows for errors, or use a smaller k or a simpler covariance.", counted(*component))]
    Collapsed { component: usize },
    #[error("Component {} has collapsed: all its rows have {} in column {}, so the likelihood overstates the fit. If that value stands for \"missing\" or \"none\", leave out those rows or that column.", counted(*component), written(*value), counted(*column))]
    SameValue { component: usize, column: usize, value: f64 },
    #[error("Component {} has collapsed: in its rows, column {} follows from the other columns, so the likelihood overstates the fit. Leave that column out.", counted(*component), counted(*column))]
    DependentColumn { component: usize, column: usize },
    #[error("Column {} varies by less than its rounding in some components, so their variance there is that of the rounding. If it is a flag or a code, or follows from other columns, leave it out.", counted(*column))]
    Rounded { column: usize },
    #[error("Column {} has {} in row {}, far from its other values, and that takes or distorts component {}. If it is an error or stands for \"missing\", correct it or leave out such rows, and fit again.", counted(*column), written(*value), counted(*row), counted(*component))]
    FarValue { component: usize, row: usize, column: usize, value: f64 },
    #[error(
        "The run reached its limit of iterations before it converged. Raise \"maxIterations\" to let it go on."
    )]
    NotConverged,
}

// Every value is finite.
impl Eq for Warning {}

impl Warning {
    /// A stable name for the kind of warning: `"empty"`, `"collapsed"`, `"rounded"`, `"far-value"` or
    /// `"not-converged"`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Empty { .. } => "empty",
            Self::Collapsed { .. } | Self::SameValue { .. } | Self::DependentColumn { .. } => "collapsed",
            Self::Rounded { .. } => "rounded",
            Self::FarValue { .. } => "far-value",
            Self::NotConverged => "not-converged",
        }
    }

    /// The component that it is about, if any.
    pub fn component(self) -> Option<usize> {
        self.subject().component
    }

    pub(crate) fn is_about_data(self) -> bool {
        matches!(self, Self::Rounded { .. } | Self::FarValue { .. })
    }

    pub(crate) fn subject(self) -> Subject {
        let (component, row, column, value) = match self {
            Self::Empty { component } | Self::Collapsed { component } => (Some(component), None, None, None),
            Self::SameValue { component, column, value } => {
                (Some(component), None, Some(column), Some(value))
            }
            Self::DependentColumn { component, column } => (Some(component), None, Some(column), None),
            Self::Rounded { column } => (None, None, Some(column), None),
            Self::FarValue { component, row, column, value } => {
                (Some(component), Some(row), Some(column), Some(value))
            }
            Self::NotConverged => (None, None, None, None),
        };
        Subject { component, row, column, value }
    }

    /// The reverse of `code` and `subject`.
    pub(crate) fn from_parts(code: &str, Subject { component, row, column, value }: Subject) -> Option<Self> {
        Some(match (code, component, row, column, value.filter(|value| value.is_finite())) {
            ("empty", Some(component), ..) => Self::Empty { component },
            ("collapsed", Some(component), _, Some(column), Some(value)) => {
                Self::SameValue { component, column, value }
            }
            ("collapsed", Some(component), _, Some(column), None) => {
                Self::DependentColumn { component, column }
            }
            ("collapsed", Some(component), ..) => Self::Collapsed { component },
            ("rounded", None, _, Some(column), _) => Self::Rounded { column },
            ("far-value", Some(component), Some(row), Some(column), Some(value)) => {
                Self::FarValue { component, row, column, value }
            }
            ("not-converged", None, ..) => Self::NotConverged,
            _ => return None,
        })
    }
}

/// What a warning is about.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub component: Option<usize>,
    pub row: Option<usize>,
    pub column: Option<usize>,
    pub value: Option<f64>,
}

/// For both people and programs: `4 (index 3)`.
fn counted(index: usize) -> String {
    format!("{} (index {index})", index.saturating_add(1))
}

/// A value as it would be typed.
pub(crate) fn written(value: f64) -> String {
    if value == 0.0 || (1e-6..1e16).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}
