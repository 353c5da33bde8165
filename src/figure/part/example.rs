//! One row's part in the E and M steps, with its numbers, for the page to put into the formulas.

use serde::Serialize;

use super::clusters::most_likely;
use crate::figure::history::History;
use crate::figure::{Shown, number};
use crate::{Mixture, Result};

#[derive(Serialize)]
pub struct Example {
    /// The row itself, in words or numbers.
    x: String,
    /// The component that is most responsible for it.
    lead: usize,
    /// For each component: πₖ, pₖ(x), their product and γₖ.
    terms: Vec<[String; 4]>,
    /// p(x), the sum of the products.
    total: String,
    /// After an M step, the lead component's Nₖ and new mean.
    update: Option<[String; 2]>,
}

impl Shown {
    /// Works Bayes' rule through for one row, and returns its responsibilities.
    pub(in crate::figure) fn explain(
        &mut self,
        mixture: &Mixture,
        row: &[f64],
        x: String,
    ) -> Result<Vec<f64>> {
        let (log_densities, shares) = (mixture.log_densities(&[row])?, mixture.predict_proba(&[row])?);
        let term = |(k, &weight): (usize, &f64)| {
            let (density, product) =
                (number::from_log(log_densities[k]), number::from_log(log_densities[k] + weight.ln()));
            [number::fixed(weight, 3), density, product, number::fixed(shares[k], 3)]
        };
        let terms = mixture.weights().iter().enumerate().map(term).collect();
        let log_total = mixture.score_samples(&[row])?[0];
        self.example = Some(Example {
            x,
            lead: most_likely(&shares),
            terms,
            total: number::from_log(log_total),
            update: None,
        });
        self.list("responsibilities", &shares);
        self.number("logDensity", log_total);
        Ok(shares)
    }

    /// The same for a row of a run: its latest E step, and the M step that followed if there was one.
    pub(in crate::figure) fn explain_step(
        &mut self,
        history: &History,
        step: usize,
        row: &[f64],
        describe: &dyn Fn(&[f64], Option<usize>) -> String,
    ) -> Result<()> {
        let now = history.at(step);
        self.explain(history.scorer(step).unwrap_or(now), row, describe(row, None))?;
        if let Some(example) = self.example.as_mut().filter(|_| step > 0 && step.is_multiple_of(2)) {
            let count = now.weights()[example.lead] * now.row_count as f64;
            example.update =
                Some([number::fixed(count, 1), describe(&now.means()[example.lead], Some(example.lead))]);
        }
        Ok(())
    }
}
