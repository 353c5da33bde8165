//! Things to know about a fit that still gave a result.

/// A reason to look twice at a fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A component has under half a row.
    #[error("Component {} (index {component}) has no rows. Try a smaller k or another start.", component + 1)]
    Empty {
        /// Counted from 0.
        component: usize,
    },
    /// A component's covariance rests on the eigenvalue floor.
    #[error("Component {} (index {component}) has collapsed: its rows are repeated, too few, or lie on a line or plane. Its labels are usable, but the likelihood overstates the fit.", component + 1)]
    Collapsed {
        /// Counted from 0.
        component: usize,
    },
    /// The run reached its limit of iterations.
    #[error(
        "The run reached its limit of iterations before it converged. Raise \"maxIterations\" to let it go on."
    )]
    NotConverged,
}

impl Warning {
    /// A stable name for the kind of warning: `"empty"`, `"collapsed"` or `"not-converged"`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Empty { .. } => "empty",
            Self::Collapsed { .. } => "collapsed",
            Self::NotConverged => "not-converged",
        }
    }

    /// The component that it is about, if any.
    pub fn component(self) -> Option<usize> {
        match self {
            Self::Empty { component } | Self::Collapsed { component } => Some(component),
            Self::NotConverged => None,
        }
    }

    pub(crate) fn from_parts(code: &str, component: Option<usize>) -> Option<Self> {
        let candidates = match component {
            Some(component) => [Self::Empty { component }, Self::Collapsed { component }],
            None => [Self::NotConverged; 2],
        };
        candidates.into_iter().find(|warning| warning.code() == code)
    }
}
