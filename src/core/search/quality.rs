//! How runs are compared.
//!
//! The likelihood is the measure, so long as the rows support what it says. With too few rows for a covariance it
//! rewards spikes, and with many columns it rewards groups that chance has made. So each run also has a cautious
//! score, the likelihood to expect on new rows, which overrules the first where they plainly disagree.

use serde::{Deserialize, Serialize};

use crate::em::{Family, Run, Support, Verdict};

/// Between two supported runs, a cautious score decides only if it is this much higher.
const PLAIN_LEAD: f64 = 15.0;

/// An unsupported run needs this cautious lead over a supported one, and a far larger one if its likelihood is lower.
/// It is judged as a simpler model than was asked for, which is an advantage in itself.
const BENEFIT_OF_DOUBT: [f64; 2] = [2.0, 60.0];

/// A search also chooses a component's rows, which makes it this much more optimistic than if they were given.
const CHOSEN_ROWS: f64 = 1.5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Quality {
    objective: f64,
    /// The objective without what it owes to rounding, if the rows support every component.
    supported: Option<f64>,
    cautious: f64,
}

impl Quality {
    pub fn new(objective: f64, verdicts: &[Verdict]) -> Self {
        let rounding = |verdict: &Verdict| Some(verdict.support.filter(|_| verdict.rows >= 0.5)?.rounding);
        Self {
            objective,
            supported: verdicts.iter().map(rounding).sum::<Option<f64>>().map(|loss| objective - loss),
            cautious: objective - verdicts.iter().map(|verdict| verdict.loss_on_new_rows).sum::<f64>(),
        }
    }

    /// How much better it is than another, in units of log-likelihood.
    pub fn lead_over(self, other: Self) -> f64 {
        let cautious = self.cautious - other.cautious;
        match (self.supported, other.supported) {
            (Some(own), Some(other)) if cautious.abs() < PLAIN_LEAD => own - other,
            (Some(_), None) => cautious + BENEFIT_OF_DOUBT[usize::from(self.objective > other.objective)],
            (None, Some(_)) => -other.lead_over(self),
            _ => cautious,
        }
    }

    /// The quality of a run that has beaten another. It keeps the higher cautious score, or a series of small
    /// losses in that could add up to a large one.
    pub fn after(self, beaten: Self) -> Self {
        Self { cautious: self.cautious.max(beaten.cautious), ..self }
    }

    /// The objective that another run must get near to have a chance.
    pub fn bar(self) -> f64 {
        self.supported.unwrap_or(self.cautious)
    }
}

/// The part of a run's log-likelihood that must not count when BIC compares models. BIC's price covers a
/// component's optimism, unless it has very few rows.
pub fn allowance(family: &dyn Family, run: &Run) -> f64 {
    let k = run.parameters.weights.len();
    let paid = 0.5 * (family.parameter_count(k) + k) as f64 * run.data.total().ln();
    let loss = |verdict: &Verdict| match verdict.support {
        Some(Support { rounding, optimism }) => {
            rounding + (CHOSEN_ROWS * optimism - paid / k as f64).max(0.0)
        }
        None => verdict.loss_on_new_rows.max(0.0),
    };
    run.verdicts().iter().map(loss).sum()
}
