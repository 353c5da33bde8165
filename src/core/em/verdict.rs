//! How far the rows support a component.

use serde::{Deserialize, Serialize};

/// What one component's log-likelihood overstates.
#[derive(Serialize, Deserialize)]
pub struct Verdict {
    /// Nₖ.
    pub rows: f64,
    /// `None` if its rows are too few for its parameters, or leave it no spread.
    pub support: Option<Support>,
    /// What it would lose on new rows, as itself or as a simpler component if that does better.
    pub loss_on_new_rows: f64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Support {
    /// What it owes to sitting on rounded values.
    pub rounding: f64,
    /// What it owes to having been fitted to these very rows.
    pub optimism: f64,
}

impl Verdict {
    pub fn sound(rows: f64) -> Self {
        Self { rows, support: Some(Support::default()), loss_on_new_rows: 0.0 }
    }

    /// The verdict on a component that is the product of two.
    pub fn and(self, other: Self) -> Self {
        let both = |(a, b): (Support, Support)| Support {
            rounding: a.rounding + b.rounding,
            optimism: a.optimism + b.optimism,
        };
        let loss_on_new_rows = self.loss_on_new_rows + other.loss_on_new_rows;
        Self { rows: self.rows, support: self.support.zip(other.support).map(both), loss_on_new_rows }
    }
}
