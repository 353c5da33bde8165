//! Things to know about a fit that still gave a result.

use std::fmt;

use crate::Message;
use crate::error::counted;

/// A reason to look twice at a fit. The message says what is wrong and what to do about it.
///
/// The fields count rows, columns and components from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Warning {
    Empty { component: usize },
    Collapsed { component: usize },
    SameValue { component: usize, column: usize, value: f64 },
    DependentColumn { component: usize, column: usize },
    FewValues { component: usize, column: usize },
    Rounded { column: usize },
    FarValue { component: usize, row: usize, column: usize, value: f64 },
    NotConverged,
}

// Every value is finite.
impl Eq for Warning {}

impl Warning {
    /// A stable name for the kind of warning: `"empty"`, `"collapsed"`, `"few-values"`, `"rounded"`, `"far-value"` or
    /// `"not-converged"`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Empty { .. } => "empty",
            Self::Collapsed { .. } | Self::SameValue { .. } | Self::DependentColumn { .. } => "collapsed",
            Self::FewValues { .. } => "few-values",
            Self::Rounded { .. } => "rounded",
            Self::FarValue { .. } => "far-value",
            Self::NotConverged => "not-converged",
        }
    }

    /// The component that it is about, if any.
    pub fn component(self) -> Option<usize> {
        self.subject().component
    }

    /// What it says.
    pub fn message(self) -> Message {
        let Subject { component, row, column, value } = self.subject();
        let [component, row, column] = [component, row, column].map(|index| counted(index.unwrap_or(0)));
        let value = value.unwrap_or(0.0);
        match self {
            Self::Empty { .. } => text!(warning::empty, component),
            Self::Collapsed { .. } => text!(warning::collapsed, component),
            Self::SameValue { .. } => text!(warning::same_value, component, column, value),
            Self::DependentColumn { .. } => text!(warning::dependent_column, component, column),
            Self::FewValues { .. } => text!(warning::few_values, component, column),
            Self::Rounded { .. } => text!(warning::rounded, column),
            Self::FarValue { .. } => text!(warning::far_value, component, row, column, value),
            Self::NotConverged => text!(warning::not_converged),
        }
    }

    pub(crate) fn is_about_data(self) -> bool {
        matches!(self, Self::Rounded { .. } | Self::FarValue { .. })
    }

    /// A warning about a table of only these `columns`, as one about the whole table.
    pub(crate) fn among(self, columns: &[usize]) -> Self {
        let column = self.subject().column.map(|column| columns[column]);
        Self::from_parts(self.code(), Subject { column, ..self.subject() }).unwrap_or(self)
    }

    pub(crate) fn subject(self) -> Subject {
        let (component, row, column, value) = match self {
            Self::Empty { component } | Self::Collapsed { component } => (Some(component), None, None, None),
            Self::SameValue { component, column, value } => {
                (Some(component), None, Some(column), Some(value))
            }
            Self::DependentColumn { component, column } | Self::FewValues { component, column } => {
                (Some(component), None, Some(column), None)
            }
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
            ("few-values", Some(component), _, Some(column), _) => Self::FewValues { component, column },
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

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.message().fmt(formatter)
    }
}

impl std::error::Error for Warning {}
