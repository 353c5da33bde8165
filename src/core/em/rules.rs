//! Variations on EM, and when a run ends.

/// How the E step shares a row among the components.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Assignment {
    /// In proportion to πₖ pₖ(x).
    #[default]
    Soft,
    /// All of it to the most likely component, as in k-means.
    Hard,
}

/// What an M step is for. It matters to the families whose M step is not one closed formula.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    /// The textbook's step.
    #[default]
    Exact,
    /// It may take short cuts to the same maximum.
    Search,
    /// The responsibilities are a guess, so it must rule nothing out.
    Start,
}

/// Parameters that the M step leaves as they are, and how it fits the others.
#[derive(Clone, Default)]
pub struct Hold {
    pub weights: bool,
    pub covariances: bool,
    /// Whether the covariances stay equal to one another.
    pub tied: bool,
    /// The components whose means stay. The covariances must then stay too.
    pub means: Vec<usize>,
    pub purpose: Purpose,
}

impl Hold {
    pub const fn nothing(purpose: Purpose) -> Self {
        Self { weights: false, covariances: false, tied: false, means: vec![], purpose }
    }
}

/// Variations on EM. The default is EM itself.
#[derive(Clone, Default)]
pub struct Rules {
    pub assignment: Assignment,
    pub hold: Hold,
}

impl Rules {
    /// From equal weights and equal round components, these rules make EM into k-means.
    pub const K_MEANS: Self = Self {
        assignment: Assignment::Hard,
        hold: Hold { weights: true, covariances: true, tied: false, means: vec![], purpose: Purpose::Start },
    };

    /// EM, for a purpose.
    pub const fn of(purpose: Purpose) -> Self {
        Self { assignment: Assignment::Soft, hold: Hold::nothing(purpose) }
    }
}

/// When a run ends.
#[derive(Clone, Copy)]
pub struct Stop {
    pub max_iterations: usize,
    /// The least gain in the objective, per row, that is worth another iteration. 0 never stops early.
    pub tolerance: f64,
}

impl Stop {
    /// For a caller that decides for itself.
    pub const NEVER: Self = Self { max_iterations: usize::MAX, tolerance: 0.0 };

    pub fn is_met(self, gain_per_row: f64) -> bool {
        self.tolerance > 0.0 && gain_per_row < self.tolerance
    }
}
